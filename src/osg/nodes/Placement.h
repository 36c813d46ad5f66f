#pragma once

#include <osg/Transform>

namespace osg::nodes
{

/// A subgraph scaled and turned about a pivot, which is then put at a position.
struct Placement
{
    Vec3d position;
    Quat attitude;
    Vec3d scale{1, 1, 1};
    Vec3d pivot{};

    Matrix matrix() const
    {
        Matrix result(attitude);
        result.preMultScale(scale);
        result.setTrans(position - Matrix::transform3x3(pivot, result));
        return result;
    }

    bool isInvertible() const { return scale.x() != 0 && scale.y() != 0 && scale.z() != 0; }

    Matrix inverse() const
    {
        Matrix result(attitude.conj());
        result.postMultScale(componentDivide(Vec3d(1, 1, 1), scale));
        result.setTrans(pivot - Matrix::transform3x3(position, result));
        return result;
    }
};

/// The two halves of a Transform's work, given its own matrix or the inverse of it. They return true.
inline bool enterFrame(const Transform& transform, const Matrix& own, Matrix& localToWorld)
{
    if (transform.getReferenceFrame() == Transform::RELATIVE_RF)
        localToWorld.preMult(own);
    else
        localToWorld = own;
    return true;
}

inline bool enterInverseFrame(const Transform& transform, const Matrix& ownInverse, Matrix& worldToLocal)
{
    if (transform.getReferenceFrame() == Transform::RELATIVE_RF)
        worldToLocal.postMult(ownInverse);
    else
        worldToLocal = ownInverse;
    return true;
}

} // namespace osg::nodes
