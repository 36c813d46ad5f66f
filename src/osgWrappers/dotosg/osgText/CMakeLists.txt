if(TARGET osgText)
    osg_add_plugin(deprecated_osgtext osgText)
    osg_plugin_needs(osgdb_deprecated_osgtext osgdb_deprecated_osg)
endif()
