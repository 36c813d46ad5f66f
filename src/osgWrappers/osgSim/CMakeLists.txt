osg_add_plugin(serializers_osgsim osgSim osg_property_tables)
# The classes are stored with those of osg as their bases.
osg_plugin_needs(osgdb_serializers_osgsim osgdb_serializers_osg)
