#include <osg/FrontFace>

#include "osg/stateset/Ordering.h"

namespace osg
{
FrontFace::FrontFace(Mode mode) : _mode(mode) {}

FrontFace::FrontFace(const FrontFace& other, const CopyOp& copyop) : StateAttribute(other, copyop), _mode(other._mode)
{}

FrontFace::~FrontFace() = default;

int FrontFace::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &FrontFace::_mode);
}

void FrontFace::apply(State&) const { glFrontFace(_mode); }
} // namespace osg
