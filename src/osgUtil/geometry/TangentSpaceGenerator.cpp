#include <osgUtil/TangentSpaceGenerator>

#include "Frames.h"
#include "Triangles.h"
#include "osg/geometry/ArrayReading.h"
#include "osg/geometry/VertexInputs.h"

namespace osgUtil
{
namespace
{

std::vector<mesh::TexturedVertex> readTexturedVertices(const osg::Geometry& geometry, const osg::Array& texCoords)
{
    const auto read = [](const osg::Array& array, unsigned int index, bool isUnit = false) {
        const osg::Vec4 value = osg::readAsVec4(array, index, isUnit || array.getNormalize());
        return osg::Vec3(value.x(), value.y(), value.z());
    };
    const osg::Array* normals = geometry.getNormalArray();
    const osg::Array::Binding binding = normals ? normals->getBinding() : osg::Array::BIND_OFF;
    const bool hasOneNormal = binding == osg::Array::BIND_OVERALL;

    std::vector<mesh::TexturedVertex> vertices(geometry.getVertexArray()->getNumElements());
    for (unsigned int i = 0; i < vertices.size(); ++i)
    {
        vertices[i] = {read(*geometry.getVertexArray(), i), {}, read(texCoords, i)};
        if (hasOneNormal || binding == osg::Array::BIND_PER_VERTEX)
            vertices[i].normal = read(*normals, hasOneNormal ? 0 : i, true);
    }
    return vertices;
}

} // namespace

TangentSpaceGenerator::TangentSpaceGenerator() : T_(new osg::Vec4Array), B_(new osg::Vec4Array), N_(new osg::Vec4Array)
{}

TangentSpaceGenerator::TangentSpaceGenerator(const TangentSpaceGenerator& other, const osg::CopyOp& copyop)
    : osg::Referenced(other), T_(static_cast<osg::Vec4Array*>(copyop(other.T_.get()))),
      B_(static_cast<osg::Vec4Array*>(copyop(other.B_.get()))), N_(static_cast<osg::Vec4Array*>(copyop(other.N_.get())))
{}

TangentSpaceGenerator::~TangentSpaceGenerator() = default;

void TangentSpaceGenerator::generate(osg::Geometry* geometry, int textureUnit)
{
    for (osg::ref_ptr<osg::Vec4Array>* array : {&T_, &B_, &N_})
    {
        if (!*array) *array = new osg::Vec4Array;
        (*array)->clear();
        (*array)->setBinding(osg::Array::BIND_PER_VERTEX);
        (*array)->dirty();
    }
    if (!geometry || !geometry->getVertexArray()) return;
    const osg::Array* texCoords = geometry->getTexCoordArray(textureUnit);
    if (!texCoords)
    {
        OSG_WARN << osg::geometry::describe(*geometry) << " gets no tangents for bump mapping: it has no texture "
                 << "coordinates on unit " << textureUnit << '.' << std::endl;
        return;
    }

    const std::vector<mesh::TexturedVertex> vertices = readTexturedVertices(*geometry, *texCoords);
    for (const mesh::TangentFrame& frame :
         mesh::computeFrames(vertices, mesh::listTriangles(*geometry, vertices.size())))
    {
        T_->push_back({frame.alongS, frame.handedness});
        B_->push_back({frame.alongT, 0});
        N_->push_back({frame.normal, 0});
    }
}

} // namespace osgUtil
