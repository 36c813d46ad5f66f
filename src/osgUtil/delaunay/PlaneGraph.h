#pragma once

#include "Predicates.h"
#include "osgUtil/mesh/Mesh.h"

namespace osgUtil::delaunay
{

using mesh::Index;
using mesh::noIndex;

/// Straight edges between points, which do not cross. The edges that leave a point are kept in a ring, by angle.
class PlaneGraph
{
public:
    /// One direction of an edge.
    using Edge = Index;

    explicit PlaneGraph(std::span<const osg::Vec3> points) : _points(points) { _edges.reserve(6 * points.size()); }

    std::span<const osg::Vec3> points() const { return _points; }
    /// Edges that have been removed are counted, and come from noIndex.
    Edge edgeCount() const { return Edge(_edges.size()); }

    static Edge reversed(Edge edge) { return edge ^ 1; }
    Index from(Edge edge) const { return _edges[edge].from; }
    Index to(Edge edge) const { return from(reversed(edge)); }
    const osg::Vec3& start(Edge edge) const { return _points[from(edge)]; }
    const osg::Vec3& end(Edge edge) const { return _points[to(edge)]; }

    /// The neighbours among the edges that leave the same point.
    Edge toLeft(Edge edge) const { return _edges[edge].left; }
    Edge toRight(Edge edge) const { return _edges[edge].right; }
    /// The next edge round the face on the left.
    Edge onward(Edge edge) const { return toRight(reversed(edge)); }

    /// 1 if the point is on the edge's left, -1 on its right, and 0 in line with it.
    int sideOf(Edge edge, const osg::Vec3& point) const { return turn(start(edge), end(edge), point); }
    /// In a triangulation, false only if the outside is on the left.
    bool hasTriangle(Edge edge) const { return sideOf(edge, end(onward(edge))) > 0; }

    /// At each end, it goes on the left of the given edge that leaves there; noIndex if it is that point's first.
    Edge add(Index from, Edge leftOfAtFrom, Index to, Edge leftOfAtTo)
    {
        Edge edge = edgeCount();
        if (_unused.empty())
            _edges.resize(edge + 2);
        else
        {
            edge = _unused.back();
            _unused.pop_back();
        }
        link(edge, from, leftOfAtFrom);
        link(reversed(edge), to, leftOfAtTo);
        return edge;
    }

    /// The next edge to be added gets its number.
    void remove(Edge edge)
    {
        for (const Edge half : {edge, reversed(edge)})
        {
            _edges[toLeft(half)].right = toRight(half);
            _edges[toRight(half)].left = toLeft(half);
            _edges[half].from = noIndex;
        }
        _unused.push_back(edge);
    }

    /// Joins the end of one edge to the start of another, across the face that both have on their left.
    Edge bridge(Edge arriving, Edge leaving) { return add(to(arriving), onward(arriving), from(leaving), leaving); }

private:
    struct Links
    {
        Index from;
        Edge left, right;
    };

    void link(Edge edge, Index from, Edge right)
    {
        _edges[edge] = right == noIndex ? Links{from, edge, edge} : Links{from, toLeft(right), right};
        _edges[toLeft(edge)].right = _edges[toRight(edge)].left = edge;
    }

    std::span<const osg::Vec3> _points;
    std::vector<Links> _edges;
    std::vector<Edge> _unused;
};

} // namespace osgUtil::delaunay
