#include "Faces.h"

#include <algorithm>

namespace osgShadow::core
{
bool isSamePoint(const osg::Vec3d& a, const osg::Vec3d& b)
{
    return (a - b).length2() <= 1e-24 * std::max(a.length2(), b.length2());
}

std::vector<Edge> outlineOf(std::span<const ConvexPolyhedron::Face* const> faces)
{
    std::vector<Edge> outline;
    for (const ConvexPolyhedron::Face* face : faces)
        for (std::size_t i = 0; i < face->vertices.size(); ++i)
        {
            const Edge edge{face->vertices[i], face->vertices[(i + 1) % face->vertices.size()]};
            const auto twin = std::ranges::find_if(outline, [&](const Edge& other) {
                return isSamePoint(other.from, edge.to) && isSamePoint(other.to, edge.from);
            });
            if (twin == outline.end())
                outline.push_back(edge);
            else
                outline.erase(twin);
        }
    return outline;
}

osg::Polytope volumeTowards(const ConvexPolyhedron& body, const osg::Vec4d& light)
{
    osg::Polytope volume;
    std::vector<const ConvexPolyhedron::Face*> litFaces;
    for (const ConvexPolyhedron::Face& face : body._faces)
        if (face.plane.asVec4() * light < 0)
            litFaces.push_back(&face);
        else
            volume.add(face.plane);

    for (const Edge& edge : outlineOf(litFaces))
    {
        const osg::Vec3d toLight = osg::Vec3d(light.x(), light.y(), light.z()) - edge.from * light.w();
        osg::Vec3d inwards = (edge.to - edge.from) ^ toLight;
        if (inwards.normalize() > 0) volume.add(osg::Plane(inwards, edge.from));
    }
    return volume;
}
} // namespace osgShadow::core
