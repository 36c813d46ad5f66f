#include <osg/Stencil>

#include "osg/stateset/Ordering.h"

namespace osg
{
Stencil::Stencil() = default;

Stencil::Stencil(const Stencil& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _func(other._func), _funcRef(other._funcRef), _funcMask(other._funcMask),
      _sfail(other._sfail), _zfail(other._zfail), _zpass(other._zpass), _writeMask(other._writeMask)
{}

Stencil::~Stencil() = default;

int Stencil::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Stencil::_func, &Stencil::_funcRef, &Stencil::_funcMask, &Stencil::_sfail,
                               &Stencil::_zfail, &Stencil::_zpass, &Stencil::_writeMask);
}

bool Stencil::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_STENCIL_TEST);
    return true;
}

void Stencil::setFunction(Function function, int reference, unsigned int mask)
{
    _func = function;
    _funcRef = reference;
    _funcMask = mask;
}

void Stencil::setOperation(Operation stencilFails, Operation depthFails, Operation bothPass)
{
    _sfail = stencilFails;
    _zfail = depthFails;
    _zpass = bothPass;
}

void Stencil::apply(State&) const
{
    glStencilFunc(_func, _funcRef, _funcMask);
    glStencilOp(_sfail, _zfail, _zpass);
    glStencilMask(_writeMask);
}
} // namespace osg
