#include <osg/Depth>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Depth::Depth(Function function, double zNear, double zFar, bool writeMask)
    : _func(function), _zNear(zNear), _zFar(zFar), _depthWriteMask(writeMask)
{}

Depth::Depth(const Depth& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _func(other._func), _zNear(other._zNear), _zFar(other._zFar),
      _depthWriteMask(other._depthWriteMask)
{}

Depth::~Depth() = default;

int Depth::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Depth::_func, &Depth::_zNear, &Depth::_zFar, &Depth::_depthWriteMask);
}

bool Depth::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_DEPTH_TEST);
    return true;
}

void Depth::setRange(double zNear, double zFar)
{
    _zNear = zNear;
    _zFar = zFar;
}

void Depth::apply(State& state) const
{
    glDepthFunc(_func);
    glDepthMask(_depthWriteMask);
    const GLExtensions& gl = raster::functionsOf(state);
    if (gl.isEsProfile)
        gl.glDepthRangef(GLfloat(_zNear), GLfloat(_zFar));
    else
        glDepthRange(_zNear, _zFar);
}
} // namespace osg
