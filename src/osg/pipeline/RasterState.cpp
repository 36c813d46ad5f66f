#include "RasterState.h"

#include "ModeTables.h"
#include "osg/legacy/RasterPasses.h"

#include <bit>

namespace osg::pipeline
{
namespace
{
constexpr std::uint32_t clipPlaneBits = ClipPlane0 * 0x3F;

bool isComposed(Drawer drawer) { return drawer >= Drawer::Composed; }

bool hasOneSize(const PointState& point)
{
    return point.attenuation == X_AXIS && point.size > 0 && point.size >= point.minSize && point.size <= point.maxSize;
}

void sendPolygonState(const PolygonState& polygon, const RasterPass& pass, const GLExtensions& gl)
{
    if (gl.isCoreProfile) glPolygonMode(GL_FRONT_AND_BACK, pass.polygonMode ? pass.polygonMode : polygon.frontMode);
    if (!gl.isCompatibilityProfile) return;
    glPolygonMode(GL_FRONT, polygon.frontMode);
    glPolygonMode(GL_BACK, polygon.backMode);
    // The mask is unpacked like an image.
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPolygonStipple(polygon.stipple.data());
}
} // namespace

void RasterState::setProgramPointSize(bool enabled)
{
    _programPointSize = enabled;
    _changed |= partBit(PartPoint);
}

void RasterState::forgetCapabilities(std::uint32_t capabilities)
{
    _changed |= partBit(PartCapabilities);
    _unknown |= capabilities;
}

void RasterState::forgetEverything()
{
    _changed = relevantParts;
    _unknown = ~0u;
}

void RasterState::sendChanges(const FixedFunctionState& state, const GLExtensions& gl, Drawer drawer)
{
    if (drawer != _drawer) _changed |= partBit(PartCapabilities) | partBit(PartPoint);
    _drawer = drawer;

    if (_changed & partBit(PartCapabilities)) sendCapabilities(state, gl);
    if (_changed & partBit(PartPoint)) sendPointState(state.point(), gl);
    if (_changed & partBit(PartPolygon)) sendPolygonState(state.polygon(), state.rasterPass(), gl);
    if (_changed & partBit(PartLine)) sendLineState(state.line(), gl);
    _changed = 0;
}

void RasterState::sendCapabilities(const FixedFunctionState& state, const GLExtensions& gl)
{
    std::uint32_t existing = gl.isClipDistanceSupported ? clipPlaneBits : 0;
    if (gl.isCompatibilityProfile) existing = (1u << std::size(capabilityModes)) - 1;
    existing &= ~SeamlessCubeMaps;
    if (!gl.isEsProfile && gl.glVersion >= 3.15f) existing |= SeamlessCubeMaps;

    std::uint32_t wanted = state.capabilities();
    if (isComposed(_drawer))
        wanted &= clipPlaneBits | PointSmooth | PointSprites | LineStippled | PolygonStippled | SeamlessCubeMaps;
    if (_drawer == Drawer::ComposedWithoutClipDistances) wanted &= ~clipPlaneBits;

    for (std::uint32_t left = ((wanted ^ _enabled) | _unknown) & existing; left; left &= left - 1)
    {
        const int bit = std::countr_zero(left);
        (wanted >> bit & 1 ? glEnable : glDisable)(capabilityModes[bit]);
    }
    _enabled = wanted;
    _unknown = 0;
}

void RasterState::sendLineState(const LineState& line, const GLExtensions& gl)
{
    if (gl.isCompatibilityProfile)
    {
        glLineWidth(line.width);
        glLineStipple(line.stippleFactor, line.stipplePattern);
        return;
    }
    if (_widestLine == 0) _widestLine = legacy::queryWidestLine(gl);
    glLineWidth(std::min(line.width, _widestLine));
}

void RasterState::sendPointState(const PointState& point, const GLExtensions& gl)
{
    if (gl.isEsProfile) return;
    if (point.size > 0) glPointSize(point.size);
    if (gl.glVersion < 2) return;
    // Mesa keeps a small smooth point visible only if its size is not a shader's, as in fixed function.
    const bool shaderSizes =
        isComposed(_drawer) ? !gl.isCompatibilityProfile || _sceneSizesPoints || !hasOneSize(point) : _programPointSize;
    (shaderSizes ? glEnable : glDisable)(GL_PROGRAM_POINT_SIZE);
    if (isComposed(_drawer) && !shaderSizes)
    {
        gl.glPointParameterf(GL_POINT_SIZE_MIN, point.minSize);
        gl.glPointParameterf(GL_POINT_SIZE_MAX, point.maxSize);
    }
    gl.glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, point.fadeThreshold);
    // Composed shaders turn sprites over themselves, since ES cannot.
    gl.glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, isComposed(_drawer) ? GL_UPPER_LEFT : point.spriteOrigin);
}
} // namespace osg::pipeline
