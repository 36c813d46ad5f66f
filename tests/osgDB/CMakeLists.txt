osg_add_tests(osgDB osgDB ZLIB::ZLIB)
add_dependencies(osgDB_tests osg_plugins)
