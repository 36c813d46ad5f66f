osg_add_subdirectories()
