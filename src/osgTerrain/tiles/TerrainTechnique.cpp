#include <osgTerrain/TerrainTechnique>

#include <osgTerrain/TerrainTile>

#include <mutex>

namespace osgTerrain
{
TerrainNeighbours::TerrainNeighbours() = default;

TerrainNeighbours::~TerrainNeighbours() = default;

bool TerrainNeighbours::containsNeighbour(TerrainTile* tile) const
{
    const std::lock_guard lock(_neighboursMutex);
    return _neighbours.contains(tile);
}

void TerrainNeighbours::addNeighbour(TerrainTile* tile)
{
    const std::lock_guard lock(_neighboursMutex);
    _neighbours.insert(tile);
}

void TerrainNeighbours::removeNeighbour(TerrainTile* tile)
{
    const std::lock_guard lock(_neighboursMutex);
    _neighbours.erase(tile);
}

void TerrainNeighbours::clear()
{
    const std::lock_guard lock(_neighboursMutex);
    _neighbours.clear();
}

TerrainTechnique::TerrainTechnique() = default;

TerrainTechnique::TerrainTechnique(const TerrainTechnique& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Observer()
{}

TerrainTechnique::~TerrainTechnique() = default;

void TerrainTechnique::setTerrainTile(TerrainTile* tile)
{
    if (tile != _terrainTile) _neighbours.clear();
    _terrainTile = tile;
}

void TerrainTechnique::init(int, bool)
{
    if (_terrainTile) _terrainTile->setDirty(false);
}

void TerrainTechnique::cleanSceneGraph() {}

bool TerrainTechnique::updateOrCull(osg::NodeVisitor& nv)
{
    if (!_terrainTile) return true;
    if (osgUtil::CullVisitor* culling = nv.asCullVisitor())
    {
        cull(culling);
        return true;
    }
    if (_terrainTile->getDirty()) _terrainTile->init(TerrainTile::NOT_DIRTY, false);
    osgUtil::UpdateVisitor* updating = nv.asUpdateVisitor();
    if (updating) update(updating);
    return updating != nullptr;
}

void TerrainTechnique::traverse(osg::NodeVisitor& nv)
{
    if (!updateOrCull(nv)) _terrainTile->osg::Group::traverse(nv);
}

void TerrainTechnique::update(osgUtil::UpdateVisitor* nv)
{
    if (_terrainTile) _terrainTile->osg::Group::traverse(*nv);
}

void TerrainTechnique::cull(osgUtil::CullVisitor* nv)
{
    if (_terrainTile) _terrainTile->osg::Group::traverse(*nv);
}

bool TerrainTechnique::containsNeighbour(TerrainTile* tile) { return _neighbours.containsNeighbour(tile); }

void TerrainTechnique::addNeighbour(TerrainTile* tile) { _neighbours.addNeighbour(tile); }

void TerrainTechnique::removeNeighbour(TerrainTile* tile) { _neighbours.removeNeighbour(tile); }
} // namespace osgTerrain
