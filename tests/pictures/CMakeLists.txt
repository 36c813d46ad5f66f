osg_add_tests(pictures osgViewer osgFX)
add_dependencies(pictures_tests osg_plugins)
target_compile_definitions(pictures_tests PRIVATE OSG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
