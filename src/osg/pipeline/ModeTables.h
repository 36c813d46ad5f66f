#pragma once

#include "FixedFunctionState.h"

#include <span>

namespace osg::pipeline
{
// In each table, the mode at index i stands for bit i.

/// The bits of Capability.
constexpr GLenum capabilityModes[] = {GL_LIGHT0,
                                      GL_LIGHT1,
                                      GL_LIGHT2,
                                      GL_LIGHT3,
                                      GL_LIGHT4,
                                      GL_LIGHT5,
                                      GL_LIGHT6,
                                      GL_LIGHT7,
                                      GL_CLIP_PLANE0,
                                      GL_CLIP_PLANE1,
                                      GL_CLIP_PLANE2,
                                      GL_CLIP_PLANE3,
                                      GL_CLIP_PLANE4,
                                      GL_CLIP_PLANE5,
                                      GL_LIGHTING,
                                      GL_NORMALIZE,
                                      GL_RESCALE_NORMAL,
                                      GL_FOG,
                                      GL_ALPHA_TEST,
                                      GL_COLOR_SUM,
                                      GL_POINT_SMOOTH,
                                      GL_POINT_SPRITE,
                                      GL_LINE_STIPPLE,
                                      GL_POLYGON_STIPPLE,
                                      GL_VERTEX_PROGRAM_TWO_SIDE,
                                      GL_TEXTURE_CUBE_MAP_SEAMLESS};

/// The values of TextureTarget.
constexpr GLenum textureTargetModes[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_3D,
                                         GL_TEXTURE_CUBE_MAP};

constexpr GLenum texGenModes[] = {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q};

/// 0 if the table lacks the mode.
constexpr unsigned bitOf(std::span<const GLenum> table, GLenum mode)
{
    for (std::size_t i = 0; i < table.size(); ++i)
        if (table[i] == mode) return 1u << i;
    return 0;
}

constexpr std::uint32_t capabilityOf(GLenum mode) { return bitOf(capabilityModes, mode); }

static_assert(capabilityOf(GL_LIGHTING) == Lighting &&
              capabilityOf(GL_VERTEX_PROGRAM_TWO_SIDE) == VertexProgramTwoSide);
} // namespace osg::pipeline
