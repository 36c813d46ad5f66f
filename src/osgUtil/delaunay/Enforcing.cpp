// Constraints by flipping edges, after Sloan, "A Fast Algorithm for Generating Constrained Delaunay Triangulations"
// (1993).
#include "Triangulation.h"

#include <algorithm>
#include <deque>

namespace osgUtil::delaunay
{
namespace
{

class Enforcer
{
public:
    using Edge = PlaneGraph::Edge;

    explicit Enforcer(PlaneGraph& graph)
        : _graph(graph), _points(graph.points()), _leaving(_points.size(), noIndex), _isFixed(graph.edgeCount() / 2)
    {
        for (Edge edge = 0; edge < graph.edgeCount(); ++edge)
            if (graph.from(edge) != noIndex) _leaving[graph.from(edge)] = edge;
    }

    bool enforce(Index from, Index to)
    {
        while (from != to)
        {
            std::deque<Edge> crossed;
            const Index reached = walk(from, to, crossed);
            if (std::ranges::any_of(crossed, [this](Edge edge) { return _isFixed[edge / 2]; })) return false;
            std::vector<Edge> changed(crossed.begin(), crossed.end());
            clearWay(from, reached, crossed);
            _isFixed[findEdge(from, [&](Edge edge) { return _graph.to(edge) == reached; }) / 2] = true;
            restoreDelaunay(changed);
            from = reached;
        }
        return true;
    }

private:
    /// One of the edges that leave the point must pass the test.
    template<class Test> Edge findEdge(Index from, Test passes) const
    {
        Edge edge = _leaving[from];
        while (!passes(edge)) edge = _graph.toLeft(edge);
        return edge;
    }

    /// Goes straight towards the goal as far as the first point on the way, and lists the edges that it crosses.
    Index walk(Index from, Index goal, std::deque<Edge>& crossed) const
    {
        const osg::Vec3 &a = _points[from], &b = _points[goal];
        const auto side = [&](Edge edge) { return turn(a, b, _graph.end(edge)); };
        // The points are sorted, so along a line their numbers rise or fall.
        const auto leadsThere = [&](Edge edge) { return side(edge) == 0 && (_graph.to(edge) > from) == (goal > from); };
        const Edge first = findEdge(from, [&](Edge edge) {
            return leadsThere(edge) || (side(edge) < 0 && side(_graph.toLeft(edge)) > 0 && _graph.hasTriangle(edge));
        });
        if (side(first) == 0) return _graph.to(first);

        // Each crossed edge runs from the right of the way to its left.
        for (Edge edge = _graph.onward(first);;)
        {
            crossed.push_back(edge);
            const Edge toApex = _graph.toRight(edge);
            const int apexSide = side(toApex);
            if (apexSide == 0) return _graph.to(toApex);
            edge = apexSide > 0 ? toApex : _graph.onward(toApex);
        }
    }

    const osg::Vec3& apexOf(Edge edge) const { return _graph.end(_graph.onward(edge)); }

    void clearWay(Index from, Index to, std::deque<Edge>& crossed)
    {
        for (; !crossed.empty(); crossed.pop_front())
        {
            const Edge edge = crossed.front();
            // An edge whose triangles are not convex together has to wait until a neighbour has been flipped.
            if (cross(_graph.start(edge), _graph.end(edge), apexOf(edge), apexOf(PlaneGraph::reversed(edge))))
                flip(edge);
            if (cross(_points[from], _points[to], _graph.start(edge), _graph.end(edge))) crossed.push_back(edge);
        }
    }

    void restoreDelaunay(std::vector<Edge>& suspects)
    {
        while (!suspects.empty())
        {
            const Edge edge = suspects.back(), back = PlaneGraph::reversed(edge);
            suspects.pop_back();
            if (_isFixed[edge / 2] || !_graph.hasTriangle(edge) || !_graph.hasTriangle(back)) continue;
            if (!inCircle(_graph.start(edge), _graph.end(edge), apexOf(edge), apexOf(back))) continue;
            flip(edge);
            for (const Edge half : {edge, back})
                suspects.insert(suspects.end(), {_graph.toLeft(half), _graph.toRight(half)});
        }
    }

    /// Makes the edge the other diagonal of its two triangles.
    void flip(Edge edge)
    {
        const Edge before = _graph.toRight(edge), after = _graph.onward(edge);
        _leaving[_graph.from(edge)] = before;
        _leaving[_graph.to(edge)] = after;
        _graph.remove(edge);
        _graph.bridge(before, _graph.onward(after));
    }

    PlaneGraph& _graph;
    std::span<const osg::Vec3> _points;
    std::vector<Edge> _leaving;
    std::vector<bool> _isFixed;
};

} // namespace

std::vector<Segment> enforce(PlaneGraph& graph, std::span<const Segment> segments)
{
    std::vector<Segment> refused;
    if (segments.empty()) return refused;
    Enforcer enforcer(graph);
    for (const Segment& segment : segments)
        if (!enforcer.enforce(segment[0], segment[1])) refused.push_back(segment);
    return refused;
}

} // namespace osgUtil::delaunay
