#pragma once

#include "FixedFunctionState.h"

#include <osg/GLExtensions>

namespace osg::pipeline
{
/// Who turns vertices into fragments for a draw.
enum class Drawer : std::uint8_t
{
    Application, ///< native fixed function, or the application's own Program
    Composed,
    ComposedWithoutClipDistances
};

/// Sends the part of the fixed-function state that the rasteriser still carries out under shaders, and keeps the
/// capabilities that composed shaders take over switched off.
class RasterState
{
public:
    void noteChanges(PartSet parts) { _changed |= parts & relevantParts; }
    /// The application's GL_PROGRAM_POINT_SIZE.
    void setProgramPointSize(bool enabled);
    /// Whether one of the scene's modes in the composed program may set the size.
    void setSceneSizesPoints(bool sizes)
    {
        if (sizes != _sceneSizesPoints) _changed |= partBit(PartPoint);
        _sceneSizesPoints = sizes;
    }
    void forgetCapabilities(std::uint32_t capabilities);
    void forgetEverything();

    void send(const FixedFunctionState& state, const GLExtensions& gl, Drawer drawer)
    {
        if (_changed || drawer != _drawer) sendChanges(state, gl, drawer);
    }

private:
    static constexpr PartSet relevantParts =
        partBit(PartCapabilities) | partBit(PartPoint) | partBit(PartLine) | partBit(PartPolygon);

    void sendChanges(const FixedFunctionState& state, const GLExtensions& gl, Drawer drawer);
    void sendCapabilities(const FixedFunctionState& state, const GLExtensions& gl);
    void sendLineState(const LineState& line, const GLExtensions& gl);
    void sendPointState(const PointState& point, const GLExtensions& gl);

    PartSet _changed = relevantParts;
    Drawer _drawer = Drawer::Application;
    std::uint32_t _enabled = 0;
    std::uint32_t _unknown = ~0u;
    bool _programPointSize = false, _sceneSizesPoints = false;
    float _widestLine = 0; ///< 0 until the context has been asked
};
} // namespace osg::pipeline
