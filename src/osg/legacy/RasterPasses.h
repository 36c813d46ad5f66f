// Decides how lines and unfilled polygons are drawn on a context whose rasteriser cannot do what the state asks.
#pragma once

#include "PrimitiveConversion.h"
#include "osg/pipeline/FixedFunctionState.h"

#include <osg/State>

namespace osg::legacy
{

/// The greatest width that the current context takes, or less if OSG_MAX_LINE_WIDTH says so.
float queryWidestLine(const GLExtensions& gl);

/// A bit for each of some primitive modes.
using PrimitiveModes = std::uint32_t;
constexpr PrimitiveModes modeBit(GLenum mode) { return mode <= GL_PATCHES ? 1u << mode : 0; }

struct Pass
{
    PrimitiveClass drawnAs;
    pipeline::RasterPass raster;
};

/// None if both faces are culled, and two if the faces have different polygon modes.
struct Passes
{
    std::array<Pass, 2> items{};
    unsigned count = 0;

    const Pass* begin() const { return items.data(); }
    const Pass* end() const { return items.data() + count; }
};

/// The modes are those of the primitives, which are all of the one class.
Passes choosePasses(State& state, PrimitiveClass kind, PrimitiveModes modes);

bool rasteriserFallsShort(State& state, PrimitiveModes modes);

/// Whether primitives of these modes have to be drawn through choosePasses. Filled polygons cost three comparisons.
inline bool needsPasses(State& state, PrimitiveModes modes)
{
    constexpr PrimitiveModes lineModes = modeBit(GL_LINES) | modeBit(GL_LINE_LOOP) | modeBit(GL_LINE_STRIP);
    const pipeline::PolygonState& polygon = state.getFixedFunctionState().polygon();
    if (!(modes & lineModes) && polygon.frontMode == GL_FILL && polygon.backMode == GL_FILL) return false;
    return rasteriserFallsShort(state, modes);
}

/// While it lives, draws belong to the pass.
class PassScope
{
public:
    PassScope(State& state, const pipeline::RasterPass& pass);
    ~PassScope();
    PassScope(const PassScope&) = delete;
    PassScope& operator=(const PassScope&) = delete;

private:
    State& _state;
    bool _changedCulling = false;
    bool _changedOffset = false;
    bool _changedRestart = false;
};

} // namespace osg::legacy
