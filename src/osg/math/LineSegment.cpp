#include <osg/LineSegment>

#include <algorithm>
#include <optional>

namespace osg
{

namespace
{

struct RatioSpan
{
    double entry, exit;
};

/// The part of the segment that lies between each pair of opposite faces.
std::optional<RatioSpan> spanInBox(const Vec3d& start, const Vec3d& end, const BoundingBox& box)
{
    if (!box.valid()) return {};

    RatioSpan span{0, 1};
    for (int axis = 0; axis < 3; ++axis)
    {
        const double travel = end[axis] - start[axis];
        const double toLow = box._min[axis] - start[axis], toHigh = box._max[axis] - start[axis];
        if (travel == 0)
        {
            if (toLow > 0 || toHigh < 0) return {};
            continue;
        }
        span.entry = std::max(span.entry, (travel > 0 ? toLow : toHigh) / travel);
        span.exit = std::min(span.exit, (travel > 0 ? toHigh : toLow) / travel);
    }
    return span.entry <= span.exit ? std::optional(span) : std::nullopt;
}

/// Measured from the line's nearest point to the centre, which stays exact for a small sphere far away.
std::optional<RatioSpan> spanInSphere(const Vec3d& start, const Vec3d& end, const BoundingSphere& sphere)
{
    const Vec3d travel = end - start, toCenter = Vec3d(sphere.center()) - start;
    const double length2 = travel.length2();
    const double nearest = length2 > 0 ? toCenter * travel / length2 : 0;
    const double halfChord2 = square(double(sphere.radius())) - (toCenter - travel * nearest).length2();
    if (!sphere.valid() || !(halfChord2 >= 0)) return {};
    if (length2 == 0) return RatioSpan{1, 0};

    const double half = std::sqrt(halfChord2 / length2);
    if (nearest + half <= 0 || nearest - half >= 1) return {};
    return RatioSpan{nearest - half, nearest + half};
}

template<typename T> bool storeSpan(const std::optional<RatioSpan>& span, T& entry, T& exit)
{
    if (!span) return false;
    entry = T(span->entry);
    exit = T(span->exit);
    return true;
}

} // namespace

LineSegment::~LineSegment() = default;

LineSegment& LineSegment::operator=(const LineSegment& seg)
{
    if (this != &seg) set(seg._s, seg._e);
    return *this;
}

void LineSegment::set(const vec_type& s, const vec_type& e)
{
    // The ends may be given swapped, as references to the members.
    const vec_type newEnd = e;
    _s = s;
    _e = newEnd;
}

bool LineSegment::intersectAndClip(vec_type& s, vec_type& e, const BoundingBox& bb)
{
    const auto span = spanInBox(s, e, bb);
    if (!span) return false;
    const vec_type travel = e - s;
    e = s + travel * span->exit;
    s += travel * span->entry;
    return true;
}

bool LineSegment::intersect(const BoundingBox& bb) const { return spanInBox(_s, _e, bb).has_value(); }

bool LineSegment::intersectAndComputeRatios(const BoundingBox& bb, float& entry, float& exit) const
{
    return storeSpan(spanInBox(_s, _e, bb), entry, exit);
}

bool LineSegment::intersectAndComputeRatios(const BoundingBox& bb, double& entry, double& exit) const
{
    return storeSpan(spanInBox(_s, _e, bb), entry, exit);
}

bool LineSegment::intersect(const BoundingSphere& bs) const { return spanInSphere(_s, _e, bs).has_value(); }

bool LineSegment::intersectAndComputeRatios(const BoundingSphere& bs, float& entry, float& exit) const
{
    return storeSpan(spanInSphere(_s, _e, bs), entry, exit);
}

bool LineSegment::intersectAndComputeRatios(const BoundingSphere& bs, double& entry, double& exit) const
{
    return storeSpan(spanInSphere(_s, _e, bs), entry, exit);
}

bool LineSegment::intersect(const Vec3d& v1, const Vec3d& v2, const Vec3d& v3, double& ratio)
{
    // The line passes through the triangle if it passes all three edges on the same side.
    const Vec3d travel = _e - _s, a = v1 - _s, b = v2 - _s, c = v3 - _s;
    const auto [least, most] = std::minmax({(a ^ b) * travel, (b ^ c) * travel, (c ^ a) * travel});
    if (least < 0 && most > 0) return false;

    // A parallel line or a triangle with no area gives no finite ratio, and fails the test below.
    const Vec3d normal = (v2 - v1) ^ (v3 - v1);
    const double hit = (normal * a) / (normal * travel);
    if (!(hit >= 0 && hit <= 1)) return false;
    ratio = hit;
    return true;
}

bool LineSegment::intersect(const Vec3f& v1, const Vec3f& v2, const Vec3f& v3, float& ratio)
{
    double exact = 0;
    if (!intersect(Vec3d(v1), Vec3d(v2), Vec3d(v3), exact)) return false;
    ratio = float(exact);
    return true;
}

} // namespace osg
