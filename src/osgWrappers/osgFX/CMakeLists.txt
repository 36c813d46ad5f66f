osg_add_plugin(serializers_osgfx osgFX osg_property_tables)
# The effects are stored with the classes of osg as their bases.
osg_plugin_needs(osgdb_serializers_osgfx osgdb_serializers_osg)
