#include "Morphing.h"

#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osgAnimation
{
namespace
{
void addChange(MorphGeometry::Method method, ConstPoints rest, ConstPoints target, float weight, Points sum)
{
    if (target.size() < sum.size()) return;
    if (method == MorphGeometry::RELATIVE)
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += target[i] * weight;
    else
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += (target[i] - rest[i]) * weight;
}
} // namespace

bool prepareMorph(MorphGeometry& morph)
{
    if (pointsOf(morph.getVertexSource()).empty()) morph.setVertexSource(copyOfPoints(morph.getVertexArray()).get());
    if (pointsOf(morph.getNormalSource()).empty()) morph.setNormalSource(copyOfPoints(morph.getNormalArray()).get());
    const std::size_t count = pointsOf(morph.getVertexSource()).size();
    if (count == 0) return refusePose(morph, "it has no Vec3Array of vertices");

    // The sources only stand in until the next line has made copies.
    if (pointsOf(morph.getVertexArray()).size() != count) morph.setVertexArray(morph.getVertexSource());
    const bool lacksNormals = !morph.getNormalArray() || (vertexNormalsOf(morph).empty() && count > 1 &&
                                                          morph.getNormalBinding() == morph.BIND_PER_VERTEX);
    if (lacksNormals && pointsOf(morph.getNormalSource()).size() >= count)
        morph.setNormalArray(morph.getNormalSource(), osg::Array::BIND_PER_VERTEX);
    ownPosedArrays(morph);

    morph.setDataVariance(osg::Object::DYNAMIC);
    morph.dirty();
    return true;
}

bool isMorphPrepared(const MorphGeometry& morph)
{
    const ConstPoints rest = pointsOf(morph.getVertexSource()), posed = pointsOf(morph.getVertexArray());
    const ConstPoints restNormals = restNormalsOf(morph);
    return !rest.empty() && rest.size() == posed.size() && rest.data() != posed.data() &&
           (restNormals.empty() || restNormals.data() != vertexNormalsOf(morph).data());
}

ConstPoints restNormalsOf(const MorphGeometry& morph)
{
    const ConstPoints rest = pointsOf(morph.getNormalSource());
    const std::size_t count = vertexNormalsOf(morph).size();
    return morph.getMorphNormals() && rest.size() >= count ? rest.first(count) : ConstPoints();
}

void returnToRest(MorphGeometry& morph)
{
    std::ranges::copy(pointsOf(morph.getVertexSource()), pointsOf(morph.getVertexArray()).begin());
    const ConstPoints normals = pointsOf(morph.getNormalSource());
    std::copy_n(normals.begin(), std::min(normals.size(), vertexNormalsOf(morph).size()),
                pointsOf(morph.getNormalArray()).begin());
}

void addTargetChange(const MorphGeometry& morph, std::size_t target, float weight, Points positions, Points normals)
{
    const osg::Geometry* shape = morph.getMorphTargetList()[target].getGeometry();
    const ConstPoints vertices = shape ? pointsOf(shape->getVertexArray()) : ConstPoints();
    if (!shape || vertices.size() < positions.size())
        return osg::warnOnce(osg::nodes::describe(morph) + " ignores its target " + std::to_string(target) +
                             ", which has no Vec3Array of " + std::to_string(positions.size()) + " vertices.");
    addChange(morph.getMethod(), pointsOf(morph.getVertexSource()), vertices, weight, positions);
    addChange(morph.getMethod(), restNormalsOf(morph), pointsOf(shape->getNormalArray()), weight, normals);
}
} // namespace osgAnimation
