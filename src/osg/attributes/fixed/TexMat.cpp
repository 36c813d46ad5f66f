#include <osg/TexMat>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
TexMat::TexMat() = default;

TexMat::TexMat(const Matrix& matrix) : _matrix(matrix) {}

TexMat::TexMat(const TexMat& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _matrix(other._matrix),
      _scaleByTextureRectangleSize(other._scaleByTextureRectangleSize)
{}

TexMat::~TexMat() = default;

int TexMat::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &TexMat::_matrix, &TexMat::_scaleByTextureRectangleSize);
}

void TexMat::apply(State& state) const
{
    if (!fixed::hasActiveUnit(*this, state)) return;
    const fixed::Editing editing(state);
    editing->editTexMat(state.getActiveTextureUnit()) = {_matrix, _scaleByTextureRectangleSize};
}
} // namespace osg
