osg_add_plugin(rgb)
