#include "LayerTextures.h"

#include "osgTerrain/layers/LayerData.h"

#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osgTerrain/Terrain>

#include <bit>

namespace osgTerrain
{
namespace
{
osg::ref_ptr<osg::Texture> makeTexture(const ColorLayer& source)
{
    osg::Image* image = source.layer->getImage();
    osg::ref_ptr<osg::Texture> texture;
    if (source.contours)
        texture = new osg::Texture1D(image);
    else
    {
        texture = new osg::Texture2D(image);
        texture->setMaxAnisotropy(16);
    }
    texture->setResizeNonPowerOfTwoHint(false);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);

    // Databases were tuned on OpenSceneGraph, which gives images of other sizes no mipmaps.
    const bool halves = std::has_single_bit(unsigned(image->s())) && std::has_single_bit(unsigned(image->t()));
    const osg::Texture::FilterMode wanted = source.layer->getMinFilter();
    texture->setFilter(osg::Texture::MIN_FILTER,
                       halves || wanted == osg::Texture::NEAREST ? wanted : osg::Texture::LINEAR);
    texture->setFilter(osg::Texture::MAG_FILTER, source.layer->getMagFilter());
    return texture;
}
} // namespace

osg::Vec2 ColorLayer::texCoordAt(const Locator& master, const osg::Vec3d& local) const
{
    if (contours)
    {
        const float range = contours->getMaximum() - contours->getMinimum();
        return osg::Vec2(range > 0 ? (local.z() - contours->getMinimum()) / range : 0, 0);
    }
    osg::Vec3d own = local;
    if (locator && locator != &master) Locator::convertLocalCoordBetween(master, local, *locator, own);
    return osg::Vec2(own.x(), own.y());
}

std::vector<ColorLayer> colorLayersOf(TerrainTile& tile)
{
    std::vector<ColorLayer> layers;
    for (unsigned int unit = 0; unit < tile.getNumColorLayers(); ++unit)
    {
        Layer* outer = tile.getColorLayer(unit);
        Layer* shown = resolved(outer);
        if (!shown || !shown->getImage()) continue;
        const auto* contours = dynamic_cast<const ContourLayer*>(shown);
        layers.push_back({unit, shown, outer->getLocator() ? outer->getLocator() : shown->getLocator(),
                          contours ? contours->getTransferFunction() : nullptr});
    }
    return layers;
}

void addLayerTextures(std::span<const ColorLayer> layers, osg::StateSet& stateset)
{
    std::map<const Layer*, osg::ref_ptr<osg::Texture>> made;
    for (const ColorLayer& source : layers)
    {
        osg::ref_ptr<osg::Texture>& texture = made[source.layer];
        if (!texture) texture = makeTexture(source);
        stateset.setTextureAttributeAndModes(source.unit, texture.get());
    }
}

bool wantsBlending(TerrainTile& tile)
{
    TerrainTile::BlendingPolicy policy = tile.getBlendingPolicy();
    if (policy == TerrainTile::INHERIT && tile.getTerrain()) policy = tile.getTerrain()->getBlendingPolicy();
    if (policy == TerrainTile::DO_NOT_SET_BLENDING || policy == TerrainTile::ENABLE_BLENDING)
        return policy == TerrainTile::ENABLE_BLENDING;
    const std::vector<ColorLayer> layers = colorLayersOf(tile);
    return !layers.empty() && layers.front().layer->getImage()->isImageTranslucent();
}

void enableBlending(osg::StateSet& stateset)
{
    stateset.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    stateset.setMode(GL_BLEND, osg::StateAttribute::ON);
}
} // namespace osgTerrain
