osg_add_stb_plugin(hdr)
