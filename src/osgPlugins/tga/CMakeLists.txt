osg_add_stb_plugin(tga)
