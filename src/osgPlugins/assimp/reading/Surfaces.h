#pragma once

#include "Textures.h"

#include <osg/StateSet>

#include <tuple>

namespace osgPlugins::models
{
/// What a mesh has that bears on its StateSet.
struct SurfaceUse
{
    unsigned material;
    bool hasNormals, hasColors, hasTranslucentColors, hasUvs;

    auto key() const { return std::tie(material, hasNormals, hasColors, hasTranslucentColors, hasUvs); }
    bool operator<(const SurfaceUse& other) const { return key() < other.key(); }
};

/// How a mesh is drawn.
struct Surface
{
    /// Null if the file says nothing, so that the mesh inherits its looks.
    osg::ref_ptr<osg::StateSet> stateSet;
    /// The diffuse colour, which multiplies any colours of the vertices.
    osg::Vec4 color{1, 1, 1, 1};
    /// Without lighting a Material has no effect, so the Geometry must carry the colour.
    bool needsColorArray = false;
    bool ignoresAlpha = false;
    /// The set of texture coordinates for each unit that has a texture.
    std::map<unsigned, unsigned> uvSets;
};

/// Makes the StateSets of a model's materials, and shares them.
class Surfaces
{
public:
    explicit Surfaces(const Import& import) : _import(import), _textures(import) {}

    /// False for the stand-ins that Assimp makes up.
    bool isFromFile(unsigned material) const;

    const Surface& find(const SurfaceUse& use);

private:
    const Import& _import;
    Textures _textures;
    std::map<SurfaceUse, Surface> _surfaces;
};
} // namespace osgPlugins::models
