// Divide and conquer, after Guibas and Stolfi, "Primitives for the Manipulation of General Subdivisions and the
// Computation of Voronoi Diagrams" (1985).
#include "Triangulation.h"

namespace osgUtil::delaunay
{
namespace
{

using Edge = PlaneGraph::Edge;

/// Two edges of a convex hull.
struct Hull
{
    Edge first; ///< leaves the first point, with the outside on its right
    Edge last;  ///< leaves the last point, with the outside on its left
};

Hull joinTwoOrThree(PlaneGraph& graph, Index first, Index count)
{
    const Edge a = graph.add(first, noIndex, first + 1, noIndex);
    if (count == 2) return {a, PlaneGraph::reversed(a)};
    const Edge b = graph.add(first + 1, PlaneGraph::reversed(a), first + 2, noIndex);
    const int bend = graph.sideOf(a, graph.end(b));
    const Edge closing = bend == 0 ? noIndex : graph.bridge(b, a);
    return bend < 0 ? Hull{PlaneGraph::reversed(closing), closing} : Hull{a, PlaneGraph::reversed(b)};
}

/// Adds the lower tangent of two hulls, from right to left.
Edge joinAtBottom(PlaneGraph& graph, Edge left, Edge right)
{
    while (true)
    {
        if (graph.sideOf(left, graph.start(right)) > 0)
            left = graph.onward(left);
        else if (graph.sideOf(right, graph.start(left)) < 0)
            right = graph.toLeft(PlaneGraph::reversed(right));
        else
            return graph.bridge(PlaneGraph::reversed(right), left);
    }
}

/// The edge at one end of the base that could be a side of the triangle above it, or noIndex. It removes the edges that
/// such a triangle rules out. `next` turns away from the base.
template<class Next> Edge findCandidate(PlaneGraph& graph, Edge base, Edge leavingEnd, Next next)
{
    Edge candidate = next(leavingEnd);
    const auto isAbove = [&] { return graph.sideOf(base, graph.end(candidate)) < 0; };
    if (!isAbove()) return noIndex;
    while (next(candidate) != leavingEnd &&
           inCircle(graph.end(base), graph.start(base), graph.end(candidate), graph.end(next(candidate))))
        graph.remove(std::exchange(candidate, next(candidate)));
    return isAbove() ? candidate : noIndex;
}

/// Fills the gap between two triangulations from the base upwards.
void stitch(PlaneGraph& graph, Edge base)
{
    while (true)
    {
        const Edge left =
            findCandidate(graph, base, PlaneGraph::reversed(base), [&](Edge e) { return graph.toLeft(e); });
        const Edge right = findCandidate(graph, base, base, [&](Edge e) { return graph.toRight(e); });
        if (left == noIndex && right == noIndex) return;
        const bool takesRight = left == noIndex || (right != noIndex && inCircle(graph.end(base), graph.start(base),
                                                                                 graph.end(left), graph.end(right)));
        base = takesRight ? graph.bridge(right, PlaneGraph::reversed(base))
                          : graph.bridge(PlaneGraph::reversed(base), PlaneGraph::reversed(left));
    }
}

Hull triangulateRange(PlaneGraph& graph, Index first, Index count)
{
    if (count <= 3) return joinTwoOrThree(graph, first, count);
    const Hull left = triangulateRange(graph, first, count / 2);
    const Hull right = triangulateRange(graph, first + count / 2, count - count / 2);
    const Edge base = joinAtBottom(graph, left.last, right.first);
    const Hull whole{graph.to(base) == first ? PlaneGraph::reversed(base) : left.first,
                     graph.from(base) == first + count - 1 ? base : right.last};
    stitch(graph, base);
    return whole;
}

} // namespace

PlaneGraph triangulate(std::span<const osg::Vec3> points)
{
    PlaneGraph graph(points);
    if (points.size() >= 2) triangulateRange(graph, 0, Index(points.size()));
    return graph;
}

mesh::Indices listTriangles(const PlaneGraph& graph)
{
    mesh::Indices corners;
    corners.reserve(graph.edgeCount());
    for (Edge edge = 0; edge < graph.edgeCount(); ++edge)
    {
        if (graph.from(edge) == noIndex) continue;
        const Index a = graph.from(edge), b = graph.to(edge), c = graph.to(graph.onward(edge));
        if (a < b && a < c && graph.hasTriangle(edge)) corners.insert(corners.end(), {a, b, c});
    }
    return corners;
}

} // namespace osgUtil::delaunay
