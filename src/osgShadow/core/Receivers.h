// The state under which a scene is drawn with its shadows. A map is an ordinary texture with an eye-linear TexGen, so
// applications' Programs and fixed function can read it too.
#pragma once

#include <osg/Camera>
#include <osg/TexGen>
#include <osg/Texture2D>
#include <osgUtil/CullVisitor>

namespace osgShadow::core
{
/// Units from here on have no texture coordinates.
constexpr unsigned unitLimit = 8;

enum class Filter
{
    Bilinear,
    Tent, ///< three texels wide
    Disc  ///< as wide as the uniform osgShadow_softnessWidth says
};

struct Lookup
{
    unsigned unit = 1;
    Filter filter = Filter::Bilinear;
    bool isFinest = true, isCoarsest = true; ///< among the maps of its light
    bool hasLitFaces = true;                 ///< false if the map holds only back faces
};

/// Makes the map itself carry the mode that turns it into `lightVisibility`, so that the two come and go together.
void setLookup(osg::Texture& map, const Lookup& lookup);

/// What becomes of a colour where the light is hidden.
enum class Shading
{
    Black,
    ByBias,  ///< by the uniform osgShadow_ambientBias
    BySplit, ///< by the uniform ambientBias
    Ambient  ///< as if every light were off
};
void addShading(osg::StateSet& receivers, Shading shading);

void bindMap(osg::StateSet& receivers, unsigned unit, osg::Texture& map, bool overrides);
osg::ref_ptr<osg::Texture2D> makeWhiteTexture();
/// For Programs, which sample a base texture whether or not there is one. The unit is not switched on.
void bindBaseTexture(osg::StateSet& receivers, unsigned unit, osg::Texture* white = nullptr);

/// Sets planes that lead from the camera's eye space to its map.
void setPlanes(osg::TexGen& texgen, const osg::Camera& camera);
/// Positions the TexGen itself in the current stage, so it must be the view's own.
void placeTexGen(osgUtil::CullVisitor& visitor, unsigned unit, osg::TexGen& texgen, const osg::Camera& camera);
/// Positions a copy, since another view or frame may still be drawn with the last one.
void placeSharedTexGen(osgUtil::CullVisitor& visitor, unsigned unit, osg::TexGen& texgen, const osg::Camera& camera);
/// Leaves everything lit, whatever the map holds.
void placeNoShadows(osgUtil::CullVisitor& visitor, unsigned unit);
} // namespace osgShadow::core
