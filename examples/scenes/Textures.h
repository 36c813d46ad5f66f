#pragma once

#include <osg/Texture2D>

namespace demo
{

/// The colour of the sky at the horizon, and so of the fog.
inline const osg::Vec4 haze(0.50f, 0.33f, 0.36f, 1.0f);

osg::ref_ptr<osg::Texture2D> makeMarble();

/// Two by two tiles, partly transparent so that a mirror image can show through.
osg::ref_ptr<osg::Texture2D> makeTiles();

/// For a sphere: t runs from the lowest point to the highest.
osg::ref_ptr<osg::Texture2D> makeSky();

/// What a polished ball would reflect, for TexGen::SPHERE_MAP.
osg::ref_ptr<osg::Texture2D> makeReflections();

/// White in the middle, fading to black.
osg::ref_ptr<osg::Texture2D> makeGlow();

/// A palm's frond, with its stalk along t. It is transparent between the leaflets.
osg::ref_ptr<osg::Texture2D> makeFrond();

} // namespace demo
