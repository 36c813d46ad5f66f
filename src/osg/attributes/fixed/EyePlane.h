#pragma once

#include <osg/Matrixd>
#include <osg/Vec4f>

namespace osg::fixed
{
/// Carries planes into eye space, as OpenGL does when it is given a clip plane or an eye plane.
class EyePlaneMapper
{
public:
    /// A singular matrix leaves planes where they are.
    explicit EyePlaneMapper(const Matrixd& modelView)
    {
        if (!_inverse.invert(modelView) || _inverse.isNaN()) _inverse.makeIdentity();
    }

    Vec4f operator()(const Vec4d& plane) const { return Vec4f(_inverse * plane); }

private:
    Matrixd _inverse;
};
} // namespace osg::fixed
