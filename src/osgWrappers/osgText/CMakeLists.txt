if(TARGET osgText)
    osg_add_plugin(serializers_osgtext osgText osg_property_tables)
    # The classes of text are stored with those of osg as their bases.
    osg_plugin_needs(osgdb_serializers_osgtext osgdb_serializers_osg)
endif()
