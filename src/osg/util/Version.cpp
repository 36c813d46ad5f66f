#include <osg/Version>

const char* osgGetVersion() { return "3.6.5"; }
const char* osgGetSOVersion() { return "161"; }
const char* osgGetLibraryName() { return "OpenSceneGraph Library"; }
