#include <osg/StencilTwoSided>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
StencilTwoSided::StencilTwoSided() = default;

StencilTwoSided::StencilTwoSided(const StencilTwoSided& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _func{other._func[0], other._func[1]}, _funcRef{other._funcRef[0],
                                                                                     other._funcRef[1]},
      _funcMask{other._funcMask[0], other._funcMask[1]}, _sfail{other._sfail[0], other._sfail[1]},
      _zfail{other._zfail[0], other._zfail[1]}, _zpass{other._zpass[0], other._zpass[1]}, _writeMask{
                                                                                              other._writeMask[0],
                                                                                              other._writeMask[1]}
{}

StencilTwoSided::~StencilTwoSided() = default;

int StencilTwoSided::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &StencilTwoSided::_func, &StencilTwoSided::_funcRef,
                               &StencilTwoSided::_funcMask, &StencilTwoSided::_sfail, &StencilTwoSided::_zfail,
                               &StencilTwoSided::_zpass, &StencilTwoSided::_writeMask);
}

bool StencilTwoSided::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_STENCIL_TEST);
    return true;
}

void StencilTwoSided::setFunction(Face face, Function function, int reference, unsigned int mask)
{
    _func[face] = function;
    _funcRef[face] = reference;
    _funcMask[face] = mask;
}

void StencilTwoSided::setOperation(Face face, Operation stencilFails, Operation depthFails, Operation bothPass)
{
    _sfail[face] = stencilFails;
    _zfail[face] = depthFails;
    _zpass[face] = bothPass;
}

void StencilTwoSided::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    if (!gl.glStencilFuncSeparate) return raster::reportLack(gl, className());
    for (const Face face : {FRONT, BACK})
    {
        const GLenum side = face == FRONT ? GL_FRONT : GL_BACK;
        gl.glStencilFuncSeparate(side, _func[face], _funcRef[face], _funcMask[face]);
        gl.glStencilOpSeparate(side, _sfail[face], _zfail[face], _zpass[face]);
        gl.glStencilMaskSeparate(side, _writeMask[face]);
    }
}
} // namespace osg
