#include <osgParticle/LinearInterpolator>

namespace osgParticle
{
namespace
{
template<class Vector> Vector byComponent(const Interpolator& curve, float t, Vector from, const Vector& to)
{
    for (int i = 0; i < Vector::num_components; ++i) from[i] = curve.interpolate(t, from[i], to[i]);
    return from;
}
} // namespace

osg::Vec2 Interpolator::interpolate(float t, const osg::Vec2& y1, const osg::Vec2& y2) const
{
    return byComponent(*this, t, y1, y2);
}

osg::Vec3 Interpolator::interpolate(float t, const osg::Vec3& y1, const osg::Vec3& y2) const
{
    return byComponent(*this, t, y1, y2);
}

osg::Vec4 Interpolator::interpolate(float t, const osg::Vec4& y1, const osg::Vec4& y2) const
{
    return byComponent(*this, t, y1, y2);
}

float LinearInterpolator::interpolate(float t, float y1, float y2) const { return std::lerp(y1, y2, t); }
} // namespace osgParticle
