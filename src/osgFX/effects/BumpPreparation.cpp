// Gives geometry what BumpMapping reads.
#include <osgFX/BumpMapping>

#include "Passes.h"
#include "osg/geometry/ArrayReading.h"
#include "osg/geometry/VertexInputs.h"

#include <osg/Geometry>
#include <osg/TriangleIndexFunctor>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>

namespace osgFX
{
namespace
{
// Where bumpFrame.glsl reads them.
constexpr unsigned frameAttributes[] = {6, 7, 15};

osg::Vec3 unitVector(osg::Vec3 vector)
{
    vector.normalize();
    return vector;
}

osg::Vec3 elementOf(const osg::Array& array, unsigned index, bool normalize = false)
{
    const osg::Vec4 value = osg::readAsVec4(array, index, normalize || array.getNormalize());
    return {value.x(), value.y(), value.z()};
}

/// Zero if the geometry has none for the vertex.
osg::Vec3 normalAt(const osg::Geometry& geometry, unsigned vertex)
{
    const osg::Array* normals = geometry.getNormalArray();
    if (!normals) return {};
    if (normals->getBinding() == osg::Array::BIND_OVERALL) return elementOf(*normals, 0, true);
    return normals->getBinding() == osg::Array::BIND_PER_VERTEX ? elementOf(*normals, vertex, true) : osg::Vec3();
}

/// Sums, at each vertex, the directions in which the texture coordinates of its triangles grow.
struct FrameSums
{
    struct Frame
    {
        osg::Vec3 alongS, alongT, normal;
    };

    void operator()(unsigned a, unsigned b, unsigned c)
    {
        if (std::max({a, b, c}) >= frames.size()) return;
        const auto step = [a](const osg::Array* array, unsigned to) {
            return elementOf(*array, to) - elementOf(*array, a);
        };
        const osg::Vec3 edge1 = step(geometry->getVertexArray(), b), edge2 = step(geometry->getVertexArray(), c);
        const osg::Vec3 span1 = step(coordinates, b), span2 = step(coordinates, c);
        const float area = span1.x() * span2.y() - span2.x() * span1.y();
        const float scale = std::isnormal(area) ? 1 / area : 0;
        const osg::Vec3 alongS = (edge1 * span2.y() - edge2 * span1.y()) * scale;
        const osg::Vec3 alongT = (edge2 * span1.x() - edge1 * span2.x()) * scale;

        for (const unsigned corner : {a, b, c})
        {
            const osg::Vec3 given = normalAt(*geometry, corner);
            const osg::Vec3 normal = unitVector(given.length2() > 0 ? given : edge1 ^ edge2);
            frames[corner].alongS += alongS - normal * (normal * alongS);
            frames[corner].alongT += alongT - normal * (normal * alongT);
            frames[corner].normal += normal;
        }
    }

