#include "Skyline.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace osgSim
{
namespace
{
double slopeOf(const ProfileEdge& edge)
{
    return (edge.to.height - edge.from.height) / (edge.to.distance - edge.from.distance);
}

ProfilePoint pointOn(const ProfileEdge& edge, double distance)
{
    const double share = (distance - edge.from.distance) / (edge.to.distance - edge.from.distance);
    return {distance, std::lerp(edge.from.height, edge.to.height, share),
            edge.from.position + (edge.to.position - edge.from.position) * share};
}

/// Follows the top of the edges from left to right.
class SkylineSweep
{
public:
    /// Every one of the edges spans the interval.
    void cross(const std::vector<const ProfileEdge*>& edges, double start, double end)
    {
        const auto heightAtStart = [&](const ProfileEdge* edge) {
            return std::pair(pointOn(*edge, start).height, slopeOf(*edge));
        };
        // Each edge that takes over is steeper than the last, so this ends.
        for (const ProfileEdge* top = std::ranges::max(edges, {}, heightAtStart); top;)
        {
            const ProfileEdge* next = nullptr;
            double until = end;
            for (const ProfileEdge* rival : edges)
            {
                const double gain = slopeOf(*rival) - slopeOf(*top);
                if (!(gain > 0)) continue;
                const double lead = pointOn(*top, start).height - pointOn(*rival, start).height;
                if (const double meeting = start + std::max(0.0, lead) / gain; meeting < until)
                    std::tie(next, until) = std::pair(rival, meeting);
            }
            follow(*top, start, until);
            top = next;
            start = until;
        }
    }

    std::vector<ProfilePoint> corners;

private:
    void follow(const ProfileEdge& edge, double start, double end)
    {
        // The end of a hidden edge is no corner.
        if (&edge == _last)
            corners.pop_back();
        else
            corners.push_back(pointOn(edge, start));
        corners.push_back(pointOn(edge, end));
        _last = &edge;
    }

    const ProfileEdge* _last = nullptr;
};
} // namespace

std::vector<ProfilePoint> skylineOf(std::vector<ProfileEdge> edges, double tolerance)
{
    // Ends that differ by rounding get one distance, or what lies below would show through the crack.
    std::vector<double> stops;
    std::erase_if(edges, [](const ProfileEdge& edge) {
        return !std::isfinite(edge.from.distance + edge.to.distance + edge.from.height + edge.to.height);
    });
    for (const ProfileEdge& edge : edges) stops.insert(stops.end(), {edge.from.distance, edge.to.distance});
    std::ranges::sort(stops);
    std::size_t numStops = 0;
    for (const double stop : stops)
        if (numStops == 0 || stop - stops[numStops - 1] > tolerance) stops[numStops++] = stop;
    stops.resize(numStops);

    for (ProfileEdge& edge : edges)
    {
        if (edge.from.distance > edge.to.distance) std::swap(edge.from, edge.to);
        for (ProfilePoint* end : {&edge.from, &edge.to})
            end->distance = *--std::ranges::upper_bound(stops, end->distance);
    }
    std::ranges::sort(edges, {}, [](const ProfileEdge& edge) { return edge.from.distance; });

    SkylineSweep sweep;
    std::vector<const ProfileEdge*> spanning;
    auto next = edges.begin();
    for (std::size_t i = 0; i + 1 < stops.size(); ++i)
    {
        for (; next != edges.end() && next->from.distance <= stops[i]; ++next) spanning.push_back(&*next);
        std::erase_if(spanning, [&](const ProfileEdge* edge) { return edge->to.distance <= stops[i]; });
        if (!spanning.empty()) sweep.cross(spanning, stops[i], stops[i + 1]);
    }

    const auto isSameCorner = [&](const ProfilePoint& a, const ProfilePoint& b) {
        return (a.position - b.position).length() <= 4 * tolerance;
    };
    sweep.corners.erase(std::unique(sweep.corners.begin(), sweep.corners.end(), isSameCorner), sweep.corners.end());
    return sweep.corners;
}
} // namespace osgSim
