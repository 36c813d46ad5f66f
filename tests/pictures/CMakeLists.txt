osg_add_tests(pictures osgViewer osgFX)
add_dependencies(pictures_tests osg_plugins)
