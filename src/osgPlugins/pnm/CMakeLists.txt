osg_add_plugin(pnm)
