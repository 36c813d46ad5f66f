#include <osgTerrain/GeometryPool>

#include "DisplacementState.h"
#include "SharedGrid.h"
#include "osgTerrain/layers/LayerData.h"

#include <osg/FrontFace>
#include <osgTerrain/Terrain>

#include <mutex>
#include <tuple>

namespace osgTerrain
{
namespace
{
float verticalScaleOf(const TerrainTile& tile) { return tile.getTerrain() ? tile.getTerrain()->getVerticalScale() : 1; }

/// Null unless it is a grid with all its heights.
osg::HeightField* usableHeights(TerrainTile* tile)
{
    osg::HeightField* field = tile ? heightFieldOf(tile->getElevationLayer()) : nullptr;
    if (!field || field->getNumColumns() < 2 || field->getNumRows() < 2) return nullptr;
    return field->getHeightList().size() == std::size_t(field->getNumColumns()) * field->getNumRows() ? field : nullptr;
}
} // namespace

bool GeometryPool::GeometryKey::operator<(const GeometryKey& other) const
{
    return std::tie(sx, sy, y, nx, ny) < std::tie(other.sx, other.sy, other.y, other.nx, other.ny);
}

GeometryPool::GeometryPool() : _rootStateSet(new osg::StateSet) {}

GeometryPool::~GeometryPool() = default;

bool GeometryPool::createKeyForTile(TerrainTile* tile, GeometryKey& key)
{
    const Locator* locator = computeMasterLocator(tile);
    const osg::HeightField* field = usableHeights(tile);
    if (!locator || !field) return false;

    // The extents of equal tiles are differences of large numbers, and agree only to a float's digits.
    const osg::Vec2f size = extentOf(*locator);
    const bool isRound = locator->getCoordinateSystemType() == Locator::GEOCENTRIC;
    const osg::Matrixd& transform = locator->getTransform();
    key.sx = size.x();
    key.sy = isRound && transform(1, 1) < 0 ? -size.y() : size.y();
    key.y = isRound ? transform(3, 1) : 0;
    key.nx = static_cast<int>(field->getNumColumns());
    key.ny = static_cast<int>(field->getNumRows());
    return size.x() > 0 && size.y() > 0 && !transform.isNaN();
}

osg::ref_ptr<SharedGeometry> GeometryPool::getOrCreateGeometry(TerrainTile* tile)
{
    GeometryKey key;
    const Locator* locator = computeMasterLocator(tile);
    if (!locator || !createKeyForTile(tile, key) || key.nx < 2 || key.ny < 2) return nullptr;

    const std::lock_guard lock(_geometryMapMutex);
    if (const auto found = _geometryMap.find(key); found != _geometryMap.end()) return found->second;
    // A flight over a globe meets ever more latitudes, so the grids that no tile uses have to go.
    std::erase_if(_geometryMap, [](const auto& entry) { return entry.second->referenceCount() == 1; });
    return _geometryMap[key] = makeSharedGrid(*locator, key.nx, key.ny);
}

osg::ref_ptr<osg::MatrixTransform> GeometryPool::getTileSubgraph(TerrainTile* tile)
{
    const Locator* locator = computeMasterLocator(tile);
    osg::HeightField* field = usableHeights(tile);
    const osg::ref_ptr<SharedGeometry> grid = locator && field ? getOrCreateGeometry(tile) : nullptr;
    if (!grid) return nullptr;

    const osg::ref_ptr<HeightFieldDrawable> drawable = new HeightFieldDrawable;
    drawable->setGeometry(grid.get());
    drawable->setHeightField(field);
    drawable->setVertices(liftedVertices(*grid, *field, verticalScaleOf(*tile)).get());

    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(gridToModel(*locator));
    transform->addChild(drawable);
    osg::StateSet* stateset = transform->getOrCreateStateSet();
    if (!locator->orientationOpenGL()) stateset->setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
    if (locator->getTransform()(2, 2) != 1) stateset->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    applyLayers(tile, stateset);
    return transform;
}

void GeometryPool::applyLayers(TerrainTile* tile, osg::StateSet* stateset)
{
    const Locator* locator = computeMasterLocator(tile);
    osg::HeightField* field = usableHeights(tile);
    if (!locator || !field || !stateset) return;

    const std::vector<ColorLayer> layers = colorLayersOf(*tile);
    addDisplacement(*field, verticalScaleOf(*tile), *stateset);
    addDisplacedColors(layers, *locator, *stateset);

    LayerTypes types = {HEIGHTFIELD_LAYER};
    for (const ColorLayer& layer : layers) types.push_back(layer.contours ? CONTOUR_LAYER : COLOR_LAYER);
    if (const osg::ref_ptr<osg::Program> program = getOrCreateProgram(types); program && program->getNumShaders() > 0)
        stateset->setAttribute(program);
}

osg::ref_ptr<osg::Program> GeometryPool::getOrCreateProgram(LayerTypes& layerTypes)
{
    const std::lock_guard lock(_programMapMutex);
    osg::ref_ptr<osg::Program>& program = _programMap[layerTypes];
    if (!program) program = new osg::Program;
    return program;
}

osg::StateSet* GeometryPool::getRootStateSetForTerrain(Terrain*) { return _rootStateSet.get(); }
} // namespace osgTerrain
