// A scene of particles, made with nothing that stock lacks.
#pragma once

#include <osg/Node>

namespace frames
{
/// A fountain over the grid for so many objects, with default settings: an emitter, a ModularProgram with gravity,
/// air friction, damping and a floor to bounce on, an updater and one system of quads. It has the given number of
/// particles from its third frame on, and replaces those that die.
osg::ref_ptr<osg::Node> makeParticles(int particles);
} // namespace frames
