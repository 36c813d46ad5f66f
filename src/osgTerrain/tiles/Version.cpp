#include <osgTerrain/Version>

#include <osg/Version>

const char* osgTerrainGetVersion() { return osgGetVersion(); }

const char* osgTerrainGetLibraryName() { return "OpenSceneGraph Terrain Library"; }
