#include <osgTerrain/DisplacementMappingTechnique>

#include <osgTerrain/Terrain>

#include <mutex>

namespace osgTerrain
{
DisplacementMappingTechnique::DisplacementMappingTechnique() = default;

DisplacementMappingTechnique::DisplacementMappingTechnique(const DisplacementMappingTechnique& other,
                                                           const osg::CopyOp& copyop)
    : TerrainTechnique(other, copyop)
{}

DisplacementMappingTechnique::~DisplacementMappingTechnique() = default;

void DisplacementMappingTechnique::init(int dirtyMask, bool)
{
    if (!_terrainTile || dirtyMask == TerrainTile::NOT_DIRTY) return;
    const std::lock_guard building(_traversalMutex);

    // A tile outside a Terrain has nothing to share with.
    osg::ref_ptr<GeometryPool> pool =
        _terrainTile->getTerrain() ? _terrainTile->getTerrain()->getGeometryPool() : nullptr;
    if (!pool) pool = new GeometryPool;
    const osg::ref_ptr<osg::MatrixTransform> built = pool->getTileSubgraph(_terrainTile);
    if (built)
        built->getBound(); // cull threads would otherwise race to compute it
    else
        OSG_WARN << "osgTerrain::TerrainTile \"" << _terrainTile->getName() << "\" is not drawn: displacement mapping "
                 << "needs a Locator, and a HeightFieldLayer of at least 2 x 2 heights." << std::endl;

    _terrainTile->setDirty(false);
    const std::lock_guard lock(_transformMutex);
    _transform = built;
}

osg::ref_ptr<osg::Node> DisplacementMappingTechnique::currentSubgraph() const
{
    const std::lock_guard lock(_transformMutex);
    return _transform;
}

void DisplacementMappingTechnique::cleanSceneGraph()
{
    if (_terrainTile) _terrainTile->setDirty(true);
    const std::lock_guard lock(_transformMutex);
    _transform = nullptr;
}

void DisplacementMappingTechnique::traverse(osg::NodeVisitor& nv)
{
    if (updateOrCull(nv)) return;
    if (const osg::ref_ptr<osg::Node> subgraph = currentSubgraph()) subgraph->accept(nv);
}

void DisplacementMappingTechnique::update(osgUtil::UpdateVisitor* nv) { TerrainTechnique::update(nv); }

void DisplacementMappingTechnique::cull(osgUtil::CullVisitor* nv)
{
    if (const osg::ref_ptr<osg::Node> subgraph = currentSubgraph()) subgraph->accept(*nv);
}

void DisplacementMappingTechnique::releaseGLObjects(osg::State* state) const
{
    if (const osg::ref_ptr<osg::Node> subgraph = currentSubgraph()) subgraph->releaseGLObjects(state);
}
} // namespace osgTerrain
