#include "MeshArrays.h"

#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

namespace osgAnimation
{
namespace
{
bool holdsPoints(const osg::Array* array) { return array && array->getType() == osg::Array::Vec3ArrayType; }
} // namespace

Points pointsOf(osg::Array* array)
{
    return holdsPoints(array) ? Points(static_cast<osg::Vec3Array*>(array)->asVector()) : Points();
}

ConstPoints pointsOf(const osg::Array* array) { return pointsOf(const_cast<osg::Array*>(array)); }

ConstPoints vertexNormalsOf(const osg::Geometry& mesh)
{
    const ConstPoints normals = pointsOf(mesh.getNormalArray());
    const std::size_t count = pointsOf(mesh.getVertexArray()).size();
    const bool arePerVertex = osg::getBinding(mesh.getNormalArray()) == osg::Array::BIND_PER_VERTEX;
    return arePerVertex && normals.size() >= count ? normals.first(count) : ConstPoints();
}

osg::ref_ptr<osg::Vec3Array> copyOfPoints(const osg::Array* array)
{
    return holdsPoints(array) ? new osg::Vec3Array(*static_cast<const osg::Vec3Array*>(array)) : nullptr;
}

void shareMesh(const osg::Geometry& from, osg::Geometry& mesh)
{
    auto& other = const_cast<osg::Geometry&>(from);
    if (other.getVertexArray()) mesh.setVertexArray(other.getVertexArray());
    if (other.getNormalArray()) mesh.setNormalArray(other.getNormalArray());
    if (other.getColorArray()) mesh.setColorArray(other.getColorArray());
    if (other.getSecondaryColorArray()) mesh.setSecondaryColorArray(other.getSecondaryColorArray());
    if (other.getFogCoordArray()) mesh.setFogCoordArray(other.getFogCoordArray());
    for (unsigned unit = 0; unit < other.getNumTexCoordArrays(); ++unit)
        if (osg::Array* array = other.getTexCoordArray(unit)) mesh.setTexCoordArray(unit, array);
    for (unsigned index = 0; index < other.getNumVertexAttribArrays(); ++index)
        if (osg::Array* array = other.getVertexAttribArray(index)) mesh.setVertexAttribArray(index, array);
    mesh.setPrimitiveSetList(from.getPrimitiveSetList());
}

void ownPosedArrays(osg::Geometry& mesh)
{
    const osg::ref_ptr<osg::VertexBufferObject> buffer = new osg::VertexBufferObject;
    buffer->setUsage(GL_DYNAMIC_DRAW);
    const auto copy = [&](const osg::Array* array) {
        osg::ref_ptr<osg::Vec3Array> points = copyOfPoints(array);
        points->setDataVariance(osg::Object::DYNAMIC);
        points->setBufferObject(buffer.get());
        return points;
    };
    if (holdsPoints(mesh.getVertexArray())) mesh.setVertexArray(copy(mesh.getVertexArray()).get());
    if (!vertexNormalsOf(mesh).empty()) mesh.setNormalArray(copy(mesh.getNormalArray()).get());
}

void dirtyPosedArrays(osg::Geometry& mesh)
{
    if (mesh.getVertexArray()) mesh.getVertexArray()->dirty();
    if (!vertexNormalsOf(mesh).empty()) mesh.getNormalArray()->dirty();
    // Without buffer objects, a geometry promises this call instead.
    if (!mesh.getUseVertexBufferObjects()) mesh.dirtyGLObjects();
}

osg::BoundingBox boxAround(ConstPoints points)
{
    osg::BoundingBox box;
    for (const osg::Vec3& point : points) box.expandBy(point);
    return box;
}

bool refusePose(const osg::Geometry& mesh, const std::string& cause)
{
    osg::warnOnce(osg::nodes::describe(mesh) + " is not posed, because " + cause + '.');
    return false;
}
} // namespace osgAnimation
