#include <osgShadow/Version>

#include <osg/Version>

const char* osgShadowGetVersion() { return osgGetVersion(); }

const char* osgShadowGetLibraryName() { return "OpenSceneGraph Shadow Library"; }
