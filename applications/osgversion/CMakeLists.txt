osg_add_application(osgversion osg)
