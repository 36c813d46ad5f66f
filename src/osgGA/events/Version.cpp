#include <osgGA/Version>

#include <osg/Version>

const char* osgGAGetVersion() { return osgGetVersion(); }
const char* osgGAGetLibraryName() { return "OpenSceneGraph GA (Gui Adapter) Library"; }
