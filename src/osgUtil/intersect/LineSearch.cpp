// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. Two triangles that share an edge work out the
// same number for it, so no line can slip between them.
#include "LineSearch.h"

#include "Primitives.h"

#include <algorithm>
#include <cstdint>

namespace osgUtil::intersect
{
namespace
{

/// Coordinates in a sheared space where the line is the z axis.
class Shear
{
public:
    explicit Shear(const Line& line)
    {
        const osg::Vec3d& d = line.direction;
        for (int k = 1; k < 3; ++k)
            if (std::abs(d[k]) > std::abs(d[_z])) _z = k;
        _x = (_z + 1) % 3;
        _y = (_z + 2) % 3;
        _origin.set(line.start[_x], line.start[_y], line.start[_z]);
        _slope.set(d[_x] / d[_z], d[_y] / d[_z], d[_z]);
    }

    double sideways(const osg::Vec3& p) const { return (p[_x] - _origin.x()) - _slope.x() * depth(p); }
    double upwards(const osg::Vec3& p) const { return (p[_y] - _origin.y()) - _slope.y() * depth(p); }
    double depth(const osg::Vec3& p) const { return p[_z] - _origin.z(); }

    /// Of the line's point at t = 1.
    double depthOfOneStep() const { return _slope.z(); }

    /// Bits for left, right, below and above. The line misses a triangle whose corners share one.
    std::uint8_t sidesOf(const osg::Vec3& p) const
    {
        const double x = sideways(p), y = upwards(p);
        return std::uint8_t(int(x < 0) | int(x > 0) << 1 | int(y < 0) << 2 | int(y > 0) << 3);
    }

private:
    int _x = 0, _y = 0, _z = 0;
    osg::Vec3d _origin, _slope;
};

class LineSearch
{
public:
    LineSearch(const Line& line, Intersector::IntersectionLimit limit) : _line(line), _shear(line), _limit(limit) {}

    bool done() const { return _line.limit < 0; }
    std::vector<TriangleHit> take() { return std::move(_hits); }

    // Points and lines have no area to hit.
    void test(const osg::Vec3*, unsigned, unsigned) {}
    void test(const osg::Vec3*, unsigned, unsigned, unsigned) {}

    /// Replaces the vertices whose sides are known in advance.
    void classify(std::span<const osg::Vec3> vertices)
    {
        _sides.resize(vertices.size());
        const Shear shear = _shear;
        std::ranges::transform(vertices, _sides.begin(), [shear](const osg::Vec3& p) { return shear.sidesOf(p); });
    }

    [[gnu::always_inline]] void test(const osg::Vec3* v, unsigned primitive, unsigned a, unsigned b, unsigned c)
    {
        if (_sides.empty() || !(_sides[a] & _sides[b] & _sides[c])) testTriangle(v, primitive, a, b, c);
    }

    void test(const osg::Vec3* v, unsigned primitive, unsigned a, unsigned b, unsigned c, unsigned d)
    {
        test(v, primitive, a, b, d);
        test(v, primitive, b, c, d);
    }

    void walk(const osg::KdTree& tree) { walk(tree, SlabTest(_line), tree.getNode(0)); }

private:
    void testTriangle(const osg::Vec3* v, unsigned primitive, unsigned i, unsigned j, unsigned k)
    {
        // Most triangles lie wholly to one side of the line, which one coordinate shows.
        const osg::Vec3 &a = v[i], &b = v[j], &c = v[k];
        const double x[] = {_shear.sideways(a), _shear.sideways(b), _shear.sideways(c)};
        if ((x[0] > 0 && x[1] > 0 && x[2] > 0) || (x[0] < 0 && x[1] < 0 && x[2] < 0)) return;

        const double y[] = {_shear.upwards(a), _shear.upwards(b), _shear.upwards(c)};
        const double wa = x[1] * y[2] - y[1] * x[2], wb = x[2] * y[0] - y[2] * x[0], wc = x[0] * y[1] - y[0] * x[1];
        if (std::min({wa, wb, wc}) < 0 && std::max({wa, wb, wc}) > 0) return;

        // A triangle that is seen edge on gives NaN.
        const double area = wa + wb + wc;
        const double z[] = {_shear.depth(a), _shear.depth(b), _shear.depth(c)};
        const double t = (z[0] + (wb * (z[1] - z[0]) + wc * (z[2] - z[0])) / area) / _shear.depthOfOneStep();
        if (!(t >= 0 && t <= _line.limit)) return;

        osg::Vec3d normal = (osg::Vec3d(b) - a) ^ (osg::Vec3d(c) - a);
        if (normal.normalize() > 0) keep({t, primitive, {i, j, k}, {wa / area, wb / area, wc / area}, normal});
    }

    void keep(const TriangleHit& hit)
    {
        if (_limit != Intersector::NO_LIMIT)
        {
            _hits.clear();
            _line.limit = _limit == Intersector::LIMIT_NEAREST ? hit.t : -1;
        }
        _hits.push_back(hit);
    }

    /// Takes the nearer child first, since a hit there may spare the other.
    void walk(const osg::KdTree& tree, const SlabTest& slabs, const osg::KdTree::KdNode& node)
    {
        if (node.first < 0)
        {
            LeafWalk leaf{{*this}};
            return tree.intersect(leaf, node);
        }
        const auto entryOf = [&](int child) {
            double from = 0, to = _line.limit;
            return child > 0 && slabs.narrow(tree.getNode(child).bb, from, to) ? from : endless;
        };
        int nearer = node.first, farther = node.second;
        double nearEntry = entryOf(nearer), farEntry = entryOf(farther);
        if (farEntry < nearEntry)
        {
            std::swap(nearer, farther);
            std::swap(nearEntry, farEntry);
        }
        if (nearEntry < endless) walk(tree, slabs, tree.getNode(nearer));
        if (farEntry < endless && farEntry <= _line.limit * (1 + 1e-12)) walk(tree, slabs, tree.getNode(farther));
    }

    struct LeafWalk : TreeWalk<LineSearch>
    {
        static bool enter(const osg::BoundingBox&) { return false; }
    };

    Line _line;
    Shear _shear;
    Intersector::IntersectionLimit _limit;
    std::vector<std::uint8_t> _sides;
    std::vector<TriangleHit> _hits;
};

} // namespace

std::vector<TriangleHit> findHits(const IntersectionVisitor& iv, const osg::Drawable& drawable, const Line& line,
                                  Intersector::IntersectionLimit limit)
{
    if (!line.valid()) return {};
    LineSearch search(line, limit);
    if (const osg::KdTree* tree = treeOf(iv, drawable))
    {
        search.walk(*tree);
    }
    else
    {
        EveryPrimitive<LineSearch> functor(search);
        drawable.accept(functor);
    }
    return search.take();
}

std::vector<TriangleHit> findHitsByTriangle(const osg::Drawable& drawable, const Line& line)
{
    if (!line.valid()) return {};
    LineSearch search(line, Intersector::NO_LIMIT);
    EveryPrimitive<LineSearch, osg::detail::TrianglesOnly> functor(search);
    drawable.accept(functor);
    return search.take();
}

} // namespace osgUtil::intersect
