#pragma once

#include "LayerTextures.h"

namespace osgTerrain
{
/// Adds the texture of heights, and the mode that lifts a SharedGeometry by it.
void addDisplacement(osg::HeightField& field, float verticalScale, osg::StateSet& stateset);

/// Adds the layers' textures, and the modes that place and blend them on a SharedGeometry.
void addDisplacedColors(std::span<const ColorLayer> layers, const Locator& master, osg::StateSet& stateset);
} // namespace osgTerrain
