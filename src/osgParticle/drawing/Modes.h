#pragma once

#include <osg/ShaderMode>
#include <osg/State>

namespace osgParticle
{
/// The mode of a file in glsl/, with the index in place of each `@`. All users share it, and so its programs.
osg::ShaderMode* sharedMode(const std::string& file, unsigned index = 0);

/// While it lives, nothing is written to the depth buffer.
class DepthWritesOff
{
public:
    explicit DepthWritesOff(const osg::State& state);
    ~DepthWritesOff();
    DepthWritesOff(const DepthWritesOff&) = delete;
    DepthWritesOff& operator=(const DepthWritesOff&) = delete;

private:
    bool _wereOn;
};
} // namespace osgParticle
