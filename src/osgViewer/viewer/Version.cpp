#include <osgViewer/Version>

#include <osg/Version>

const char* osgViewerGetVersion() { return osgGetVersion(); }
const char* osgViewerGetLibraryName() { return "OpenSceneGraph Viewer Library"; }
