osg_add_tests(osgUtil osgUtil)
