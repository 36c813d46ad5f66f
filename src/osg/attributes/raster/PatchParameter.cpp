#include <osg/PatchParameter>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
PatchParameter::PatchParameter(GLint vertices) : _vertices(vertices) {}

PatchParameter::PatchParameter(const PatchParameter& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _vertices(other._vertices), _patchDefaultInnerLevel(other._patchDefaultInnerLevel),
      _patchDefaultOuterLevel(other._patchDefaultOuterLevel)
{}

PatchParameter::~PatchParameter() = default;

int PatchParameter::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PatchParameter::_vertices, &PatchParameter::_patchDefaultInnerLevel,
                               &PatchParameter::_patchDefaultOuterLevel);
}

void PatchParameter::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glPatchParameteri, GL_PATCH_VERTICES, _vertices);

    // ES always needs a control shader, so it has no use for default levels.
    const GLExtensions& gl = raster::functionsOf(state);
    if (gl.isEsProfile || !gl.glPatchParameterfv) return;
    gl.glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, _patchDefaultInnerLevel.ptr());
    gl.glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, _patchDefaultOuterLevel.ptr());
}
} // namespace osg
