osg_add_plugin(gz ZLIB::ZLIB)
