#include <osg/Transform>

#include "osg/culling/FlatMarks.h"
#include "osg/math/MatrixAlgebra.h"
#include <algorithm>
#include <osg/Camera>
#include <osg/MatrixTransform>
#include <typeinfo>

namespace osg
{

namespace
{

using MatrixStep = bool (Transform::*)(Matrix&, NodeVisitor*) const;

/// A camera at the root, or an absolute one, holds a view matrix, which is no part of world coordinates.
bool beginsWorld(const Node* node)
{
    const Camera* camera = node->asCamera();
    return camera && (camera->getReferenceFrame() != Transform::RELATIVE_RF || camera->getNumParents() == 0);
}

Matrix accumulateAlong(const NodePath& path, bool ignoreCameras, MatrixStep step, Matrix matrix)
{
    const auto first = ignoreCameras ? std::find_if(path.rbegin(), path.rend(), beginsWorld).base() : path.begin();

    // Applications' transforms expect a visitor here, and use it unchecked.
    NodeVisitor visitor;
    for (auto node = first; node != path.end(); ++node)
    {
        visitor.pushOntoNodePath(*node);
        const Transform* transform = (*node)->asTransform();
        if (transform) (transform->*step)(matrix, &visitor);
    }
    return matrix;
}

/// The radius grows as the longest of the three axes does.
BoundingSphere transformedSphere(const BoundingSphere& sphere, const Matrix& matrix)
{
    if (matrix.isAffine())
    {
        const Vec3d x = algebra::rowOf(matrix, 0), y = algebra::rowOf(matrix, 1), z = algebra::rowOf(matrix, 2);
        const Vec3d center = Matrix::transform3x3(Vec3d(sphere.center()), matrix) + matrix.getTrans();
        return {center, sphere.radius() * float(std::sqrt(maximum(x.length2(), maximum(y.length2(), z.length2()))))};
    }

    BoundingSphere result(sphere.center() * matrix, 0);
    for (const Vec3& axis : {X_AXIS, Y_AXIS, Z_AXIS})
        result.expandRadiusBy((sphere.center() + axis * sphere.radius()) * matrix);
    return result;
}

} // namespace

Matrix computeLocalToWorld(const NodePath& nodePath, bool ignoreCameras)
{
    return computeLocalToEye(Matrix(), nodePath, ignoreCameras);
}

Matrix computeWorldToLocal(const NodePath& nodePath, bool ignoreCameras)
{
    return accumulateAlong(nodePath, ignoreCameras, &Transform::computeWorldToLocalMatrix, Matrix());
}

Matrix computeLocalToEye(const Matrix& modelview, const NodePath& nodePath, bool ignoreCameras)
{
    return accumulateAlong(nodePath, ignoreCameras, &Transform::computeLocalToWorldMatrix, modelview);
}

Matrix computeEyeToLocal(const Matrix& modelview, const NodePath& nodePath, bool ignoreCameras)
{
    return accumulateAlong(nodePath, ignoreCameras, &Transform::computeWorldToLocalMatrix, Matrix::inverse(modelview));
}

Transform::Transform() = default;

Transform::Transform(const Transform& other, const CopyOp& copyop)
    : Group(other, copyop), _referenceFrame(other._referenceFrame)
{}

Transform::~Transform() = default;

void Transform::setReferenceFrame(ReferenceFrame frame)
{
    if (frame == _referenceFrame) return;
    _referenceFrame = frame;
    setCullingActive(frame == RELATIVE_RF);

    // The parents do not ask an absolute transform for its bound, so they may be clean while it is dirty.
    dirtyBound();
    for (Group* parent : _parents) parent->dirtyBound();
}

bool Transform::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor*) const
{
    const bool absolute = _referenceFrame != RELATIVE_RF;
    if (absolute) matrix.makeIdentity();
    return absolute;
}

bool Transform::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor* visitor) const
{
    return Transform::computeLocalToWorldMatrix(matrix, visitor);
}

BoundingSphere Transform::computeBound() const
{
    if (!(FlatMarks::of(*this) & FlatMarks::ChildBound))
    {
        _childBound = Group::computeBound();
        FlatMarks::add(*this, FlatMarks::ChildBound);
    }
    const BoundingSphere& local = _childBound;
    if (!local.valid()) return local;

    // Most of what moves is a plain MatrixTransform, whose matrix can be read in place.
    if (&typeid(*this) == &typeid(MatrixTransform))
        return transformedSphere(local, static_cast<const MatrixTransform*>(this)->getMatrix());

    Matrix matrix;
    computeLocalToWorldMatrix(matrix, nullptr);
    return transformedSphere(local, matrix);
}

} // namespace osg
