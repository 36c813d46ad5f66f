osg_add_plugin(scale)
