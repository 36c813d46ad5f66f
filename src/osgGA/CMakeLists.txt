osg_add_library(osgGA PUBLIC osgDB osgUtil)
