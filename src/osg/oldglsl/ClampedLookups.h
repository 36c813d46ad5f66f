// GL_CLAMP, the default wrap mode, is a border whose coordinate the shader clamps. Which texture a sampler reads is
// known only at the draw, so each has a uniform: the end of the range on the axes that clamp, and 0 on the others.
#pragma once

#include "Unit.h"
#include "osg/pipeline/FixedFunctionState.h"

#include <osg/Program>

namespace osg::oldglsl
{
/// Rewrites the look-ups that name a uniform sampler. The result is still old GLSL.
void clampLookups(Units& units);

/// Feeds the ranges of one linked program.
class ClampRanges
{
public:
    ClampRanges() = default;
    ClampRanges(const Program::PerContextProgram& program, const GLExtensions& gl);

    void upload(const State& state);

private:
    struct Sampler
    {
        unsigned nameID;
        GLint location, rangeLocation;
        pipeline::TextureTarget target;
        int unit = -1; ///< until it is known
        Vec3f range = {};
    };

    GLuint _program = 0;
    std::vector<Sampler> _samplers;
};
} // namespace osg::oldglsl
