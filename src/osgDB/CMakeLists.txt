osg_add_library(osgDB PUBLIC osgUtil PRIVATE ZLIB::ZLIB ${CMAKE_DL_LIBS})
