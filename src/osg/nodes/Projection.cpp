#include <osg/Projection>

namespace osg
{

Projection::Projection() = default;
Projection::Projection(const Matrix& matrix) : _matrix(matrix) {}
Projection::Projection(const Projection& other, const CopyOp& copyop) : Group(other, copyop), _matrix(other._matrix) {}
Projection::~Projection() = default;

} // namespace osg
