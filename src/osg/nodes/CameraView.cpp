#include <osg/CameraView>

#include "Placement.h"

namespace osg
{

CameraView::CameraView() = default;

CameraView::CameraView(const CameraView& other, const CopyOp& copyop)
    : Transform(other, copyop), _position(other._position), _attitude(other._attitude),
      _fieldOfView(other._fieldOfView), _fieldOfViewMode(other._fieldOfViewMode), _focalLength(other._focalLength)
{}

CameraView::~CameraView() = default;

void CameraView::setPosition(const Vec3d& position)
{
    _position = position;
    dirtyBound();
}

void CameraView::setAttitude(const Quat& attitude)
{
    _attitude = attitude;
    dirtyBound();
}

bool CameraView::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor*) const
{
    return nodes::enterFrame(*this, nodes::Placement{_position, _attitude}.matrix(), matrix);
}

bool CameraView::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor*) const
{
    return nodes::enterInverseFrame(*this, nodes::Placement{_position, _attitude}.inverse(), matrix);
}

} // namespace osg
