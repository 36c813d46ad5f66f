#include "Geometries.h"

#include "osgPlugins/assimp/Conventions.h"

namespace osgPlugins::models
{
namespace
{
osg::ref_ptr<osg::PrimitiveSet> primitivesOf(const MeshLayout& layout)
{
    const std::vector<unsigned>& indices = layout.indices;
    unsigned next = 0;
    const auto isNext = [&](unsigned index) { return index == next++; };
    if (layout.mode == osg::PrimitiveSet::POINTS && std::ranges::all_of(indices, isNext))
        return new osg::DrawArrays(layout.mode, 0, GLsizei(indices.size()));
    if (layout.sources.size() < 0xFFFF) return new osg::DrawElementsUShort(layout.mode, indices.begin(), indices.end());
    return new osg::DrawElementsUInt(layout.mode, indices.begin(), indices.end());
}

SurfaceUse useOf(const aiMesh& mesh, const MeshLayout& layout, const Surfaces& surfaces, const Job& job)
{
    SurfaceUse use{mesh.mMaterialIndex, !layout.normals.empty(), false, false, mesh.mTextureCoords[0] != nullptr};
    if (!mesh.mColors[0]) return use;
    // White changes nothing, and would cost a material its ambient colour.
    use.hasColors = !surfaces.isFromFile(use.material);
    for (const unsigned source : layout.sources)
    {
        use.hasColors |= toOsg(mesh.mColors[0][source]) != white;
        use.hasTranslucentColors |= mesh.mColors[0][source].a < 1 && job.format == Format::Collada;
    }
    return use;
}

osg::ref_ptr<osg::Vec4Array> colorsOf(const aiMesh& mesh, const MeshLayout& layout, const Surface& surface,
                                      const Job& job)
{
    osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX);
    colors->reserve(layout.sources.size());
    for (const unsigned source : layout.sources)
    {
        osg::Vec4 color = toOsg(mesh.mColors[0][source]);
        if (job.format == Format::Gltf) color = toSrgb(color);
        if (surface.ignoresAlpha) color.a() = 1;
        colors->push_back(osg::componentMultiply(color, surface.color));
    }
    return colors;
}

/// A unit with a texture gets the set that the texture asks for, and any other unit the set of its own number.
void addTexCoords(osg::Geometry& geometry, const aiMesh& mesh, const MeshLayout& layout, const Surface& surface)
{
    std::map<unsigned, unsigned> setOfUnit = surface.uvSets;
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) setOfUnit.try_emplace(set, set);

    std::map<unsigned, osg::ref_ptr<osg::Vec2Array>> arrays;
    for (const auto& [unit, wanted] : setOfUnit)
    {
        const unsigned set = mesh.HasTextureCoords(wanted) ? wanted : 0;
        osg::ref_ptr<osg::Vec2Array>& array = arrays[set];
        if (!array)
        {
            array = new osg::Vec2Array(osg::Array::BIND_PER_VERTEX);
            array->reserve(layout.sources.size());
            for (const unsigned source : layout.sources)
                array->push_back({mesh.mTextureCoords[set][source].x, mesh.mTextureCoords[set][source].y});
        }
        geometry.setTexCoordArray(unit, array.get());
    }
}
} // namespace

osg::ref_ptr<osg::Vec3Array> placedPositions(const aiVector3D* positions, const MeshLayout& layout,
                                             const osg::Matrix& placement)
{
    osg::ref_ptr<osg::Vec3Array> placed = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    placed->reserve(layout.sources.size());
    for (const unsigned source : layout.sources) placed->push_back(osg::Vec3d(toOsg(positions[source])) * placement);
    return placed;
}

osg::ref_ptr<osg::Vec3Array> placedNormals(const std::vector<osg::Vec3>& normals, const osg::Matrix& placement)
{
    osg::ref_ptr<osg::Vec3Array> placed = new osg::Vec3Array(normals.begin(), normals.end());
    placed->setBinding(osg::Array::BIND_PER_VERTEX);
    if (osg::Matrix inverse; !placement.isIdentity() && inverse.invert(placement))
        for (osg::Vec3& normal : *placed) normal = movedNormal(normal, inverse);
    return placed;
}

osg::ref_ptr<osg::Geometry> makeGeometry(const aiMesh& mesh, const MeshLayout& layout, const osg::Matrix& placement,
                                         Surfaces& surfaces, const Job& job)
{
    const SurfaceUse use = useOf(mesh, layout, surfaces, job);
    const Surface& surface = surfaces.find(use);

    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setStateSet(surface.stateSet.get());
    geometry->setVertexArray(placedPositions(mesh.mVertices, layout, placement).get());
    if (use.hasNormals) geometry->setNormalArray(placedNormals(layout.normals, placement).get());
    if (use.hasColors)
        geometry->setColorArray(colorsOf(mesh, layout, surface, job).get());
    else if (surface.needsColorArray)
        geometry->setColorArray(new osg::Vec4Array(1, &surface.color), osg::Array::BIND_OVERALL);
    addTexCoords(*geometry, mesh, layout, surface);
    geometry->addPrimitiveSet(primitivesOf(layout).get());
    return geometry;
}
} // namespace osgPlugins::models
