#include <osgUtil/EdgeCollector>

#include "Triangles.h"
#include "osg/geometry/VertexInputs.h"
#include "osgUtil/mesh/Arrays.h"

#include <numeric>

namespace osgUtil
{
namespace
{

using CollectedPoint = EdgeCollector::Point;

/// No point comes before every position.
std::optional<osg::Vec3d> placeOfPoint(const osg::ref_ptr<CollectedPoint>& point)
{
    return point ? std::optional(point->_vertex) : std::nullopt;
}

auto placesOfEnds(const EdgeCollector::Edge& edge)
{
    return std::array{placeOfPoint(edge._p1), placeOfPoint(edge._p2)};
}

auto placesOfCorners(const EdgeCollector::Triangle& triangle)
{
    std::array places{placeOfPoint(triangle._p1), placeOfPoint(triangle._p2), placeOfPoint(triangle._p3)};
    if (places[2] < places[1]) std::swap(places[1], places[2]);
    return places;
}

/// Hands out chains of edges, each edge once.
class EdgeChains
{
public:
    /// Chains start from the end of the list. What they leave is still in it afterwards.
    explicit EdgeChains(EdgeCollector::EdgeList& edges) : _edges(edges)
    {
        for (std::size_t i = 0; i < edges.size(); ++i)
            if (edges[i]) _byStart.emplace(edges[i]->_op1.get(), i);
    }
    ~EdgeChains() { std::erase(_edges, nullptr); }

    bool empty()
    {
        while (!_edges.empty() && !_edges.back()) _edges.pop_back();
        return _edges.empty();
    }

