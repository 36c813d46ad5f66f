#include <osgText/Version>

#include <osg/Version>

const char* osgTextGetVersion() { return osgGetVersion(); }

const char* osgTextGetLibraryName() { return "OpenSceneGraph Text Library"; }
