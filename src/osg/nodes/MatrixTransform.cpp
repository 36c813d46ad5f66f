#include <osg/MatrixTransform>

#include "Placement.h"
#include "osg/context/ParallelWork.h"

namespace osg
{

MatrixTransform::MatrixTransform() = default;
MatrixTransform::MatrixTransform(const Matrix& matrix) : _inverseDirty(true), _matrix(matrix) {}

MatrixTransform::MatrixTransform(const MatrixTransform& other, const CopyOp& copyop)
    : Transform(other, copyop), _inverseDirty(true), _matrix(other._matrix)
{}

MatrixTransform::~MatrixTransform() = default;

void MatrixTransform::setMatrix(const Matrix& matrix)
{
    _inverseDirty = true;
    notePlacement();
    _matrix = matrix;
}

void MatrixTransform::preMult(const Matrix& matrix) { setMatrix(matrix * _matrix); }
void MatrixTransform::postMult(const Matrix& matrix) { setMatrix(_matrix * matrix); }

const Matrix& MatrixTransform::getInverseMatrix() const
{
    const auto lock = ParallelWork::lockSharedData();
    if (_inverseDirty)
    {
        _inverse = Matrix::inverse(_matrix);
        _inverseDirty = false;
    }
    return _inverse;
}

bool MatrixTransform::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor*) const
{
    return nodes::enterFrame(*this, _matrix, matrix);
}

bool MatrixTransform::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor*) const
{
    return nodes::enterInverseFrame(*this, getInverseMatrix(), matrix);
}

} // namespace osg
