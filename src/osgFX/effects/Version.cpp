#include <osgFX/Version>

#include <osg/Version>

const char* osgFXGetVersion() { return osgGetVersion(); }

const char* osgFXGetLibraryName() { return "OpenSceneGraph FX (Special effects) Library"; }
