#include <osgTerrain/GeometryTechnique>

#include "LayerTextures.h"
#include "TileGeometry.h"
#include "osgTerrain/tiles/Neighbourhood.h"

#include <osg/KdTree>
#include <osgDB/Registry>
#include <osgTerrain/Terrain>

#include <mutex>

namespace osgTerrain
{
namespace
{
template<class T> void keepInUniform(osg::ref_ptr<osg::Uniform>& uniform, const char* name, const T& value)
{
    if (uniform)
        uniform->set(value);
    else
        uniform = new osg::Uniform(name, value);
}

void addKdTree(osg::Node& subgraph)
{
    osgDB::Registry& registry = *osgDB::Registry::instance();
    if (registry.getBuildKdTreesHint() != osgDB::Options::BUILD_KDTREES || !registry.getKdTreeBuilder()) return;
    const osg::ref_ptr<osg::KdTreeBuilder> builder = registry.getKdTreeBuilder()->clone();
    subgraph.accept(*builder);
}

/// Has the neighbours mend the edges that they share with a tile that is new to them or whose heights have changed.
void outdateNeighbours(TerrainTile& tile, bool heightsChanged)
{
    const TileHeights heights(tile);
    for (const Direction& direction : directions)
    {
        TerrainTile* next = heights.neighbour(direction.x, direction.y);
        TerrainTechnique* technique = next ? next->getTerrainTechnique() : nullptr;
        if (technique && !next->getDirty() && (heightsChanged || !technique->containsNeighbour(&tile)))
            tile.getTerrain()->rebuildTerrainTileOnNextFrame(next, direction.facingPart);
    }
}
} // namespace

GeometryTechnique::GeometryTechnique()
{
    setFilterBias(_filterBias);
    setFilterWidth(_filterWidth);
    setFilterMatrixAs(GAUSSIAN);
}

GeometryTechnique::GeometryTechnique(const GeometryTechnique& other, const osg::CopyOp& copyop)
    : TerrainTechnique(other, copyop)
{
    setFilterBias(other._filterBias);
    setFilterWidth(other._filterWidth);
    setFilterMatrix(other._filterMatrix);
}

GeometryTechnique::~GeometryTechnique() = default;

void GeometryTechnique::setFilterBias(float bias)
{
    keepInUniform(_filterBiasUniform, "filterBias", _filterBias = bias);
}

void GeometryTechnique::setFilterWidth(float width)
{
    keepInUniform(_filterWidthUniform, "filterWidth", _filterWidth = width);
}

void GeometryTechnique::setFilterMatrix(const osg::Matrix3& weights)
{
    keepInUniform(_filterMatrixUniform, "filterMatrix", _filterMatrix = weights);
}

void GeometryTechnique::setFilterMatrixAs(FilterType type)
{
    const float side = type == GAUSSIAN ? 0.125f : type == SMOOTH ? 0.2f : -1.0f;
    const float middle = type == SMOOTH ? side : 1 - 4 * side;
    setFilterMatrix(osg::Matrix3(0, side, 0, side, middle, side, 0, side, 0));
}

void GeometryTechnique::init(int dirtyMask, bool assumeMultiThreaded)
{
    if (!_terrainTile || dirtyMask == TerrainTile::NOT_DIRTY) return;
    const std::lock_guard building(_writeBufferMutex);

    std::unique_lock swapping(_swapMutex);
    const osg::ref_ptr<BufferData> previous = _newBufferData ? _newBufferData : _currentBufferData;
    swapping.unlock();
    const osg::ref_ptr<BufferData> built = build(dirtyMask, previous.get());

    Terrain* terrain = _terrainTile->getTerrain();
    const bool waits = assumeMultiThreaded && previous && terrain;
    swapping.lock();
    _newBufferData = waits ? built : nullptr;
    if (!waits) _currentBufferData = built;
    swapping.unlock();

    if (waits) terrain->updateTerrainTileOnNextFrame(_terrainTile);
    _terrainTile->setDirty(false);
    if (dirtyMask & TerrainTile::ELEVATION_DIRTY) outdateNeighbours(*_terrainTile, previous.valid());
}

osg::ref_ptr<GeometryTechnique::BufferData> GeometryTechnique::build(int dirtyMask, const BufferData* previous)
{
    osg::ref_ptr<BufferData> buffer = new BufferData;
    Locator* master = computeMasterLocator();
    if (!master)
    {
        OSG_WARN << "osgTerrain::TerrainTile \"" << _terrainTile->getName()
                 << "\" is not drawn: neither it nor its layers have a Locator." << std::endl;
        return buffer;
    }

    generateGeometry(*buffer, master, computeCenterModel(*buffer, master));
    // The textures are then not uploaded again.
    if (!(dirtyMask & TerrainTile::IMAGERY_DIRTY) && previous && previous->_geode && buffer->_geode)
        buffer->_geode->setStateSet(previous->_geode->getStateSet());
    else
    {
        applyColorLayers(*buffer);
        applyTransparency(*buffer);
    }
    // Cull threads would otherwise race to compute it.
    if (buffer->_transform) buffer->_transform->getBound();
    return buffer;
}

Locator* GeometryTechnique::computeMasterLocator()
{
    return const_cast<Locator*>(osgTerrain::computeMasterLocator(_terrainTile));
}

osg::Vec3d GeometryTechnique::computeCenterModel(BufferData& buffer, Locator* masterLocator)
{
    osg::Vec3d center;
    if (masterLocator) masterLocator->convertLocalToModel({0.5, 0.5, 0}, center);
    buffer._transform = new osg::MatrixTransform(osg::Matrixd::translate(center));
    return center;
}

void GeometryTechnique::generateGeometry(BufferData& buffer, Locator* masterLocator, const osg::Vec3d& centerModel)
{
    if (!masterLocator || !_terrainTile) return;
    const TileHeights heights(*_terrainTile);
    _neighbours.clear();
    for (const Direction& direction : directions)
        if (TerrainTile* next = heights.neighbour(direction.x, direction.y)) addNeighbour(next);

    buffer._geometry = makeTileGeometry(*_terrainTile, heights, *masterLocator, centerModel);
    buffer._geode = new osg::Geode;
    buffer._geode->addDrawable(buffer._geometry);
    if (buffer._transform) buffer._transform->addChild(buffer._geode);
    addKdTree(*buffer._geode);
}

void GeometryTechnique::applyColorLayers(BufferData& buffer)
{
    const std::vector<ColorLayer> layers = colorLayersOf(*_terrainTile);
    if (buffer._geode && !layers.empty()) addLayerTextures(layers, *buffer._geode->getOrCreateStateSet());
}

void GeometryTechnique::applyTransparency(BufferData& buffer)
{
    if (buffer._geode && wantsBlending(*_terrainTile)) enableBlending(*buffer._geode->getOrCreateStateSet());
}

osg::ref_ptr<osg::Node> GeometryTechnique::currentSubgraph() const
{
    const std::lock_guard lock(_swapMutex);
    return _currentBufferData ? _currentBufferData->_transform.get() : nullptr;
}

void GeometryTechnique::cleanSceneGraph()
{
    {
        const std::lock_guard lock(_swapMutex);
        _currentBufferData = _newBufferData = nullptr;
    }
    if (_terrainTile) _terrainTile->setDirty(true);
}

void GeometryTechnique::traverse(osg::NodeVisitor& nv)
{
    if (updateOrCull(nv)) return;
    if (const osg::ref_ptr<osg::Node> subgraph = currentSubgraph()) subgraph->accept(nv);
}

void GeometryTechnique::update(osgUtil::UpdateVisitor* nv)
{
    TerrainTechnique::update(nv);
    const std::lock_guard lock(_swapMutex);
    if (_newBufferData) _currentBufferData = std::exchange(_newBufferData, nullptr);
}

void GeometryTechnique::cull(osgUtil::CullVisitor* nv)
{
    if (const osg::ref_ptr<osg::Node> subgraph = currentSubgraph()) subgraph->accept(*nv);
}

void GeometryTechnique::releaseGLObjects(osg::State* state) const
{
    const std::lock_guard lock(_swapMutex);
    for (const BufferData* buffer : {_currentBufferData.get(), _newBufferData.get()})
        if (buffer && buffer->_transform) buffer->_transform->releaseGLObjects(state);
}
} // namespace osgTerrain
