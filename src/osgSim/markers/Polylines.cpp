#include "Polylines.h"

#include <algorithm>

namespace osgSim
{
namespace
{
osg::Vec3d normalOf(const Triangle& triangle) { return (triangle[1] - triangle[0]) ^ (triangle[2] - triangle[0]); }

std::optional<Stroke> cutByPlane(const Triangle& triangle, const osg::Vec3d& normal, const osg::Vec3d& origin)
{
    Stroke cut;
    std::size_t found = 0;
    for (int i = 0; i < 3; ++i)
    {
        const osg::Vec3d &from = triangle[i], &to = triangle[(i + 1) % 3];
        const double start = (from - origin) * normal, end = (to - origin) * normal;
        if ((start > 0) != (end > 0)) cut.at(found++) = from + (to - from) * (start / (start - end));
    }
    return found == 2 ? std::optional(cut) : std::nullopt;
}

/// The ends of strokes that have not been used yet.
class LooseEnds
{
public:
    LooseEnds(const std::vector<Stroke>& strokes, double tolerance)
        : _strokes(strokes), _isUsed(strokes.size()), _tolerance(tolerance)
    {
        for (std::size_t stroke = 0; stroke < strokes.size(); ++stroke)
            for (const std::size_t side : {0, 1}) _ends.push_back({keyOf(strokes[stroke][side]), stroke, side});
        std::ranges::sort(_ends, {}, &End::key);
    }

    /// False if it has been used before.
    bool take(std::size_t stroke) { return !_isUsed[stroke] && (_isUsed[stroke] = true); }

    void extend(Polyline& line)
    {
        while (const End* next = nearestTo(line.back()))
        {
            take(next->stroke);
            line.push_back(_strokes[next->stroke][1 - next->side]);
        }
    }

private:
    struct End
    {
        double key;
        std::size_t stroke, side;
    };

    /// The distance along a skew unit vector, to which few lines of a real model are perpendicular.
    static double keyOf(const osg::Vec3d& point) { return point * osg::Vec3d(0.48, 0.6, 0.64); }

    const End* nearestTo(const osg::Vec3d& point) const
    {
        const End* nearest = nullptr;
        double least = _tolerance;
        auto end = std::ranges::lower_bound(_ends, keyOf(point) - _tolerance, {}, &End::key);
        for (; end != _ends.end() && end->key <= keyOf(point) + _tolerance; ++end)
            if (const double gap = (_strokes[end->stroke][end->side] - point).length();
                !_isUsed[end->stroke] && gap < least)
            {
                least = gap;
                nearest = &*end;
            }
        return nearest;
    }

    const std::vector<Stroke>& _strokes;
    std::vector<End> _ends;
    std::vector<bool> _isUsed;
    double _tolerance;
};
} // namespace

std::optional<Stroke> crossingOf(const Triangle& a, const Triangle& b)
{
    // Both cuts lie on the line that the two planes share, and the crossing is their overlap.
    const osg::Vec3d normalOfA = normalOf(a), normalOfB = normalOf(b);
    std::optional<Stroke> first = cutByPlane(b, normalOfA, a[0]);
    std::optional<Stroke> second = first ? cutByPlane(a, normalOfB, b[0]) : std::nullopt;
    if (!first || !second) return {};

    const osg::Vec3d line = normalOfA ^ normalOfB;
    const auto along = [&](const osg::Vec3d& point) { return point * line; };
    for (Stroke* cut : {&*first, &*second})
        if (along(cut->front()) > along(cut->back())) std::swap(cut->front(), cut->back());
    const Stroke overlap{std::ranges::max(first->front(), second->front(), {}, along),
                         std::ranges::min(first->back(), second->back(), {}, along)};
    return along(overlap[0]) < along(overlap[1]) ? std::optional(overlap) : std::nullopt;
}

std::vector<Polyline> joinStrokes(const std::vector<Stroke>& strokes, double tolerance)
{
    const auto isSamePoint = [&](const osg::Vec3d& a, const osg::Vec3d& b) { return (a - b).length() < tolerance; };
    std::vector<Polyline> lines;
    LooseEnds ends(strokes, tolerance);
    for (std::size_t i = 0; i < strokes.size(); ++i)
    {
        if (!ends.take(i)) continue;
        Polyline line(strokes[i].begin(), strokes[i].end());
        ends.extend(line);
        std::ranges::reverse(line);
        ends.extend(line);

        const bool isLoop = isSamePoint(line.front(), line.back());
        line.erase(std::unique(line.begin(), line.end(), isSamePoint), line.end());
        if (isLoop) line.back() = line.front();
        if (line.size() > 1) lines.push_back(std::move(line));
    }
    return lines;
}
} // namespace osgSim
