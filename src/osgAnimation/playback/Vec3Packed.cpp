#include <osgAnimation/Vec3Packed>

#include <osg/BoundingBox>

#include <algorithm>

namespace osgAnimation
{
namespace
{
constexpr unsigned firstBitOfAxis[] = {0, 11, 22};
constexpr unsigned stepsOfAxis[] = {2047, 2047, 1023};
} // namespace

void Vec3Packed::uncompress(const osg::Vec3& scale, const osg::Vec3& min, osg::Vec3& result) const
{
    for (int axis = 0; axis < 3; ++axis)
        result[axis] = min[axis] + scale[axis] * float(m32bits >> firstBitOfAxis[axis] & stepsOfAxis[axis]);
}

void Vec3Packed::compress(const osg::Vec3f& src, const osg::Vec3f& min, const osg::Vec3f& scaleInv)
{
    m32bits = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
        const float steps = (src[axis] - min[axis]) * scaleInv[axis];
        if (steps > 0) m32bits |= unsigned(std::min(steps, float(stepsOfAxis[axis]))) << firstBitOfAxis[axis];
    }
}

void Vec3ArrayPacked::analyze(const std::vector<osg::Vec3>& src)
{
    osg::BoundingBoxf box;
    for (const osg::Vec3& point : src) box.expandBy(point);
    if (!box.valid()) box.expandBy(osg::Vec3());

    mMin = box._min;
    for (int axis = 0; axis < 3; ++axis)
    {
        const float extent = box._max[axis] - box._min[axis];
        mScale[axis] = extent / float(stepsOfAxis[axis]);
        mScaleInv[axis] = extent > 0 ? float(stepsOfAxis[axis]) / extent : 0;
    }
}

void Vec3ArrayPacked::compress(const std::vector<osg::Vec3>& src)
{
    mVecCompressed.clear();
    for (const osg::Vec3& point : src) mVecCompressed.emplace_back().compress(point, mMin, mScaleInv);
}
} // namespace osgAnimation
