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
    // The pipeline does not know the format of the framebuffer, so GL_FIXED_ONLY counts as GL_TRUE there.
    const fixed::Editing editing(state);
    pipeline::ShadingState& shading = editing->editShading();
    shading.clampVertexColor = _clampVertexColor != GL_FALSE;
    shading.clampFragmentColor = _clampFragmentColor != GL_FALSE;

    // Clamping in glReadPixels is not fixed function. ES has no such setting and behaves as GL_FIXED_ONLY.
    const GLExtensions* gl = state.get<GLExtensions>();
    if (gl && gl->glClampColor) gl->glClampColor(GL_CLAMP_READ_COLOR, _clampReadColor);
}
} // namespace osg
