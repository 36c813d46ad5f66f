osg_add_plugin(osga)
osg_keep_loaded(osgdb_osga)
