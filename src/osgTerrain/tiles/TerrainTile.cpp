#include <osgTerrain/TerrainTile>

#include "osgTerrain/layers/LayerData.h"

#include <osg/ClusterCullingCallback>
#include <osgTerrain/GeometryTechnique>
#include <osgTerrain/Terrain>

#include <atomic>
#include <mutex>
#include <tuple>

namespace osgTerrain
{
TileID::TileID() : TileID(-1, -1, -1) {}

TileID::TileID(int in_level, int in_x, int in_y) : level(in_level), x(in_x), y(in_y) {}

bool TileID::operator==(const TileID& other) const
{
    return std::tie(level, x, y) == std::tie(other.level, other.x, other.y);
}

bool TileID::operator<(const TileID& other) const
{
    return std::tie(level, x, y) < std::tie(other.level, other.x, other.y);
}

const Locator* computeMasterLocator(const TerrainTile* tile)
{
    if (!tile) return nullptr;
    for (const Layer* layer : {tile->getElevationLayer(), tile->getColorLayer(0)})
        for (const Layer* owner : {layer, static_cast<const Layer*>(resolved(const_cast<Layer*>(layer)))})
            if (owner && owner->getLocator()) return owner->getLocator();
    return tile->getLocator();
}

TerrainTile::TerrainTile() = default;

TerrainTile::TerrainTile(const TerrainTile& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _locator(other._locator), _elevationLayer(copyOf(other._elevationLayer, copyop)),
      _requiresNormals(other._requiresNormals),
      _treatBoundariesToValidDataAsDefaultValue(other._treatBoundariesToValidDataAsDefaultValue),
      _blendingPolicy(other._blendingPolicy)
{
    for (const osg::ref_ptr<Layer>& layer : other._colorLayers) _colorLayers.emplace_back(copyOf(layer, copyop));
    if (other._terrainTechnique) setTerrainTechnique(osg::clone(other._terrainTechnique.get(), copyop));
}

TerrainTile::~TerrainTile()
{
    if (_terrain) _terrain->unregisterTerrainTile(this);
    if (_terrainTechnique && _terrainTechnique->getTerrainTile() == this) _terrainTechnique->setTerrainTile(nullptr);
}

osg::ref_ptr<TerrainTile::TileLoadedCallback>& TerrainTile::getTileLoadedCallback()
{
    static osg::ref_ptr<TileLoadedCallback> callback;
    return callback;
}

void TerrainTile::setTileLoadedCallback(TileLoadedCallback* callback) { getTileLoadedCallback() = callback; }

void TerrainTile::init(int dirtyMask, bool assumeMultiThreaded)
{
    if (!_terrainTechnique)
    {
        const TerrainTechnique* prototype = _terrain ? _terrain->getTerrainTechniquePrototype() : nullptr;
        setTerrainTechnique(prototype ? osg::clone(prototype, osg::CopyOp::DEEP_COPY_ALL) : new GeometryTechnique);
    }
    if (const int wanted = _dirtyMask | dirtyMask) _terrainTechnique->init(wanted, assumeMultiThreaded);
}

void TerrainTile::setTerrain(Terrain* terrain)
{
    if (terrain == _terrain) return;
    const auto scaleOf = [](const Terrain* owner) { return owner ? owner->getVerticalScale() : 1; };
    if (scaleOf(terrain) != scaleOf(_terrain)) dirtyBound();

    if (_terrain) _terrain->unregisterTerrainTile(this);
    _terrain = terrain;
    if (terrain) terrain->registerTerrainTile(this);
}

void TerrainTile::setTileID(const TileID& id)
{
    if (id == _tileID) return;
    if (_terrain) _terrain->unregisterTerrainTile(this);
    _tileID = id;
    if (_terrain) _terrain->registerTerrainTile(this);
}

void TerrainTile::setTerrainTechnique(TerrainTechnique* technique)
{
    if (_terrainTechnique == technique) return;
    if (_terrainTechnique && _terrainTechnique->getTerrainTile() == this) _terrainTechnique->setTerrainTile(nullptr);
    _terrainTechnique = technique;
    if (technique) technique->setTerrainTile(this);
    setDirty(technique != nullptr);
}

void TerrainTile::setElevationLayer(Layer* heights)
{
    _elevationLayer = heights;
    dirtyBound();
}

void TerrainTile::setColorLayer(unsigned int i, Layer* colors)
{
    _colorLayers.resize(std::max(_colorLayers.size(), std::size_t(i) + 1));
    _colorLayers[i] = colors;
    if (!_elevationLayer) dirtyBound();
}

const Layer* TerrainTile::getColorLayer(unsigned int i) const
{
    return const_cast<TerrainTile*>(this)->getColorLayer(i);
}

Layer* TerrainTile::getColorLayer(unsigned int i) { return i < getNumColorLayers() ? _colorLayers[i].get() : nullptr; }

void TerrainTile::setDirtyMask(int dirtyMask)
{
    if (dirtyMask == _dirtyMask) return;
    if (_hasBeenTraversal && (dirtyMask & ELEVATION_DIRTY)) dirtyBound();

    // While it is dirty, the tile counts as a child of its own that needs the update traversal.
    const int before = getDirty();
    _dirtyMask = dirtyMask;
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + getDirty() - before);
}

void TerrainTile::setDirty(bool dirty) { setDirtyMask(dirty ? ALL_DIRTY : NOT_DIRTY); }

// Several cull threads may be the first to arrive.
void TerrainTile::prepareOnce(const osg::NodePath& path)
{
    const std::atomic_ref prepared(_hasBeenTraversal);
    if (prepared.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(_preparationMutex);
    if (prepared) return;
    for (auto above = path.rbegin(); above != path.rend() && !_terrain; ++above) setTerrain((*above)->asTerrain());
    init(NOT_DIRTY, false);
    prepared.store(true, std::memory_order_release);
}

void TerrainTile::traverse(osg::NodeVisitor& nv)
{
    prepareOnce(nv.getNodePath());
    if (nv.getVisitorType() == osg::NodeVisitor::CULL_VISITOR)
        if (const auto* horizon = dynamic_cast<const osg::ClusterCullingCallback*>(getCullCallback()))
            if (horizon->cull(&nv, nullptr, static_cast<osg::State*>(nullptr))) return;
    _terrainTechnique ? _terrainTechnique->traverse(nv) : osg::Group::traverse(nv);
}

osg::BoundingSphere TerrainTile::computeBound() const
{
    const Locator* master = computeMasterLocator(this);
    if (const Layer* heights = resolved(_elevationLayer.get()))
    {
        // A subclass of Layer may know its bound without reading its data, but not under another scale or locator.
        const float scale = _terrain ? _terrain->getVerticalScale() : 1;
        if (!master || (scale == 1 && master == heights->getLocator())) return heights->computeBound(true);
        return boundOf(*heights, *master, scale);
    }

    osg::BoundingSphere bound;
    for (const osg::ref_ptr<Layer>& layer : _colorLayers)
        if (layer)
            bound.expandBy(master && !layer->getLocator() ? boundOf(*layer, *master, 0) : layer->computeBound(false));
    return bound;
}

void TerrainTile::releaseGLObjects(osg::State* state) const
{
    osg::Group::releaseGLObjects(state);
    if (_terrainTechnique) _terrainTechnique->releaseGLObjects(state);
}
} // namespace osgTerrain
