osg_add_library(osgManipulator PUBLIC osgGA osgUtil)
