#pragma once

#include "Import.h"

#include <osg/Texture2D>

namespace osgPlugins::models
{
/// One of a material's images, and how it lies on a mesh.
struct TextureMap
{
    osg::ref_ptr<osg::Texture2D> texture;
    unsigned uvSet = 0;
    osg::Matrix matrix;
};

/// Reads each of a model's images once, and shares the textures that are alike.
class Textures
{
public:
    explicit Textures(const Import& import) : _import(import) {}

    /// Its texture is null if the material has no such map, or if the image cannot be read.
    TextureMap find(const aiMaterial& material, aiTextureType type);

private:
    osg::Image* imageNamed(const std::string& name);
    osg::Matrix matrixOf(const aiMaterial& material, aiTextureType type, const std::string& image) const;

    const Import& _import;
    std::map<std::string, osg::ref_ptr<osg::Image>> _images;
    std::vector<osg::ref_ptr<osg::Texture2D>> _textures;
};

/// A white texture whose alpha is that of the given one or, if that is opaque, its brightness.
osg::ref_ptr<osg::Texture2D> asOpacity(const osg::Texture2D& texture);

/// The texture itself for white, and otherwise a copy with its colours multiplied.
osg::ref_ptr<osg::Texture2D> tinted(osg::Texture2D& texture, const osg::Vec4& color);
} // namespace osgPlugins::models
