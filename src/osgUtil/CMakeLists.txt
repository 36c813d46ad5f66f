osg_add_library(osgUtil PUBLIC osg)
