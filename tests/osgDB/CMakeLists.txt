osg_add_tests(osgDB osgDB)
add_dependencies(osgDB_tests osg_plugins)
target_compile_definitions(osgDB_tests PRIVATE OSG_TEST_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
