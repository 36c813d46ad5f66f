// Gives geometry what BumpMapping reads.
#include <osgFX/BumpMapping>

#include "Passes.h"
#include "osg/geometry/ArrayReading.h"

#include <osg/Geometry>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <osgUtil/TangentSpaceGenerator>

#include <array>

namespace osgFX
{
namespace
{
// Where bumpFrame.glsl reads them.
constexpr unsigned frameAttributes[] = {6, 7, 15};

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
    const osg::ref_ptr<osgUtil::TangentSpaceGenerator> generator = new osgUtil::TangentSpaceGenerator;
    generator->generate(geometry, _normalUnit);

    const std::array frames{generator->getTangentArray(), generator->getBinormalArray(), generator->getNormalArray()};
    for (std::size_t i = 0; i < frames.size(); ++i)
        if (!present(frameAttributes[i]) && !frames[i]->empty())
            geometry->setVertexAttribArray(frameAttributes[i], frames[i], osg::Array::BIND_PER_VERTEX);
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
