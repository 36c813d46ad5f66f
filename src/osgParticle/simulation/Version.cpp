#include <osgParticle/Version>

#include <osg/Version>

const char* osgParticleGetVersion() { return osgGetVersion(); }

const char* osgParticleGetLibraryName() { return "OpenSceneGraph Particle Library"; }
