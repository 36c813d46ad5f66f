osg_add_plugin(glsl)
