#include <osgTerrain/Terrain>

#include "Neighbourhood.h"

#include <mutex>

namespace osgTerrain
{
namespace
{
/// Null for a tile whose destructor has begun. That waits for the Terrain's mutex, which the caller holds.
osg::ref_ptr<TerrainTile> holdIfAlive(TerrainTile* tile)
{
    if (!tile) return nullptr;
    osg::ref_ptr<TerrainTile> held = tile->ref() > 1 ? tile : nullptr;
    tile->unref_nodelete();
    return held;
}

bool isBlank(const osg::StateSet& stateset)
{
    static const osg::ref_ptr<osg::StateSet> blank = new osg::StateSet;
    return stateset == *blank;
}
} // namespace

Terrain::Terrain() : _geometryPool(new GeometryPool) { setNumChildrenRequiringUpdateTraversal(1); }

Terrain::Terrain(const Terrain& other, const osg::CopyOp& copyop)
    : osg::CoordinateSystemNode(other, copyop), _sampleRatio(other._sampleRatio), _verticalScale(other._verticalScale),
      _blendingPolicy(other._blendingPolicy), _equalizeBoundaries(other._equalizeBoundaries),
      _geometryPool(other._geometryPool), _terrainTechnique(other._terrainTechnique)
{
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + 1);
}

Terrain::~Terrain()
{
    const std::lock_guard lock(_mutex);
    for (TerrainTile* tile : _terrainTileSet) tile->_terrain = nullptr;
}

void Terrain::traverse(osg::NodeVisitor& nv)
{
    if (nv.asUpdateVisitor()) updateWaitingTiles(nv);

    osgUtil::CullVisitor* culling = nv.asCullVisitor();
    const osg::StateSet* shared = culling && _geometryPool ? _geometryPool->getRootStateSetForTerrain(this) : nullptr;
    const bool pushes = shared && !isBlank(*shared);
    if (pushes) culling->pushStateSet(shared);
    osg::CoordinateSystemNode::traverse(nv);
    if (pushes) culling->popStateSet();
}

void Terrain::updateWaitingTiles(osg::NodeVisitor& nv)
{
    std::vector<std::pair<osg::ref_ptr<TerrainTile>, int>> waiting;
    {
        const std::lock_guard lock(_mutex);
        for (TerrainTile* tile : _updateTerrainTileSet)
            if (const auto held = holdIfAlive(tile)) waiting.emplace_back(held, _waitingDirtyMasks[tile]);
        _updateTerrainTileSet.clear();
        _waitingDirtyMasks.clear();
    }
    // A build looks for neighbours, so it must not begin under the mutex while another thread's build waits for that.
    for (const auto& [tile, dirtyMask] : waiting)
    {
        if (dirtyMask != TerrainTile::NOT_DIRTY) tile->init(dirtyMask, false);
        tile->traverse(nv);
    }
}

void Terrain::setSampleRatio(float ratio)
{
    if (std::exchange(_sampleRatio, ratio) != ratio) dirtyRegisteredTiles();
}

void Terrain::setVerticalScale(float scale)
{
    if (std::exchange(_verticalScale, scale) != scale) dirtyRegisteredTiles();
}

void Terrain::setBlendingPolicy(TerrainTile::BlendingPolicy policy)
{
    if (std::exchange(_blendingPolicy, policy) != policy) dirtyRegisteredTiles();
}

void Terrain::setEqualizeBoundaries(bool equalize)
{
    if (std::exchange(_equalizeBoundaries, equalize) != equalize) dirtyRegisteredTiles();
}

const TerrainTile* Terrain::getTile(const TileID& id) const { return const_cast<Terrain*>(this)->getTile(id); }

TerrainTile* Terrain::getTile(const TileID& id)
{
    const std::lock_guard lock(_mutex);
    const auto found = _terrainTileMap.find(id);
    return found != _terrainTileMap.end() ? found->second : nullptr;
}

osg::ref_ptr<TerrainTile> Terrain::getRefTile(const TileID& id)
{
    const std::lock_guard lock(_mutex);
    return holdIfAlive(getTile(id));
}

void Terrain::updateTerrainTileOnNextFrame(TerrainTile* tile)
{
    rebuildTerrainTileOnNextFrame(tile, TerrainTile::NOT_DIRTY);
}

void Terrain::rebuildTerrainTileOnNextFrame(TerrainTile* tile, int dirtyMask)
{
    const std::lock_guard lock(_mutex);
    // Any other tile would not tell us when it is deleted.
    if (!_terrainTileSet.contains(tile)) return;
    _updateTerrainTileSet.insert(tile);
    _waitingDirtyMasks[tile] |= dirtyMask;
}

void Terrain::registerTerrainTile(TerrainTile* tile)
{
    if (!tile) return;
    const std::lock_guard lock(_mutex);
    _terrainTileSet.insert(tile);
    if (tile->getTileID().valid()) _terrainTileMap.insert_or_assign(tile->getTileID(), tile);
}

void Terrain::unregisterTerrainTile(TerrainTile* tile)
{
    if (!tile) return;
    const std::lock_guard lock(_mutex);
    _terrainTileSet.erase(tile);
    _updateTerrainTileSet.erase(tile);
    _waitingDirtyMasks.erase(tile);

    // A tile that was loaded again may have taken the id over.
    const TileID& id = tile->getTileID();
    if (getTile(id) == tile) _terrainTileMap.erase(id);
    for (const Direction& direction : directions)
        if (TerrainTile* next = getTile(direction.from(id)); next && next->getTerrainTechnique())
            next->getTerrainTechnique()->removeNeighbour(tile);
}

void Terrain::dirtyRegisteredTiles(int dirtyMask)
{
    const std::lock_guard lock(_mutex);
    for (TerrainTile* tile : _terrainTileSet) tile->setDirtyMask(tile->getDirtyMask() | dirtyMask);
}
} // namespace osgTerrain
