#pragma once

#include <osgTerrain/TerrainTile>

#include <span>

namespace osgTerrain
{
/// A colour layer that has something to show, with any switch or proxy resolved.
struct ColorLayer
{
    unsigned int unit;
    Layer* layer;
    /// Null if it lies where the tile does.
    const Locator* locator;
    /// Null unless it colours by height.
    const osg::TransferFunction1D* contours;

    /// For the tile's local x and y, and a height.
    osg::Vec2 texCoordAt(const Locator& master, const osg::Vec3d& local) const;
};

std::vector<ColorLayer> colorLayersOf(TerrainTile& tile);

/// Gives each layer's unit its texture. A layer in several slots has one texture.
void addLayerTextures(std::span<const ColorLayer> layers, osg::StateSet& stateset);

/// By the BlendingPolicy of the tile or its Terrain.
bool wantsBlending(TerrainTile& tile);
void enableBlending(osg::StateSet& stateset);
} // namespace osgTerrain
