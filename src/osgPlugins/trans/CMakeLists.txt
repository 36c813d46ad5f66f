osg_add_plugin(trans)
