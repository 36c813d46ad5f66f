if(TARGET osgText)
    osg_add_plugin(deprecated_osgtext osgText)
    add_dependencies(osgdb_deprecated_osgtext osgdb_deprecated_osg)
endif()
