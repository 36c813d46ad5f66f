#include <osg/CullFace>

#include "osg/stateset/Ordering.h"

namespace osg
{
CullFace::CullFace(Mode mode) : _mode(mode) {}

CullFace::CullFace(const CullFace& other, const CopyOp& copyop) : StateAttribute(other, copyop), _mode(other._mode) {}

CullFace::~CullFace() = default;

int CullFace::compare(const StateAttribute& other) const { return ordering::byMembers(*this, other, &CullFace::_mode); }

bool CullFace::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_CULL_FACE);
    return true;
}

void CullFace::apply(State&) const { glCullFace(_mode); }
} // namespace osg
