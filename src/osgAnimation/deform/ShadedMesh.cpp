#include "ShadedMesh.h"

#include "osg/legacy/RasterPasses.h"

#include <algorithm>

namespace osgAnimation
{
namespace
{
osg::ref_ptr<osg::StateSet> stateSetWith(std::initializer_list<ShaderStage::Kind> kinds)
{
    osg::ref_ptr<osg::StateSet> stateset = new osg::StateSet;
    for (const ShaderStage::Kind kind : kinds) stateset->setAttribute(&ShaderStage::modeOf(kind));
    return stateset;
}

/// Where the rasteriser lacks wide lines or polygon modes, edges get vertices of their own, which are renumbered and
/// need their neighbours' final places.
bool isDrawnFromCopies(osg::State& state, const osg::Geometry& mesh)
{
    osg::legacy::PrimitiveModes modes = 0;
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : mesh.getPrimitiveSetList())
        if (set) modes |= osg::legacy::modeBit(set->getMode());
    return osg::legacy::needsPasses(state, modes);
}
} // namespace

void ShadedMesh::show(DeformedGeometry& mesh, MorphStage* morph, SkinStage* skin, bool usesModes)
{
    if (!mesh._shaded) mesh._shaded = new ShadedMesh;
    ShadedMesh& shaded = *mesh._shaded;
    shaded._morph = morph;
    shaded._skin = skin;
    shaded._usesModes = usesModes;
    shaded._isPosedCurrent = false;
    shaded.followEdits(mesh);
}

void ShadedMesh::followEdits(const osg::Geometry& rest)
{
    if (_posed && _dirtyCountOfRest == rest.getDirtyCount() &&
        pointsOf(_posed->getVertexArray()).size() == pointsOf(rest.getVertexArray()).size())
        return;
    _dirtyCountOfRest = rest.getDirtyCount();
    _posed = new osg::Geometry;
    _posed->setName(rest.getName());
    _posed->setUseVertexBufferObjects(true);
    shareMesh(rest, *_posed);
    ownPosedArrays(*_posed);
}

MorphStage* ShadedMesh::morphModeOf(const osg::Geometry& mesh)
{
    const auto* deformed =
        &typeid(mesh) == &typeid(osg::Geometry) ? nullptr : dynamic_cast<const MorphGeometry*>(&mesh);
    const ShadedMesh* shaded = deformed ? deformed->_shaded.get() : nullptr;
    return shaded && shaded->_usesModes ? shaded->_morph.get() : nullptr;
}

const osg::Geometry& ShadedMesh::withMorphModeDone(const osg::Geometry& mesh)
{
    return morphModeOf(mesh) ? static_cast<const DeformedGeometry&>(mesh).getPosedGeometry() : mesh;
}

const osg::StateSet* ShadedMesh::modes() const
{
    // Shared, so that meshes with the same state are sorted together.
    static const osg::ref_ptr<osg::StateSet> morphing = stateSetWith({ShaderStage::Morphing}),
                                             skinning = stateSetWith({ShaderStage::Skinning}),
                                             both = stateSetWith({ShaderStage::Morphing, ShaderStage::Skinning});
    if (!_usesModes) return nullptr;
    return (_morph && _skin ? both : _morph ? morphing : skinning).get();
}

const osg::Geometry& ShadedMesh::posed(const osg::Geometry& rest) const
{
    const std::lock_guard lock(_mutex);
    if (std::exchange(_isPosedCurrent, true)) return *_posed;

    const auto refill = [](ConstPoints from, Points to) {
        const std::size_t count = std::min(from.size(), to.size());
        std::copy_n(from.begin(), count, to.begin());
    };
    const Points positions = pointsOf(_posed->getVertexArray());
    const Points normals = pointsOf(_posed->getNormalArray()).first(vertexNormalsOf(*_posed).size());
    refill(pointsOf(rest.getVertexArray()), positions);
    refill(vertexNormalsOf(rest), normals);
    forEachStage([&](const ShaderStage& stage) { stage.deform(positions, normals); });
    dirtyPosedArrays(*_posed);
    return *_posed;
}

void ShadedMesh::draw(osg::RenderInfo& renderInfo, const osg::Geometry& rest) const
{
    if (!_usesModes) return rest.osg::Geometry::drawImplementation(renderInfo);

    osg::State& state = *renderInfo.getState();
    bool modesWork = !isDrawnFromCopies(state, rest);
    forEachStage([&](const ShaderStage& stage) { modesWork &= stage.worksIn(state); });
    forEachStage([&](const ShaderStage& stage) { stage.bind(state, !modesWork); });
    (modesWork ? rest : posed(rest)).osg::Geometry::drawImplementation(renderInfo);
}

void ShadedMesh::releaseGLObjects(osg::State* state) const
{
    _posed->releaseGLObjects(state);
    forEachStage([&](const ShaderStage& stage) { stage.releaseGLObjects(state); });
}

void ShadedMesh::resizeGLObjectBuffers(unsigned maxSize)
{
    _posed->resizeGLObjectBuffers(maxSize);
    forEachStage([&](ShaderStage& stage) { stage.resizeGLObjectBuffers(maxSize); });
}
} // namespace osgAnimation
