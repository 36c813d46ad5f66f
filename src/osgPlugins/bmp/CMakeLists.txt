osg_add_stb_plugin(bmp)