    /// Returns whether the chain closes.
    bool takeOne(EdgeCollector::Edgeloop& loop)
    {
        loop._edgeList.clear();
        if (empty()) return false;
        for (const CollectedPoint* from = _edges.back()->_op1.get(); !loop.isClosed();)
        {
            const auto next = _byStart.find(from);
            if (next == _byStart.end()) return false;
            loop._edgeList.push_back(std::exchange(_edges[next->second], nullptr));
            _byStart.erase(next);
            from = loop._edgeList.back()->_op2.get();
        }
        return true;
    }

private:
    EdgeCollector::EdgeList& _edges;
    std::multimap<const CollectedPoint*, std::size_t> _byStart;
};

/// Points, edges and triangles hold each other, so they have to be parted before they can die.
void forgetMesh(EdgeCollector& collector)
{
    const auto part = [](auto& members) {
        for (const auto& member : std::exchange(members, {})) member->clear();
    };
    part(collector._edgeSet);
    part(collector._triangleSet);
    part(collector._pointSet);
    part(collector._originalPointList);
}

} // namespace

EdgeCollector::Point::Point() = default;

void EdgeCollector::Point::clear() { _triangles.clear(); }

bool EdgeCollector::Point::isBoundaryPoint() const
{
    const auto endsHere = [this](const osg::ref_ptr<Edge>& edge) {
        return edge && edge->isBoundaryEdge() && (edge->_p1 == this || edge->_p2 == this);
    };
    return _protected || std::ranges::any_of(_triangles, [&](const osg::ref_ptr<Triangle>& triangle) {
               return endsHere(triangle->_e1) || endsHere(triangle->_e2) || endsHere(triangle->_e3);
           });
}

void EdgeCollector::Edge::setOrderedPoints(Point* from, Point* to)
{
    _p1 = _op1 = from;
    _p2 = _op2 = to;
    if (dereference_check_less(to, from)) _p1.swap(_p2);
}

void EdgeCollector::Edge::addTriangle(Triangle* triangle) { _triangles.insert(triangle); }

void EdgeCollector::Edge::clear()
{
    setOrderedPoints(nullptr, nullptr);
    _triangles.clear();
}

bool EdgeCollector::Edge::operator<(const Edge& other) const { return placesOfEnds(*this) < placesOfEnds(other); }
bool EdgeCollector::Edge::operator==(const Edge& other) const { return placesOfEnds(*this) == placesOfEnds(other); }

bool EdgeCollector::Edge::isAdjacentToBoundary() const
{
    const auto isOnBoundary = [](const osg::ref_ptr<Point>& end) { return end && end->isBoundaryPoint(); };
    return isBoundaryEdge() || isOnBoundary(_p1) || isOnBoundary(_p2);
}

EdgeCollector::Triangle::Triangle() = default;

void EdgeCollector::Triangle::setOrderedPoints(Point* p1, Point* p2, Point* p3)
{
    std::array corners{p1, p2, p3};
    std::tie(_op1, _op2, _op3) = std::tie(p1, p2, p3);
    std::rotate(corners.begin(), std::ranges::min_element(corners, dereference_check_less<Point*>), corners.end());
    std::tie(_p1, _p2, _p3) = std::tie(corners[0], corners[1], corners[2]);
    if (p1 && p2 && p3) _plane.set(p1->_vertex, p2->_vertex, p3->_vertex);
}

void EdgeCollector::Triangle::clear()
{
    setOrderedPoints(nullptr, nullptr, nullptr);
    _e1 = _e2 = _e3 = nullptr;
}

bool EdgeCollector::Triangle::operator<(const Triangle& other) const
{
    return placesOfCorners(*this) < placesOfCorners(other);
}

float EdgeCollector::Triangle::distance(const osg::Vec3& point) const { return _plane.distance(point); }

bool EdgeCollector::Triangle::isBoundaryTriangle() const
{
    return std::ranges::any_of(std::array{_e1.get(), _e2.get(), _e3.get()},
                               [](const Edge* edge) { return edge && edge->isBoundaryEdge(); });
}

bool EdgeCollector::Edgeloop::isClosed()
{
    return !_edgeList.empty() && _edgeList.front()->beginConnected(*_edgeList.back());
}

osg::UIntArray* EdgeCollector::Edgeloop::toIndexArray() const
{
    auto* starts = new osg::UIntArray(static_cast<unsigned int>(_edgeList.size()));
    std::ranges::transform(_edgeList, starts->begin(), [](const auto& edge) { return edge->_op1->_index; });
    return starts;
}

EdgeCollector::~EdgeCollector() { forgetMesh(*this); }

void EdgeCollector::setGeometry(osg::Geometry* geometry)
{
    forgetMesh(*this);
    _geometry = geometry;
    mesh::Indices vertices(geometry ? mesh::countVertices(*geometry) : 0);
    if (vertices.empty()) return;
    std::iota(vertices.begin(), vertices.end(), 0);
    try
    {
        for (const osg::Vec3d& position : mesh::readPositions(*geometry, vertices))
        {
            auto* point = new Point;
            point->_index = static_cast<unsigned int>(_originalPointList.size());
            point->_vertex = position;
            _originalPointList.emplace_back(point);
        }
    }
    catch (const mesh::Refusal& refusal)
    {
        OSG_WARN << osg::geometry::describe(*geometry) << " gives no edges: " << refusal.cause << std::endl;
    }
    const mesh::Indices corners = mesh::listTriangles(*geometry, _originalPointList.size());
    for (std::size_t i = 0; i < corners.size(); i += 3) addTriangle(corners[i], corners[i + 1], corners[i + 2]);
}

EdgeCollector::Triangle* EdgeCollector::addTriangle(unsigned int p1, unsigned int p2, unsigned int p3)
{
    const PointList& points = _originalPointList;
    if (std::max({p1, p2, p3}) >= points.size()) return nullptr;
    return addTriangle(points[p1].get(), points[p2].get(), points[p3].get());
}

EdgeCollector::Triangle* EdgeCollector::addTriangle(Point* p1, Point* p2, Point* p3)
{
    if (!p1 || !p2 || !p3) return nullptr;
    if (p1->_vertex == p2->_vertex || p2->_vertex == p3->_vertex || p3->_vertex == p1->_vertex) return nullptr;

    Triangle* added = _triangleSet.emplace(new Triangle).first->get();
    const std::array corners{addPoint(added, p1), addPoint(added, p2), addPoint(added, p3)};
    added->setOrderedPoints(corners[0], corners[1], corners[2]);
    int from = 0;
    for (osg::ref_ptr<Edge>* side : {&added->_e1, &added->_e2, &added->_e3})
    {
        *side = addEdge(added, corners[from], corners[(from + 1) % 3]);
        ++from;
    }
    return added;
}

EdgeCollector::Edge* EdgeCollector::addEdge(Triangle* triangle, Point* p1, Point* p2)
{
    const osg::ref_ptr<Edge> candidate = new Edge;
    candidate->setOrderedPoints(p1, p2);
    Edge* kept = _edgeSet.insert(candidate).first->get();
    if (triangle) kept->addTriangle(triangle);
    return kept;
}

EdgeCollector::Point* EdgeCollector::addPoint(Triangle* triangle, unsigned int index)
{
    return index < _originalPointList.size() ? addPoint(triangle, _originalPointList[index].get()) : nullptr;
}

EdgeCollector::Point* EdgeCollector::addPoint(Triangle* triangle, Point* point)
{
    Point* kept = point ? _pointSet.insert(point).first->get() : nullptr;
    if (kept && triangle) kept->_triangles.insert(triangle);
    return kept;
}

void EdgeCollector::getBoundaryEdgeList(EdgeList& edges)
{
    std::ranges::copy_if(_edgeSet, std::back_inserter(edges), [](const auto& edge) { return edge->isBoundaryEdge(); });
}

bool EdgeCollector::extractBoundaryEdgeloop(EdgeList& edges, Edgeloop& loop) { return EdgeChains(edges).takeOne(loop); }

bool EdgeCollector::extractBoundaryEdgeloopList(EdgeList& edges, EdgeloopList& loops)
{
    bool allClose = true;
    for (EdgeChains chains(edges); !chains.empty();)
    {
        if (chains.takeOne(*loops.emplace_back(new Edgeloop))) continue;
        loops.pop_back();
        allClose = false;
    }
    return allClose;
}

void EdgeCollector::getEdgeloopIndexList(IndexArrayList& loops)
{
    EdgeList boundary;
    EdgeloopList closed;
    getBoundaryEdgeList(boundary);
    if (!extractBoundaryEdgeloopList(boundary, closed) && _geometry)
        OSG_WARN << osg::geometry::describe(*_geometry) << " has a boundary that does not close: its triangles do not "
                 << "all wind the same way" << std::endl;
    for (const osg::ref_ptr<Edgeloop>& loop : closed) loops.emplace_back(loop->toIndexArray());
}

} // namespace osgUtil
