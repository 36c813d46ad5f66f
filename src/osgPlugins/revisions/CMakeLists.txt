osg_add_plugin(revisions)
