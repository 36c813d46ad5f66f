#pragma once

#include "Writers.h"

#include <assimp/scene.h>

#include <memory>

namespace osgPlugins::models
{
/// A model as Assimp's exporters take it.
class Export
{
public:
    /// There is an empty material for each of the model's looks.
    explicit Export(const Model& model);

    aiMaterial& material(std::size_t look) { return *_scene->mMaterials[look]; }

    /// Gives the name by which a material refers to the image.
    std::string embed(const std::string& png);

    /// Gives the bytes of the file `name`, and adds those of any others to `companions`. Throws ModelError.
    std::string run(std::string_view exporterId, const std::string& name, Companions& companions);

private:
    const std::unique_ptr<aiScene> _scene = std::make_unique<aiScene>();
    std::vector<std::unique_ptr<aiTexture>> _textures;
};

template<class T> void setProperty(const T& value, aiMaterial& material, const char* key, unsigned type, unsigned index)
{
    if constexpr (std::is_same_v<T, std::string>)
    {
        const aiString text(value);
        material.AddProperty(&text, key, type, index);
    }
    else if constexpr (std::is_same_v<T, osg::Vec4>)
        material.AddProperty(value.ptr(), 4, key, type, index);
    else
        material.AddProperty(&value, 1, key, type, index);
}

/// Warns, and gives nothing, if the image cannot be encoded.
std::string asPng(const osg::Image& image, const Job& job);
} // namespace osgPlugins::models
