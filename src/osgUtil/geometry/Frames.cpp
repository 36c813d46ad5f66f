#include "Frames.h"

#include <cmath>

namespace osgUtil::mesh
{
namespace
{

osg::Vec3 unitVector(osg::Vec3 vector)
{
    vector.normalize();
    return vector;
}

void addToFrames(std::span<const TexturedVertex> vertices, std::span<const Index> corners, std::span<TangentFrame> sums)
{
    const TexturedVertex &a = vertices[corners[0]], &b = vertices[corners[1]], &c = vertices[corners[2]];
    const osg::Vec3 edge1 = b.position - a.position, edge2 = c.position - a.position;
    const osg::Vec3 span1 = b.texCoord - a.texCoord, span2 = c.texCoord - a.texCoord;
    const float area = span1.x() * span2.y() - span2.x() * span1.y();
    const float scale = std::isnormal(area) ? 1 / area : 0;
    const osg::Vec3 alongS = (edge1 * span2.y() - edge2 * span1.y()) * scale;
    const osg::Vec3 alongT = (edge2 * span1.x() - edge1 * span2.x()) * scale;

    for (const Index corner : corners)
    {
        const osg::Vec3& given = vertices[corner].normal;
        const osg::Vec3 normal = unitVector(given.length2() > 0 ? given : edge1 ^ edge2);
        sums[corner].alongS += alongS - normal * (normal * alongS);
        sums[corner].alongT += alongT - normal * (normal * alongT);
        sums[corner].normal += normal;
    }
}

} // namespace

std::vector<TangentFrame> computeFrames(std::span<const TexturedVertex> vertices, std::span<const Index> triangles)
{
    std::vector<TangentFrame> frames(vertices.size());
    for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) addToFrames(vertices, triangles.subspan(i, 3), frames);
    for (TangentFrame& frame : frames)
    {
        frame.alongS.normalize();
        frame.alongT.normalize();
        const osg::Vec3 across = frame.alongS ^ frame.alongT;
        frame.handedness = across * frame.normal < 0 ? -1.0f : 1.0f;
        frame.normal = unitVector(across.length2() > 0 ? across * frame.handedness : frame.normal);
    }
    return frames;
}

} // namespace osgUtil::mesh
