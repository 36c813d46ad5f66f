if(TARGET osgdb_freetype)
    osg_add_tests(osgText osgText)
    add_dependencies(osgText_tests osgdb_freetype osgdb_ive osgdb_osg osgdb_serializers_osgtext osgdb_deprecated_osgtext)
endif()
