osg_add_tests(pictures osgViewer osgFX)
