#include "Finish.h"

#include "osgPlugins/assimp/Conventions.h"

#include <assimp/GltfMaterial.h>

namespace osgPlugins::models
{
namespace
{
osg::Vec4 grey(float level) { return {level, level, level, 1}; }

osg::Vec4 colorOr(const osg::Vec4& fallback, const aiMaterial& material, const char* key, unsigned type, unsigned index)
{
    aiColor4D color;
    return material.Get(key, type, index, color) == aiReturn_SUCCESS ? toOsg(color) : fallback;
}

Finish classicFinish(const aiMaterial& material)
{
    Finish finish;
    finish.ambient = colorOr(grey(0.2f), material, AI_MATKEY_COLOR_AMBIENT);
    finish.diffuse = colorOr(grey(0.8f), material, AI_MATKEY_COLOR_DIFFUSE);
    finish.specular = colorOr(black, material, AI_MATKEY_COLOR_SPECULAR);
    finish.emission = colorOr(black, material, AI_MATKEY_COLOR_EMISSIVE);
    finish.shininess = propertyOr(0.0f, material, AI_MATKEY_SHININESS);
    finish.diffuse.a() = propertyOr(1.0f, material, AI_MATKEY_OPACITY);
    finish.specular *= propertyOr(1.0f, material, AI_MATKEY_SHININESS_STRENGTH);
    if (propertyOr(0, material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Gouraud) finish.specular = black;
    return finish;
}

/// With no surroundings to mirror, a true metal would be black. So it keeps its colour, and tints its highlight.
void setHighlight(Finish& finish, const aiMaterial& material)
{
    const float glossiness = propertyOr(-1.0f, material, AI_MATKEY_GLOSSINESS_FACTOR);
    const float roughness = glossiness >= 0 ? 1 - glossiness : propertyOr(1.0f, material, AI_MATKEY_ROUGHNESS_FACTOR);
    const float metallic = std::clamp(propertyOr(1.0f, material, AI_MATKEY_METALLIC_FACTOR), 0.0f, 1.0f);
    const osg::Vec4 base = colorOr(white, material, AI_MATKEY_BASE_COLOR);
    const osg::Vec4 reflectance = glossiness >= 0 ? colorOr(white, material, AI_MATKEY_COLOR_SPECULAR)
                                                  : grey(0.04f) * (1 - metallic) + base * metallic;
    // Where a map decides the gloss, the factors are only its upper bounds.
    const bool isMapped = glossiness >= 0 && material.GetTextureCount(aiTextureType_SPECULAR) > 0;
    finish.specular = isMapped ? black : toSrgb(reflectance) * std::clamp(1 - roughness, 0.0f, 1.0f);
    finish.shininess = shininessOf(roughness);
}

Finish gltfFinish(const aiMaterial& material, std::string_view alphaMode)
{
    Finish finish;
    finish.diffuse = toSrgb(colorOr(white, material, AI_MATKEY_COLOR_DIFFUSE));
    finish.ambient = finish.diffuse;
    finish.emission = toSrgb(colorOr(black, material, AI_MATKEY_COLOR_EMISSIVE));
    setHighlight(finish, material);
    finish.alpha = alphaMode == "BLEND" ? Finish::Blended : alphaMode == "MASK" ? Finish::Masked : Finish::Opaque;
    finish.alphaCutoff = propertyOr(0.5f, material, AI_MATKEY_GLTF_ALPHACUTOFF);
    if (finish.alpha == Finish::Opaque) finish.diffuse.a() = 1;
    finish.isUnlit = propertyOr(0, material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    return finish;
}

/// Where a format has a stock plugin, these give the values that it gives.
void adaptToFormat(Finish& finish, Format format, bool isTextured)
{
    const float opacity = finish.diffuse.a();
    if (format == Format::Obj)
    {
        finish.shininess *= shininessPerNs;
        return;
    }
    if (format == Format::ThreeDs) finish.shininess *= 128.0f / 100.0f;
    // In these formats a map takes the place of the colour.
    if (isTextured) finish.diffuse = format == Format::ThreeDs ? grey(0.8f) : white;
    if (isTextured && (format == Format::ThreeDs || format == Format::Ply))
    {
        finish.ambient = grey(0.2f);
        finish.specular = black;
    }
    // Exporters disagree on which way transparency runs, and none means a surface to be invisible.
    finish.diffuse.a() = opacity > 0 ? opacity : 1;
}
} // namespace

Finish finishOf(const aiMaterial& material, Format format, bool isTextured)
{
    // Only glTF 2 has alpha modes.
    const aiString alphaMode = propertyOr(aiString(), material, AI_MATKEY_GLTF_ALPHAMODE);
    Finish finish = alphaMode.length > 0 ? gltfFinish(material, alphaMode.C_Str()) : classicFinish(material);
    if (alphaMode.length == 0) adaptToFormat(finish, format, isTextured);
    finish.shininess = finish.shininess > 0 ? std::min(finish.shininess, 128.0f) : 0;
    finish.ambient.a() = finish.specular.a() = finish.emission.a() = finish.diffuse.a();
    return finish;
}
} // namespace osgPlugins::models
