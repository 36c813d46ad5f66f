#include <osg/ClampColor>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/GLExtensions>
#include <osg/State>

namespace osg
{
ClampColor::ClampColor() = default;

ClampColor::ClampColor(GLenum vertexMode, GLenum fragmentMode, GLenum readMode)
    : _clampVertexColor(vertexMode), _clampFragmentColor(fragmentMode), _clampReadColor(readMode)
{}

ClampColor::ClampColor(const ClampColor& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _clampVertexColor(other._clampVertexColor),
      _clampFragmentColor(other._clampFragmentColor), _clampReadColor(other._clampReadColor)
{}

ClampColor::~ClampColor() = default;

int ClampColor::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ClampColor::_clampVertexColor, &ClampColor::_clampFragmentColor,
                               &ClampColor::_clampReadColor);
}

void ClampColor::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::ShadingState& shading = editing->editShading();
    shading.clampVertexColor = _clampVertexColor;
    shading.clampFragmentColor = _clampFragmentColor;

    // Clamping in glReadPixels is not fixed function. ES has no such setting and behaves as GL_FIXED_ONLY.
    const GLExtensions* gl = state.get<GLExtensions>();
    if (!gl || !gl->glClampColor) return;
    gl->glClampColor(GL_CLAMP_READ_COLOR, _clampReadColor);
    // OpenGL applies this to the outputs of any program, so it cannot wait for the next native draw.
    if (gl->isCompatibilityProfile) gl->glClampColor(GL_CLAMP_FRAGMENT_COLOR, _clampFragmentColor);
}
} // namespace osg
