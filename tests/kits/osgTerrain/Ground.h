#pragma once

#include "support/Near.h"

#include <osgTerrain/DisplacementMappingTechnique>
#include <osgTerrain/Terrain>

#include <functional>

namespace terraintest
{
using namespace osgTerrain;

using Relief = std::function<float(double x, double y)>;

inline float level(double, double) { return 0; }

/// A tile of `points` x `points` heights over a square. The default fills a Canvas.
inline osg::ref_ptr<TerrainTile> makeTile(const Relief& relief = level, int points = 5, osg::Vec2d corner = {-4, -4},
                                          double size = 8)
{
    auto* field = new osg::HeightField;
    field->allocate(points, points);
    const double step = size / (points - 1);
    for (int j = 0; j < points; ++j)
        for (int i = 0; i < points; ++i) field->setHeight(i, j, relief(corner.x() + i * step, corner.y() + j * step));

    auto* locator = new Locator;
    locator->setTransformAsExtents(corner.x(), corner.y(), corner.x() + size, corner.y() + size);
    osg::ref_ptr<TerrainTile> tile = new TerrainTile;
    tile->setLocator(locator);
    tile->setElevationLayer(new HeightFieldLayer(field));
    tile->getElevationLayer()->setLocator(locator);
    return tile;
}

inline osg::HeightField& fieldOf(TerrainTile& tile)
{
    return *dynamic_cast<HeightFieldLayer&>(*tile.getElevationLayer()).getHeightField();
}

inline osg::ref_ptr<Terrain> terrainOf(osg::ref_ptr<TerrainTile> tile, TerrainTechnique* prototype = nullptr)
{
    osg::ref_ptr<Terrain> terrain = new Terrain;
    terrain->setTerrainTechniquePrototype(prototype);
    terrain->addChild(tile);
    return terrain;
}

/// Two texels side by side.
inline ImageLayer* colors(const osg::Vec4& left, const osg::Vec4& right)
{
    auto* image = new osg::Image;
    image->allocateImage(2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(left, 0);
    image->setColor(right, 1);
    auto* layer = new ImageLayer(image);
    layer->setMagFilter(osg::Texture::NEAREST);
    return layer;
}

inline ContourLayer* contours(float low, const osg::Vec4& lowColor, float high, const osg::Vec4& highColor)
{
    auto* function = new osg::TransferFunction1D;
    function->assign({{low, lowColor}, {high, highColor}});
    return new ContourLayer(function);
}

inline void update(osg::Node& node)
{
    osgUtil::UpdateVisitor visitor;
    node.accept(visitor);
}

/// What a tile's technique has made, as any other visitor finds it.
inline osg::Drawable* drawableOf(osg::Node& node)
{
    struct Finder : osg::NodeVisitor
    {
        void apply(osg::Drawable& drawable) override { found = &drawable; }
        osg::Drawable* found = nullptr;
    } finder;
    finder.setTraversalMode(finder.TRAVERSE_ALL_CHILDREN);
    node.accept(finder);
    return finder.found;
}

inline const osg::Vec4 red(1, 0, 0, 1), green(0, 1, 0, 1), blue(0, 0, 1, 1), white(1, 1, 1, 1);
} // namespace terraintest
