#include <osgUtil/Version>

#include <osg/Version>

const char* osgUtilGetVersion() { return osgGetVersion(); }

const char* osgUtilGetLibraryName() { return "OpenSceneGraph Utility Library"; }
