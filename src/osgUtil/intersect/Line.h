#pragma once

#include <osg/BoundingBox>
#include <osg/BoundingSphere>
#include <osg/Vec3d>

#include <array>
#include <limits>
#include <optional>

namespace osgUtil::intersect
{

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// The points start + t * direction, for t from 0 to limit. A segment has the limit 1, and a ray has none.
struct Line
{
    osg::Vec3d at(double t) const { return start + direction * t; }
    bool valid() const { return start.valid() && direction.length2() > 0 && direction.length2() < endless; }

    /// True for an empty sphere, which says nothing of where its node is.
    bool touches(const osg::BoundingSphere& sphere) const;

    /// The values of t between which the line is in the box. A margin gives a flat box some thickness.
    std::optional<std::array<double, 2>> rangeAround(const osg::BoundingBox& box) const;

    osg::Vec3d start, direction;
    double limit;
};

/// Tests one line against many boxes.
class SlabTest
{
public:
    explicit SlabTest(const Line& line) : _start(line.start)
    {
        for (int k = 0; k < 3; ++k) _inverse[k] = 1 / line.direction[k];
    }

    /// Narrows [from, to] to the part inside the box, and returns whether any is left.
    template<class Box> bool narrow(const Box& box, double& from, double& to) const
    {
        for (int k = 0; k < 3; ++k)
        {
            const bool backwards = _inverse[k] < 0;
            const double in = ((backwards ? box._max[k] : box._min[k]) - _start[k]) * _inverse[k];
            const double out = ((backwards ? box._min[k] : box._max[k]) - _start[k]) * _inverse[k];
            // A line that lies in a face gives NaN, which these comparisons pass over.
            from = in > from ? in : from;
            to = out < to ? out : to;
        }
        // Rounding must not lose a line through an edge of the box.
        return from <= to * (1 + 1e-12);
    }

private:
    osg::Vec3d _start, _inverse;
};

} // namespace osgUtil::intersect
