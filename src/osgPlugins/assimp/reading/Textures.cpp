#include "Textures.h"

#include "Companions.h"

#include "osg/images/ImageConversion.h"
#include "osgPlugins/assimp/Conventions.h"

#include <osg/ImageUtils>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <assimp/GltfMaterial.h>

#include <cstring>
#include <sstream>

namespace osgPlugins::models
{
namespace
{
osg::ref_ptr<osg::Image> imageOfTexels(const aiTexture& texture)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(int(texture.mWidth), int(texture.mHeight), 1, GL_BGRA, GL_UNSIGNED_BYTE);
    if (!image->valid()) return nullptr;
    std::memcpy(image->data(), texture.pcData, image->getTotalSizeInBytes());
    image->setInternalTextureFormat(GL_RGBA);
    image->flipVertical();
    return image;
}

/// Files often give no kind for an image, or the wrong one.
std::string extensionOf(const aiTexture& texture, std::string_view bytes)
{
    if (bytes.starts_with("\x89PNG")) return "png";
    if (bytes.starts_with("\xFF\xD8")) return "jpg";
    return texture.achFormatHint[0] ? osg::text::lowerCase(texture.achFormatHint)
                                    : osgDB::getLowerCaseFileExtension(texture.mFilename.C_Str());
}

osg::ref_ptr<osg::Image> embeddedImage(const aiTexture& texture, const std::string& name, const Job& job)
{
    if (texture.mHeight > 0) return imageOfTexels(texture);
    std::istringstream bytes(std::string(reinterpret_cast<const char*>(texture.pcData), texture.mWidth));
    const std::string extension = extensionOf(texture, bytes.view());
    const osgDB::ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension(extension);
    osgDB::ReaderWriter::ReadResult result =
        format ? format->readImage(bytes, job.options.get()) : "there is no plugin for ." + extension + " files";
    if (!result.validImage()) job.warn("the embedded texture \"" + name + "\" is left out: " + result.statusMessage());
    return result.getImage();
}

osg::Texture::WrapMode wrapOf(int mode)
{
    switch (mode)
    {
    case aiTextureMapMode_Clamp: return osg::Texture::CLAMP_TO_EDGE;
    case aiTextureMapMode_Mirror: return osg::Texture::MIRROR;
    case aiTextureMapMode_Decal: return osg::Texture::CLAMP_TO_BORDER;
    default: return osg::Texture::REPEAT;
    }
}

void setSampling(osg::Texture2D& texture, const aiMaterial& material, aiTextureType type)
{
    texture.setWrap(osg::Texture::WRAP_S, wrapOf(propertyOr(0, material, AI_MATKEY_MAPPINGMODE_U(type, 0))));
    texture.setWrap(osg::Texture::WRAP_T, wrapOf(propertyOr(0, material, AI_MATKEY_MAPPINGMODE_V(type, 0))));
    // glTF's filters are OpenGL's numbers.
    if (propertyOr(0, material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GL_NEAREST)
        texture.setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    const int filter = propertyOr(0, material, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(type, 0));
    if (filter == GL_NEAREST || filter == GL_LINEAR ||
        (filter >= GL_NEAREST_MIPMAP_NEAREST && filter <= GL_LINEAR_MIPMAP_LINEAR))
        texture.setFilter(osg::Texture::MIN_FILTER, osg::Texture::FilterMode(filter));
}

/// Assimp's form of KHR_texture_transform is only right for even scales, so this goes back to the file's numbers.
osg::Matrix gltfTextureMatrix(const aiUVTransform& transform)
{
    const double angle = -transform.mRotation, sine = std::sin(angle), cosine = std::cos(angle);
    const osg::Vec3d scale(transform.mScaling.x, transform.mScaling.y, 1);
    const osg::Vec3d offset(transform.mTranslation.x - scale.x() * (1 + sine - cosine) / 2,
                            1 - transform.mTranslation.y + scale.y() * (sine + cosine - 3) / 2, 0);
    const osg::Matrix flip = osg::Matrix::scale(1, -1, 1) * osg::Matrix::translate(0, 1, 0);
    return flip * osg::Matrix::scale(scale) * osg::Matrix::rotate(-angle, osg::Z_AXIS) *
           osg::Matrix::translate(offset) * flip;
}

osg::ref_ptr<osg::Image> rgbaCopyOf(const osg::Texture2D& texture)
{
    osg::ref_ptr<osg::Image> copy =
        osg::pixels::convert(osg::pixels::View::of(*texture.getImage()), GL_RGBA, GL_UNSIGNED_BYTE);
    if (copy) copy->setWriteHint(osg::Image::STORE_INLINE);
    return copy;
}

osg::ref_ptr<osg::Texture2D> withImage(const osg::Texture2D& texture, osg::Image* image)
{
    osg::ref_ptr<osg::Texture2D> copy = new osg::Texture2D(texture);
    if (image) copy->setImage(image);
    return copy;
}
} // namespace

osg::Image* Textures::imageNamed(const std::string& name)
{
    const auto [entry, isNew] = _images.try_emplace(name);
    if (!isNew) return entry->second.get();

    const aiTexture* embedded = _import.scene().GetEmbeddedTexture(name.c_str());
    const bool isEmbedded = embedded && embedded->pcData && embedded->mWidth > 0;
    entry->second = isEmbedded ? embeddedImage(*embedded, name, _import.job) : readCompanionImage(name, _import.job);
    if (isEmbedded && entry->second) entry->second->setWriteHint(osg::Image::STORE_INLINE);
    return entry->second.get();
}

osg::Matrix Textures::matrixOf(const aiMaterial& material, aiTextureType type, const std::string& image) const
{
    const auto& objMatrices = _import.objMaterials.textureMatrices;
    if (const auto found = objMatrices.find({material.GetName().C_Str(), image}); found != objMatrices.end())
        return found->second;

    const aiUVTransform transform = propertyOr(aiUVTransform(), material, AI_MATKEY_UVTRANSFORM(type, 0));
    if (_import.job.format == Format::Gltf) return gltfTextureMatrix(transform);
    const osg::Vec3d center(0.5, 0.5, 0), offset(transform.mTranslation.x, transform.mTranslation.y, 0);
    return osg::Matrix::scale(transform.mScaling.x, transform.mScaling.y, 1) * osg::Matrix::translate(-center) *
           osg::Matrix::rotate(transform.mRotation, osg::Z_AXIS) * osg::Matrix::translate(center + offset);
}

TextureMap Textures::find(const aiMaterial& material, aiTextureType type)
{
    const std::string name = propertyOr(aiString(), material, AI_MATKEY_TEXTURE(type, 0)).C_Str();
    osg::Image* image = name.empty() ? nullptr : imageNamed(name);
    if (!image) return {};

    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    setSampling(*texture, material, type);
    const auto alike = std::ranges::find_if(
        _textures, [&](const auto& other) { return other->getImage() == image && other->compare(*texture) == 0; });
    return {alike == _textures.end() ? _textures.emplace_back(texture) : *alike,
            unsigned(propertyOr(0, material, AI_MATKEY_UVWSRC(type, 0))), matrixOf(material, type, name)};
}

osg::ref_ptr<osg::Texture2D> asOpacity(const osg::Texture2D& texture)
{
    const osg::ref_ptr<osg::Image> image = rgbaCopyOf(texture);
    const bool hasAlpha = image && image->isImageTranslucent();
    for (unsigned at = 0; image && at < image->getTotalSizeInBytes(); at += 4)
    {
        unsigned char* texel = image->data() + at;
        if (!hasAlpha) texel[3] = (texel[0] + texel[1] + texel[2]) / 3;
        std::fill_n(texel, 3, 255);
    }
    return withImage(texture, image.get());
}

osg::ref_ptr<osg::Texture2D> tinted(osg::Texture2D& texture, const osg::Vec4& color)
{
    if (color == white) return &texture;
    const osg::ref_ptr<osg::Image> image = rgbaCopyOf(texture);
    if (image) osg::offsetAndScaleImage(image.get(), osg::Vec4(), color);
    return withImage(texture, image.get());
}
} // namespace osgPlugins::models
