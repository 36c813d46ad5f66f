osg_add_plugin(rot)
