osg_add_tests(osg osg)
