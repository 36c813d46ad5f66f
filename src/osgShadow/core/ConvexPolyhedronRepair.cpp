// Tidying and checking a ConvexPolyhedron.
#include <osgShadow/ConvexPolyhedron>

#include "Faces.h"

#include <osg/Notify>

#include <algorithm>

namespace osgShadow
{
namespace
{
constexpr double roundingOfCosine = 1e-15;

const char* faultOfFace(ConvexPolyhedron::Face& face, bool mustBeConvex)
{
    if (face.vertices.size() < 3) return "has fewer than three vertices";
    for (const osg::Vec3d& vertex : face.vertices)
        if (std::abs(face.plane.distance(vertex)) > 1e-6 * (1 + vertex.length())) return "has a vertex off its plane";
    return mustBeConvex && ConvexPolyhedron::isFacePolygonConvex(face) == 0 ? "is not convex" : nullptr;
}
} // namespace

bool ConvexPolyhedron::mergeFaces(const Face& first, const Face& second, Face& result)
{
    const Face* const both[] = {&first, &second};
    std::vector<core::Edge> outline = core::outlineOf(both);
    if (outline.size() < 3 || outline.size() == first.vertices.size() + second.vertices.size()) return false;

    Face merged{first.name, first.plane, {}};
    for (auto edge = outline.begin(); edge != outline.end();)
    {
        const osg::Vec3d end = edge->to;
        merged.vertices.push_back(edge->from);
        outline.erase(edge);
        edge = std::ranges::find_if(outline, [&](const core::Edge& next) { return core::isSamePoint(next.from, end); });
    }
    if (!outline.empty()) return false;
    result = std::move(merged);
    return true;
}

void ConvexPolyhedron::mergeCoplanarFaces(const double& normalTolerance, const double& distanceTolerance)
{
    const auto coincide = [&](const osg::Plane& a, const osg::Plane& b) {
        return 1 - a.getNormal() * b.getNormal() <= normalTolerance + roundingOfCosine &&
               std::abs(a[3] - b[3]) <= distanceTolerance + 1e-12 * std::abs(a[3]);
    };
    for (auto face = _faces.begin(); face != _faces.end(); ++face)
        for (auto other = std::next(face); other != _faces.end();)
        {
            if (!coincide(face->plane, other->plane) || !mergeFaces(*face, *other, *face))
            {
                ++other;
                continue;
            }
            // The larger face may now touch one that has been passed over.
            _faces.erase(other);
            other = std::next(face);
        }
}

void ConvexPolyhedron::removeDuplicateVertices()
{
    for (Face& face : _faces)
    {
        Vertices& corners = face.vertices;
        corners.erase(std::unique(corners.begin(), corners.end(), core::isSamePoint), corners.end());
        if (corners.size() > 1 && core::isSamePoint(corners.front(), corners.back())) corners.pop_back();
    }
    _faces.remove_if([](const Face& face) { return face.vertices.size() < 3; });
}

int ConvexPolyhedron::pointsColinear(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c,
                                     const double& directionTolerance, const double& lengthTolerance)
{
    osg::Vec3d in = b - a, out = c - b;
    if (in.normalize() <= lengthTolerance || out.normalize() <= lengthTolerance) return 1;
    const double cosine = in * out;
    if (1 - std::abs(cosine) > directionTolerance + roundingOfCosine) return 0;
    return cosine > 0 ? 1 : -1;
}

int ConvexPolyhedron::isFacePolygonConvex(Face& face, bool ignoreCollinearVertices)
{
    const Vertices& corners = face.vertices;
    bool turnsLeft = false, turnsRight = false;
    for (std::size_t i = 0; i < corners.size(); ++i)
    {
        const osg::Vec3d &a = corners[i], &b = corners[(i + 1) % corners.size()],
                         &c = corners[(i + 2) % corners.size()];
        const int straight = pointsColinear(a, b, c, 1e-12);
        if (straight < 0 || (straight && !ignoreCollinearVertices)) return 0;
        if (!straight) (((b - a) ^ (c - b)) * face.plane.getNormal() > 0 ? turnsLeft : turnsRight) = true;
    }
    return int(turnsLeft) - int(turnsRight);
}

bool ConvexPolyhedron::checkCoherency(bool checkForNonConvexPolys, const char* errorPrefix)
{
    const auto refuse = [&](const std::string& fault) {
        OSG_WARN << (errorPrefix ? errorPrefix : "ConvexPolyhedron") << ": " << fault << std::endl;
        return false;
    };
    std::vector<const Face*> all;
    for (Face& face : _faces)
    {
        if (const char* fault = faultOfFace(face, checkForNonConvexPolys))
            return refuse("the face \"" + face.name + "\" " + fault);
        all.push_back(&face);
    }
    return core::outlineOf(all).empty() || refuse("an edge has no face on its other side");
}
} // namespace osgShadow
