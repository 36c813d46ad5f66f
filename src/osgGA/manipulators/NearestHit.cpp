#include "NearestHit.h"

#include <osg/Camera>
#include <osg/Drawable>
#include <osg/NodeVisitor>
#include <osg/TriangleFunctor>

namespace osgGA
{
namespace
{

/// Möller and Trumbore's test. Transforms are affine, so a fraction of the segment is the same in every space.
struct SegmentTest
{
    void operator()(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c)
    {
        const osg::Vec3d ab = b - a, ac = c - a, offset = start - a;
        const osg::Vec3d p = direction ^ ac, q = offset ^ ab;
        const double determinant = ab * p;
        if (determinant == 0) return;
        const double u = offset * p / determinant, v = direction * q / determinant, t = ac * q / determinant;
        if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t < nearest) nearest = t;
    }

    osg::Vec3d start, direction;
    double nearest = 1;
};

class HitVisitor : public osg::NodeVisitor
{
public:
    HitVisitor(const osg::Vec3d& start, const osg::Vec3d& end)
        : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN), _start(start), _end(end)
    {}

    double nearest() const { return _test.nearest; }

    // What lies below a camera is not in the world.
    void apply(osg::Camera&) override {}

    void apply(osg::Drawable& drawable) override
    {
        const osg::Matrixd toLocal = osg::computeWorldToLocal(getNodePath());
        _test.start = _start * toLocal;
        _test.direction = _end * toLocal - _test.start;
        drawable.accept(_test);
    }

private:
    osg::Vec3d _start, _end;
    osg::TriangleFunctor<SegmentTest> _test;
};

} // namespace

std::optional<osg::Vec3d> findNearestHit(osg::Node& scene, const osg::Vec3d& start, const osg::Vec3d& end,
                                         osg::Node::NodeMask mask)
{
    HitVisitor visitor(start, end);
    visitor.setTraversalMask(mask);
    scene.accept(visitor);
    if (visitor.nearest() >= 1) return std::nullopt;
    return start + (end - start) * visitor.nearest();
}

} // namespace osgGA
