#include <osg/Hint>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
namespace
{
bool hasHintTarget(const GLExtensions& gl, GLenum target)
{
    switch (target)
    {
    case GL_NONE: return false;
    case GL_FRAGMENT_SHADER_DERIVATIVE_HINT: return true;
    case GL_GENERATE_MIPMAP_HINT: return !gl.isCoreProfile;
    case GL_LINE_SMOOTH_HINT:
    case GL_POLYGON_SMOOTH_HINT:
    case GL_TEXTURE_COMPRESSION_HINT: return !gl.isEsProfile;
    default: return gl.isCompatibilityProfile;
    }
}
} // namespace

Hint::Hint() = default;

Hint::Hint(GLenum target, GLenum mode) : _target(target), _mode(mode) {}

Hint::Hint(const Hint& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _target(other._target), _mode(other._mode)
{}

Object* Hint::cloneType() const
{
    auto* blank = new Hint;
    blank->_target = _target;
    return blank;
}

int Hint::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Hint::_target, &Hint::_mode);
}

void Hint::setTarget(GLenum target)
{
    if (_target == target) return;
    const ReassignToParents move(this);
    _target = target;
}

void Hint::apply(State& state) const
{
    // A driver may ignore any hint, so one that the profile lacks is no cause for a warning.
    if (_mode != GL_NONE && hasHintTarget(raster::functionsOf(state), _target)) glHint(_target, _mode);
}
} // namespace osg
