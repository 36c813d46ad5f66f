osg_add_application(osgconv osgDB osgUtil)
