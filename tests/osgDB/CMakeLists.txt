osg_add_tests(osgDB osgDB)
add_dependencies(osgDB_tests osg_plugins)
