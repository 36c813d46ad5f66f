osg_add_plugin(dds)
