#pragma once

#include "osg/pipeline/EdgeStyle.h"

#include <osg/Program>

#include <cstdint>

namespace osg::oldglsl
{
/// The context that a program is translated for, and the Program's own settings that its source must then hold.
struct Target
{
    bool isEs = false;
    int esVersion = 300; ///< the highest that an ES context has
    GLint geometryInput = GL_TRIANGLES, geometryOutput = GL_TRIANGLE_STRIP, geometryVertices = 1;
    Program::FragDataBindingList outputLocations;
};

/// The fixed function that still applies under a Program, and that core and ES leave to its shaders.
struct Variation
{
    std::uint8_t clipPlanes = 0;  ///< as bits
    std::uint8_t spriteUnits = 0; ///< the coordinates that a point sprite replaces, as bits
    bool alphaTest = false;
    bool flat = false;
    bool twoSided = false;
    bool clampsColors = true;
    bool polygonStipple = false;
    pipeline::EdgeStyle edges;
    bool points = false; ///< the rest is for points only
    bool smoothPoints = false;
    bool programPointSize = false;
    bool spritesStartAtBottom = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
    auto operator<=>(const Variation&) const = default;
};
} // namespace osg::oldglsl
