#include <osgSim/Version>

#include <osg/Version>

const char* osgSimGetVersion() { return osgGetVersion(); }

const char* osgSimGetLibraryName() { return "OpenSceneGraph Sim (Visual Simulation) Library"; }