    const osg::Geometry* geometry = nullptr;
    const osg::Array* coordinates = nullptr;
    std::vector<Frame> frames;
};

std::array<osg::ref_ptr<osg::Vec4Array>, 3> makeFrames(const osg::Geometry& geometry, const osg::Array& coordinates)
{
    osg::TriangleIndexFunctor<FrameSums> sums;
    sums.geometry = &geometry;
    sums.coordinates = &coordinates;
    sums.frames.resize(geometry.getVertexArray()->getNumElements());
    geometry.accept(sums);

    const osg::ref_ptr<osg::Vec4Array> tangents = new osg::Vec4Array, binormals = new osg::Vec4Array,
                                       normals = new osg::Vec4Array;
    for (const FrameSums::Frame& frame : sums.frames)
    {
        const osg::Vec3 tangent = unitVector(frame.alongS), binormal = unitVector(frame.alongT);
        const osg::Vec3 across = tangent ^ binormal;
        const float handedness = across * frame.normal < 0 ? -1.0f : 1.0f;
        tangents->push_back(osg::Vec4(tangent, handedness));
        binormals->push_back(osg::Vec4(binormal, 0));
        normals->push_back(osg::Vec4(unitVector(across.length2() > 0 ? across * handedness : frame.normal), 0));
    }
    return {tangents, binormals, normals};
}

template<class Visit> void forEachGeometry(osg::Node& root, Visit visit)
{
    struct Finder : osg::NodeVisitor
    {
        explicit Finder(Visit& action) : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), visit(action) {}
        void apply(osg::Geometry& geometry) override
        {
            const osg::NodePath& path = getNodePath();
            osg::Geode* geode = path.size() > 1 ? path[path.size() - 2]->asGeode() : nullptr;
            if (geometry.getVertexArray()) visit(geometry, geode ? geode->getBound() : geometry.getBound());
        }
        Visit& visit;
    } finder(visit);
    root.accept(finder);
}

/// Projects each vertex along the axis that its normal favours.
osg::ref_ptr<osg::Vec2Array> projectOntoBox(const osg::Geometry& geometry, float scale)
{
    osg::ref_ptr<osg::Vec2Array> coordinates = new osg::Vec2Array;
    for (unsigned i = 0; i < geometry.getVertexArray()->getNumElements(); ++i)
    {
        const osg::Vec3 p = elementOf(*geometry.getVertexArray(), i) * scale, n = normalAt(geometry, i);
        coordinates->push_back(std::abs(n.z()) > std::max(n.x(), n.y())   ? osg::Vec2(p.x(), p.y())
                               : std::abs(n.y()) > std::max(n.x(), n.z()) ? osg::Vec2(p.x(), p.z())
                                                                          : osg::Vec2(p.y(), p.z()));
    }
    return coordinates;
}

osg::ref_ptr<osg::Texture2D> loadDemoTexture(const std::string& name)
{
    const osg::ref_ptr<osg::Image> image = osgDB::findDataFile(name).empty() ? nullptr : osgDB::readRefImageFile(name);
    if (!image)
    {
        OSG_NOTICE << "The effect Bump Mapping is shown without " << name << ", which cannot be loaded." << std::endl;
        return nullptr;
    }
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, osg::Texture::REPEAT);
    texture->setMaxAnisotropy(8);
    return texture;
}
} // namespace

void BumpMapping::prepareGeometry(osg::Geometry* geometry)
{
    const auto present = [&](unsigned attribute) { return geometry->getVertexAttribArray(attribute) != nullptr; };
    if (!geometry || !geometry->getVertexArray() || std::ranges::all_of(frameAttributes, present)) return;
    const osg::Array* coordinates = geometry->getTexCoordArray(_normalUnit);
    if (!coordinates)
    {
        OSG_WARN << osg::geometry::describe(*geometry) << " gets no tangents for bump mapping: it has no texture "
                 << "coordinates on unit " << _normalUnit << '.' << std::endl;
        return;
    }

    const auto frames = makeFrames(*geometry, *coordinates);
    for (std::size_t i = 0; i < frames.size(); ++i)
        if (!present(frameAttributes[i]))
            geometry->setVertexAttribArray(frameAttributes[i], frames[i].get(), osg::Array::BIND_PER_VERTEX);
}

void BumpMapping::prepareNode(osg::Node* node)
{
    if (node) forEachGeometry(*node, [this](osg::Geometry& geometry, const auto&) { prepareGeometry(&geometry); });
}

void BumpMapping::prepareChildren()
{
    for (const osg::ref_ptr<osg::Node>& child : _children) prepareNode(child.get());
}

void BumpMapping::setUpDemo()
{
    if (!checkUnit(*this, _normalUnit) || !checkUnit(*this, _diffuseUnit)) return;
    for (const osg::ref_ptr<osg::Node>& child : _children)
        forEachGeometry(*child, [this](osg::Geometry& geometry, const osg::BoundingSphere& bound) {
            const auto coordinates = projectOntoBox(geometry, bound.radius() > 0 ? 5 / bound.radius() : 10);
            for (const int unit : {_normalUnit, _diffuseUnit})
                geometry.setTexCoordArray(unit, coordinates.get(), osg::Array::BIND_PER_VERTEX);
        });
    if (!_diffuseMap) setOverrideDiffuseTexture(loadDemoTexture("Images/whitemetal_diffuse.jpg").get());
    if (!_normalMap) setOverrideNormalMapTexture(loadDemoTexture("Images/whitemetal_normal.jpg").get());
    prepareChildren();
}
} // namespace osgFX
