#pragma once

#include "osg/math/MatrixAlgebra.h"

namespace osg::nodes
{

inline Vec3 unitVector(Vec3 direction)
{
    direction.normalize();
    return direction;
}

/// The turn about a unit axis that brings the normal round to the side that the eye is on.
inline Matrix turnAboutAxis(const Vec3d& axis, const Vec3d& normal, const Vec3d& toEye)
{
    Vec3d side = axis ^ normal;
    side.normalize();
    Vec2d turn(toEye * normal, toEye * side);
    if (turn.normalize() == 0) return {};

    // Rodrigues' formula; the direction already holds the cosine and the sine.
    const auto turned = [&](const Vec3d& v) {
        const Vec3d along = axis * (axis * v);
        return along + (v - along) * turn.x() + (axis ^ v) * turn.y();
    };
    return algebra::fromRows(turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}));
}

/// The turn that points +z at the eye, with +y as near to up as that allows.
inline Matrix turnZToEye(Vec3d toEye, const Vec3d& up)
{
    Vec3d right = up ^ toEye;
    if (right.normalize() == 0) return Matrix::rotate(Vec3d(0, 0, 1), toEye);
    toEye.normalize();
    return algebra::fromRows(right, toEye ^ right, toEye);
}

} // namespace osg::nodes
