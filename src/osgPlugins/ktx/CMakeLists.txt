osg_add_plugin(ktx)
