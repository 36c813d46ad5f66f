#include <osg/ColorMatrix>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ColorMatrix::ColorMatrix() = default;

ColorMatrix::ColorMatrix(const ColorMatrix& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _matrix(other._matrix)
{}

ColorMatrix::~ColorMatrix() = default;

int ColorMatrix::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ColorMatrix::_matrix);
}

void ColorMatrix::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    if (!gl.isCompatibilityProfile || !gl.hasExtension("GL_ARB_imaging")) return raster::reportLack(gl, className());
    glMatrixMode(GL_COLOR);
    glLoadMatrix(_matrix.ptr());
    glMatrixMode(GL_MODELVIEW);
}
} // namespace osg
