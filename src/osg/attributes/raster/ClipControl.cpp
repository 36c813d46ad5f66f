#include <osg/ClipControl>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ClipControl::ClipControl(Origin origin, DepthMode depthMode) : _origin(origin), _depthMode(depthMode) {}

ClipControl::ClipControl(const ClipControl& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _origin(other._origin), _depthMode(other._depthMode)
{}

ClipControl::~ClipControl() = default;

int ClipControl::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ClipControl::_origin, &ClipControl::_depthMode);
}

void ClipControl::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glClipControl, _origin, _depthMode);
}
} // namespace osg
