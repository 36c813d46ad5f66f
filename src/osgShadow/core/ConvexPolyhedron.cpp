// Making, moving and cutting a ConvexPolyhedron.
#include <osgShadow/ConvexPolyhedron>

#include "Faces.h"
#include "ViewVolume.h"

#include <algorithm>
#include <cmath>

namespace osgShadow
{
namespace
{
using Corners = ConvexPolyhedron::Vertices;

void addOnce(Corners& corners, const osg::Vec3d& corner)
{
    if (std::ranges::none_of(corners, [&](const osg::Vec3d& other) { return core::isSamePoint(corner, other); }))
        corners.push_back(corner);
}

/// What is within rounding of the plane is on it, so that a cut through a corner leaves no sliver.
double heightAbove(const osg::Plane& plane, const osg::Vec3d& point)
{
    const double height = plane.distance(point);
    return std::abs(height) <= 1e-12 * (plane.getNormal().length() * point.length() + std::abs(plane[3])) ? 0 : height;
}

/// Clips a polygon, and adds those of the result's corners that are on the plane to the rim.
Corners clipPolygon(const Corners& polygon, const osg::Plane& plane, Corners& rim)
{
    Corners kept;
    for (std::size_t i = 0; i < polygon.size(); ++i)
    {
        osg::Vec3d from = polygon[i], to = polygon[(i + 1) % polygon.size()];
        double fromHeight = heightAbove(plane, from), toHeight = heightAbove(plane, to);
        if (fromHeight >= 0) kept.push_back(from);
        if (fromHeight == 0) addOnce(rim, from);
        if (fromHeight == 0 || toHeight == 0 || (fromHeight < 0) == (toHeight < 0)) continue;
        // Both faces of an edge work from its inner end, and so get the very same point.
        if (fromHeight < 0)
        {
            std::swap(from, to);
            std::swap(fromHeight, toHeight);
        }
        kept.push_back(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
        addOnce(rim, kept.back());
    }
    return kept;
}

void sortCounterClockwise(Corners& corners, const osg::Vec3d& normal)
{
    osg::Vec3d middle;
    for (const osg::Vec3d& corner : corners) middle += corner / double(corners.size());
    const osg::Vec3d x = corners.front() - middle, y = normal ^ x;
    std::ranges::sort(corners, {}, [&](const osg::Vec3d& p) { return std::atan2((p - middle) * y, (p - middle) * x); });
}

/// Whether the order of the corners agrees with the plane's normal.
bool runsCounterClockwise(const ConvexPolyhedron::Face& face)
{
    const Corners& corners = face.vertices;
    osg::Vec3d area;
    for (std::size_t i = 2; i < corners.size(); ++i) area += (corners[i - 1] - corners[0]) ^ (corners[i] - corners[0]);
    return area * face.plane.getNormal() >= 0;
}

void moveFace(ConvexPolyhedron::Face& face, const osg::Vec3d& offset)
{
    face.plane = osg::Plane(face.plane.getNormal(), face.plane[3] - face.plane.getNormal() * offset);
    for (osg::Vec3d& corner : face.vertices) corner += offset;
}

const osg::Matrix identityMatrix;
} // namespace

const osg::Matrix& ConvexPolyhedron::defaultMatrix = identityMatrix;

ConvexPolyhedron::ConvexPolyhedron(const osg::Matrix& matrix, const osg::Matrix& inverse, const osg::BoundingBox& box)
{
    setToBoundingBox(box);
    transform(matrix, inverse);
}

ConvexPolyhedron::Face& ConvexPolyhedron::createFace() { return _faces.emplace_back(); }

void ConvexPolyhedron::setToUnitFrustum(bool withNear, bool withFar)
{
    setToBoundingBox({-1, -1, -1, 1, 1, 1});
    _faces.remove_if(
        [&](const Face& face) { return (face.name == "near" && !withNear) || (face.name == "far" && !withFar); });
}

void ConvexPolyhedron::setToBoundingBox(const osg::BoundingBox& box)
{
    clear();
    if (!box.valid()) return;
    constexpr const char* names[] = {"left", "right", "bottom", "top", "near", "far"};
    for (int side = 0; side < 6; ++side)
    {
        const int axis = side / 2;
        const bool isHigh = side % 2;
        const unsigned first = isHigh << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
        osg::Vec3d inwards;
        inwards[axis] = isHigh ? -1 : 1;
        Face& face = createFace();
        face.name = names[side];
        face.vertices = {box.corner(first), box.corner(first | u), box.corner(first | u | v), box.corner(first | v)};
        face.plane = osg::Plane(inwards, face.vertices.front());
        if (isHigh) std::ranges::reverse(face.vertices);
    }
}

void ConvexPolyhedron::transform(const osg::Matrix& matrix, const osg::Matrix& inverse)
{
    for (Face& face : _faces)
    {
        face.plane.transformProvidingInverse(inverse);
        for (osg::Vec3d& corner : face.vertices) corner = corner * matrix;
        // A projection mirrors, as a negative scale does.
        if (!runsCounterClockwise(face)) std::ranges::reverse(face.vertices);
    }
}

void ConvexPolyhedron::transformClip(const osg::Matrix& matrix, const osg::Matrix& inverse)
{
    if (matrix(0, 3) != 0 || matrix(1, 3) != 0 || matrix(2, 3) != 0) core::cutToView(*this, matrix);
    transform(matrix, inverse);
}

void ConvexPolyhedron::translate(const osg::Vec3d& offset)
{
    for (Face& face : _faces) moveFace(face, offset);
}

void ConvexPolyhedron::extrude(const osg::Vec3d& offset)
{
    std::vector<Face*> leading;
    for (Face& face : _faces)
        if (face.plane.getNormal() * offset < 0) leading.push_back(&face);
    const std::vector<const Face*> view(leading.begin(), leading.end());

    for (const core::Edge& edge : core::outlineOf(view))
    {
        osg::Vec3d inwards = (edge.to - edge.from) ^ offset;
        if (inwards.normalize() == 0) continue;
        _faces.push_back(
            {"extruded", {inwards, edge.from}, {edge.from, edge.to, edge.to + offset, edge.from + offset}});
    }
    for (Face* face : leading) moveFace(*face, offset);
}

void ConvexPolyhedron::cut(const osg::Plane& plane, const std::string& name)
{
    bool anyInside = false, anyOutside = false;
    for (const Face& face : _faces)
        for (const osg::Vec3d& corner : face.vertices)
        {
            anyInside |= heightAbove(plane, corner) > 0;
            anyOutside |= heightAbove(plane, corner) < 0;
        }
    if (!anyOutside) return;
    if (!anyInside) return clear();

    Corners rim;
    for (Face& face : _faces) face.vertices = clipPolygon(face.vertices, plane, rim);
    _faces.remove_if([](const Face& face) { return face.vertices.size() < 3; });
    if (rim.size() < 3) return;
    sortCounterClockwise(rim, plane.getNormal());
    _faces.push_back({name, plane, std::move(rim)});
}

void ConvexPolyhedron::cut(const osg::Polytope& polytope)
{
    for (const osg::Plane& plane : polytope.getPlaneList()) cut(plane);
}

void ConvexPolyhedron::cut(const ConvexPolyhedron& other)
{
    if (&other == this) return;
    for (const Face& face : other._faces) cut(face.plane, face.name);
}

void ConvexPolyhedron::getPolytope(osg::Polytope& polytope) const
{
    for (const Face& face : _faces) polytope.add(face.plane);
}

void ConvexPolyhedron::getPoints(Vertices& vertices) const
{
    Corners corners;
    for (const Face& face : _faces)
        for (const osg::Vec3d& corner : face.vertices) addOnce(corners, corner);
    vertices.insert(vertices.end(), corners.begin(), corners.end());
}

osg::BoundingBox ConvexPolyhedron::computeBoundingBox(const osg::Matrix& matrix) const
{
    ConvexPolyhedron transformed = *this;
    if (!matrix.isIdentity()) transformed.transformClip(matrix, osg::Matrix::inverse(matrix));
    osg::BoundingBox box;
    for (const Face& face : transformed._faces)
        for (const osg::Vec3d& corner : face.vertices) box.expandBy(corner);
    return box;
}
} // namespace osgShadow
