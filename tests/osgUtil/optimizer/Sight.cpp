#include "Sight.h"

#include <osg/Billboard>
#include <osg/Geometry>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>
#include <osg/TexMat>
#include <osg/Texture2D>
#include <osg/Transform>
#include <osg/TriangleLinePointIndexFunctor>

namespace optimizerTest
{
namespace
{

using IndexLists = std::vector<std::vector<unsigned>>;

struct PrimitiveLister
{
    template<class... Indices> void operator()(Indices... indices) { lists.push_back({indices...}); }
    IndexLists lists;
};

IndexLists primitivesOf(const osg::PrimitiveSet& set)
{
    osg::TriangleLinePointIndexFunctor<PrimitiveLister> lister;
    if (set.getMode() != GL_POLYGON) return set.accept(lister), lister.lists;
    IndexLists whole(1);
    for (unsigned i = 0; i < set.getNumIndices(); ++i) whole[0].push_back(set.index(i));
    return whole;
}

osg::Vec3d firstThreeAt(const osg::Array& array, unsigned index)
{
    const void* element = array.getDataPointer(index);
    if (!element) throw std::out_of_range("an index is beyond its array");
    osg::Vec3d value;
    for (int i = 0; i < std::min(3, array.getDataSize()); ++i)
    {
        if (array.getDataType() == GL_DOUBLE) value[i] = static_cast<const double*>(element)[i];
        if (array.getDataType() == GL_FLOAT) value[i] = static_cast<const float*>(element)[i];
        if (array.getElementSize() == unsigned(array.getDataSize())) value[i] = static_cast<const GLubyte*>(element)[i];
    }
    return value;
}

/// The sum of its channels, so that it can be part of a name.
int texelAt(const osg::StateSet& state, osg::Vec3d coordinates)
{
    const auto* texture = state.getTextureAttribute(0, osg::StateAttribute::TEXTURE);
    if (!texture) return -1;
    if (const auto* texMat = state.getTextureAttribute(0, osg::StateAttribute::TEXMAT))
        coordinates = coordinates * static_cast<const osg::TexMat*>(texMat)->getMatrix();
    const osg::Vec4 texel = texture->asTexture()->getImage(0)->getColor(osg::Vec3(coordinates));
    return int(std::lround(255 * (texel.r() + texel.g() + texel.b())));
}

} // namespace

struct Sight::Path
{
    osg::Matrix toWorld;
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
};

Sight::Sight(const osg::Node& scene, const osg::Vec3d& eye, unsigned mask) : _eye(eye), _mask(mask)
{
    enter(scene, {});
}

void Sight::enter(const osg::Node& node, Path path)
{
    if (!(node.getNodeMask() & _mask)) return;
    const auto* table = dynamic_cast<const osg::StateSetSwitchNode*>(&node);
    if (const osg::StateSet* own = table ? table->selectStateSet(_mask) : node.getStateSet())
    {
        path.state = new osg::StateSet(*path.state);
        path.state->merge(*own);
    }
    if (node.asTransform()) node.asTransform()->computeLocalToWorldMatrix(path.toWorld, nullptr);
    if (node.getUpdateCallback()) addFrame("callback " + node.getUpdateCallback()->getName(), path.toWorld);
    if (const auto* source = dynamic_cast<const osg::LightSource*>(&node))
    {
        const osg::Vec4 at = source->getLight()->getPosition();
        add("light", {osg::Vec3d(at.x(), at.y(), at.z()) * path.toWorld});
    }
    if (const auto* paged = dynamic_cast<const osg::PagedLOD*>(&node))
        addFrame(paged->getFileName(paged->getNumChildren()), path.toWorld);
    if (const auto* proxy = dynamic_cast<const osg::ProxyNode*>(&node))
        for (unsigned i = proxy->getNumChildren(); i < proxy->getNumFileNames(); ++i)
            addFrame(proxy->getFileName(i), path.toWorld);
    if (node.asGeometry()) addGeometry(*node.asGeometry(), path);
    if (node.asGroup()) enterChildren(*node.asGroup(), path);
}

void Sight::enterChildren(const osg::Group& group, const Path& path)
{
    const auto* lod = dynamic_cast<const osg::LOD*>(&group);
    const auto* billboard = dynamic_cast<const osg::Billboard*>(&group);
    const osg::Vec3d localEye = lod || billboard ? _eye * osg::Matrix::inverse(path.toWorld) : osg::Vec3d();
    const double distance = lod ? (localEye - lod->getCenter()).length() : 0;
    for (unsigned i = 0; i < group.getNumChildren(); ++i)
    {
        if (group.asSwitch() && !group.asSwitch()->getValue(i)) continue;
        if (lod && (distance < lod->getMinRange(i) || distance >= lod->getMaxRange(i))) continue;
        Path below = path;
        if (billboard) billboard->computeMatrix(below.toWorld, localEye, billboard->getPosition(i));
        enter(*group.getChild(i), below);
    }
}

void Sight::addGeometry(const osg::Geometry& geometry, const Path& path)
{
    const osg::Matrix toLocal = osg::Matrix::inverse(path.toWorld);
    const auto* material = static_cast<const osg::Material*>(path.state->getAttribute(osg::StateAttribute::MATERIAL));
    for (const auto& set : geometry.getPrimitiveSetList())
        for (const std::vector<unsigned>& indices : primitivesOf(*set))
        {
            std::vector<osg::Vec3d> corners;
            corners.reserve(indices.size());
            for (const unsigned i : indices)
                corners.push_back(firstThreeAt(*geometry.getVertexArray(), i) * path.toWorld);

            const auto last = [&](const osg::Array* array) { return firstThreeAt(*array, indices.back()); };
            osg::Vec3d normal = osg::Matrix::transform3x3(toLocal, last(geometry.getNormalArray()));
            normal.normalize();
            const osg::Vec3d color = last(geometry.getColorArray());
            const int shininess = material ? int(material->getShininess(osg::Material::FRONT)) : -1;
            add("colour " + std::to_string(int(color.x())) + ' ' + std::to_string(int(color.y())) + ", texel " +
                    std::to_string(texelAt(*path.state, last(geometry.getTexCoordArray(0)))) + ", material " +
                    std::to_string(shininess),
                corners, normal);
        }
}

void Sight::addFrame(const std::string& look, const osg::Matrix& toWorld)
{
    add(look, {osg::Vec3d(1, 0, 0) * toWorld, osg::Vec3d(0, 2, 0) * toWorld, osg::Vec3d(0, 0, 3) * toWorld});
}

void Sight::add(const std::string& look, const std::vector<osg::Vec3d>& corners, const osg::Vec3d& normal)
{
    const auto fanTriangle = [&](std::size_t i) { return (corners[i - 1] - corners[0]) ^ (corners[i] - corners[0]); };
    osg::Vec3d direction = corners.size() == 2 ? corners[1] - corners[0] : osg::Vec3d();
    for (std::size_t i = 2; i < corners.size(); ++i) direction += fanTriangle(i);
    const double size = corners.size() == 1 ? 1 : direction.length();
    if (size < 1e-9) return;

    Sum& sum = _sums[look + ", corners " + std::to_string(std::min<std::size_t>(corners.size(), 3))];
    sum.size += size;
    sum.direction += direction;
    sum.normal += normal * size;
    if (corners.size() < 3) sum.position += (corners.front() + corners.back()) * size / 2;
    // The triangles of a concave outline's fan that face backwards cancel what the others cover in excess.
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum.position += (corners[0] + corners[i - 1] + corners[i]) * (fanTriangle(i) * direction / size / 3);
}

testing::AssertionResult Sight::matches(const Sight& other) const
{
    if (_sums.size() != other._sums.size())
        return testing::AssertionFailure() << _sums.size() << " looks against " << other._sums.size();
    for (const auto& [look, mine] : _sums)
    {
        const auto found = other._sums.find(look);
        if (found == other._sums.end()) return testing::AssertionFailure() << look << " is missing";
        const Sum& theirs = found->second;
        const double error = std::abs(mine.size - theirs.size) + (mine.direction - theirs.direction).length() +
                             (mine.position - theirs.position).length() + (mine.normal - theirs.normal).length();
        if (!(error <= 1e-3 * mine.size)) return testing::AssertionFailure() << look << " is off by " << error;
    }
    return testing::AssertionSuccess();
}

} // namespace optimizerTest
