#include <osg/ClipPlane>

#include "Editing.h"
#include "EyePlane.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ClipPlane::ClipPlane() = default;

ClipPlane::ClipPlane(unsigned int number) : _clipPlaneNum(number) {}

ClipPlane::ClipPlane(unsigned int number, const Vec4d& plane) : _clipPlane(plane), _clipPlaneNum(number) {}

ClipPlane::ClipPlane(unsigned int number, const Plane& plane) : ClipPlane(number, plane.asVec4()) {}

ClipPlane::ClipPlane(unsigned int number, double a, double b, double c, double d) : ClipPlane(number, Vec4d(a, b, c, d))
{}

ClipPlane::ClipPlane(const ClipPlane& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _clipPlane(other._clipPlane), _clipPlaneNum(other._clipPlaneNum)
{}

ClipPlane::~ClipPlane() = default;

Object* ClipPlane::cloneType() const
{
    auto* blank = new ClipPlane;
    blank->_clipPlaneNum = _clipPlaneNum;
    return blank;
}

int ClipPlane::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ClipPlane::_clipPlane, &ClipPlane::_clipPlaneNum);
}

bool ClipPlane::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_CLIP_PLANE0 + _clipPlaneNum);
    return true;
}

void ClipPlane::setClipPlaneNum(unsigned int number)
{
    if (_clipPlaneNum == number) return;
    const ReassignToParents move(this);
    _clipPlaneNum = number;
}

unsigned int ClipPlane::getClipPlaneNum() const { return _clipPlaneNum; }

void ClipPlane::apply(State& state) const
{
    if (!fixed::hasSlot(*this, "plane", _clipPlaneNum, pipeline::maxClipPlanes)) return;
    const fixed::EyePlaneMapper toEye(state.getModelViewMatrix());
    const fixed::Editing editing(state);
    editing->editClipPlane(_clipPlaneNum) = toEye(_clipPlane);
}
} // namespace osg
