#pragma once

#include <osg/Matrix>

#include <tuple>

namespace osgParticle
{
/// How one draw turns a particle's angles into the sides of its quad. glsl/quad.glsl does the same on the GPU.
struct QuadFrame
{
    osg::Vec3 sides[2];   ///< half of each, for a size of 1 and no turn
    osg::Matrix toObject; ///< multiplies columns

    osg::Vec3 halfSide(int which, const osg::Vec3& angles) const
    {
        osg::Vec3 side = sides[which];
        for (int axis = 0; axis < 3; ++axis)
        {
            if (angles[axis] == 0) continue;
            const float c = std::cos(angles[axis]), s = std::sin(angles[axis]);
            float &a = side[(axis + 1) % 3], &b = side[(axis + 2) % 3];
            std::tie(a, b) = std::pair(c * a - s * b, c * b + s * a);
        }
        return osg::Matrix::transform3x3(toObject, side);
    }
};
} // namespace osgParticle
