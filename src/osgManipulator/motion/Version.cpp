#include <osgManipulator/Version>

#include <osg/Version>

const char* osgManipulatorGetVersion() { return osgGetVersion(); }

const char* osgManipulatorGetLibraryName() { return "OpenSceneGraph Manipulator Library"; }
