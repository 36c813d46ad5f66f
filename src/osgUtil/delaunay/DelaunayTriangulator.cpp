#include <osgUtil/DelaunayTriangulator>

#include "Lines.h"

#include <osg/Notify>

#include <algorithm>
#include <cmath>

namespace osgUtil
{
namespace delaunay
{
namespace
{

/// All the points, sorted, with one at each place. Throws a Refusal.
std::vector<osg::Vec3> gatherPoints(const osg::Vec3Array* given, const DelaunayTriangulator::linelist& constraints)
{
    if (!given) throw mesh::Refusal{"there is no point array"};
    std::vector<osg::Vec3> points(given->begin(), given->end());
    for (const osg::ref_ptr<DelaunayConstraint>& constraint : constraints)
    {
        const std::span<const osg::Vec3> vertices = verticesOf(*constraint);
        if (const osg::Array* array = constraint->getVertexArray(); array && array->getNumElements() != vertices.size())
            throw mesh::Refusal{std::string("a constraint has a ") + array->className() + ", not a Vec3Array"};
        points.insert(points.end(), vertices.begin(), vertices.end());
    }
    for (std::size_t i = 0; i < points.size(); ++i)
        if (!std::isfinite(points[i].x()) || !std::isfinite(points[i].y()))
            throw mesh::Refusal{(i < given->size() ? "point " + std::to_string(i) : "a constraint's vertex") +
                                " is not finite"};

    std::stable_sort(points.begin(), points.end(), isBefore);
    points.erase(std::unique(points.begin(), points.end(), isAtSamePlace), points.end());
    return points;
}

std::vector<Segment> gatherSegments(std::span<const osg::Vec3> points,
                                    const DelaunayTriangulator::linelist& constraints)
{
    std::vector<Segment> segments;
    for (const osg::ref_ptr<DelaunayConstraint>& constraint : constraints)
    {
        const auto number = [&, vertices = verticesOf(*constraint)](Index vertex) {
            return Index(std::lower_bound(points.begin(), points.end(), vertices[vertex], isBefore) - points.begin());
        };
        for (const auto& [from, to] : segmentsOf(*constraint)) segments.push_back({number(from), number(to)});
    }
    return segments;
}

mesh::Indices triangulateWith(std::span<const osg::Vec3> points, std::span<const Segment> segments)
{
    PlaneGraph graph = triangulate(points);
    if (const std::vector<Segment> refused = enforce(graph, segments); !refused.empty())
    {
        const osg::Vec3& start = points[refused[0][0]];
        OSG_WARN << "The triangulation lacks " << refused.size() << " constraint line(s) that cross others; the first "
                 << "starts at (" << start.x() << ", " << start.y() << "). Merge the constraints and call "
                 << "handleOverlaps." << std::endl;
    }
    mesh::Indices corners = listTriangles(graph);
    if (corners.empty()) throw mesh::Refusal{"it takes three points that are not in line"};
    return corners;
}

} // namespace
} // namespace delaunay

DelaunayTriangulator::DelaunayTriangulator() = default;

DelaunayTriangulator::DelaunayTriangulator(osg::Vec3Array* points, osg::Vec3Array* normals)
    : _points(points), _normals(normals)
{}

DelaunayTriangulator::DelaunayTriangulator(const DelaunayTriangulator& other, const osg::CopyOp& copyop)
    : osg::Referenced(other), _points(static_cast<osg::Vec3Array*>(copyop(other._points.get()))),
      _normals(static_cast<osg::Vec3Array*>(copyop(other._normals.get()))),
      _triangles(static_cast<osg::DrawElementsUInt*>(copyop(other._triangles.get()))), _constraints(other._constraints)
{}

DelaunayTriangulator::~DelaunayTriangulator() = default;

bool DelaunayTriangulator::triangulate()
{
    std::erase(_constraints, nullptr);
    try
    {
        std::vector<osg::Vec3> points = delaunay::gatherPoints(_points.get(), _constraints);
        const mesh::Indices corners = delaunay::triangulateWith(points, delaunay::gatherSegments(points, _constraints));
        _triangles = new osg::DrawElementsUInt(GL_TRIANGLES, corners.begin(), corners.end());
        _points->asVector() = std::move(points);
        _points->dirty();
    }
    catch (const mesh::Refusal& refusal)
    {
        OSG_WARN << "Cannot make a Delaunay triangulation: " << refusal.cause << std::endl;
        return false;
    }
    computeNormals();
    return true;
}

void DelaunayTriangulator::computeNormals()
{
    if (!_normals) return;
    _normals->clear();
    for (std::size_t i = 0; i + 2 < _triangles->size(); i += 3)
    {
        const auto corner = [&](int number) { return osg::Vec3d((*_points)[(*_triangles)[i + number]]); };
        osg::Vec3d normal = (corner(1) - corner(0)) ^ (corner(2) - corner(0));
        normal.normalize();
        _normals->push_back(normal);
    }
    _normals->dirty();
}

void DelaunayTriangulator::removeInternalTriangles(DelaunayConstraint* constraint)
{
    if (!constraint || !_points || !_triangles || _triangles->empty()) return;
    if (std::ranges::max(_triangles->asVector()) >= _points->size())
    {
        OSG_WARN << "Cannot remove triangles: points have gone since the triangulation was made" << std::endl;
        return;
    }
    std::vector<GLuint> outside;
    for (std::size_t i = 0; i + 2 < _triangles->size(); i += 3)
    {
        const GLuint a = (*_triangles)[i], b = (*_triangles)[i + 1], c = (*_triangles)[i + 2];
        const osg::Vec3d sum = osg::Vec3d((*_points)[a]) + osg::Vec3d((*_points)[b]) + osg::Vec3d((*_points)[c]);
        if (constraint->contains(sum / 3))
            constraint->addtriangle(int(a), int(b), int(c));
        else
            outside.insert(outside.end(), {a, b, c});
    }
    _triangles->asVector() = std::move(outside);
    _triangles->dirty();
    computeNormals();
}

int DelaunayTriangulator::getindex(const osg::Vec3& point, const osg::Vec3Array* points)
{
    for (int i = 0; points && i < std::ssize(*points); ++i)
        if (delaunay::isAtSamePlace((*points)[i], point)) return i;
    return -1;
}

} // namespace osgUtil
