#include <osgUtil/Optimizer>

#include "AttributeOrder.h"
#include "ByteKey.h"
#include "ShelfPacking.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace osgUtil
{
namespace passes
{
namespace
{

bool canCopyTexels(const osg::Image* image)
{
    return isStillImage(image) && image->r() == 1 && !image->isCompressed() && !image->isMipmap() &&
           image->getPixelSizeInBits() >= 8 && image->getPixelSizeInBits() % 8 == 0;
}

bool canShareAnImage(const osg::Texture2D& texture)
{
    const auto clamps = [&](osg::Texture::WrapParameter axis) {
        return texture.getWrap(axis) == osg::Texture::CLAMP || texture.getWrap(axis) == osg::Texture::CLAMP_TO_EDGE;
    };
    return clamps(osg::Texture::WRAP_S) && clamps(osg::Texture::WRAP_T) && texture.getBorderWidth() == 0 &&
           !texture.getSubloadCallback() && !texture.getReadPBuffer();
}

/// What the sources of one atlas must agree in.
std::string kindOfSource(const osg::Image& image, const osg::Texture2D* texture)
{
    ByteKey key;
    key.add(image.getPixelFormat(), image.getDataType(), image.getInternalTextureFormat());
    if (!texture) return key.bytes();

    const osg::Texture2D& t = *texture;
    const bool hasOwnFormat = t.getInternalFormatMode() == osg::Texture::USE_USER_DEFINED_FORMAT;
    key.add(t.getFilter(osg::Texture::MIN_FILTER), t.getFilter(osg::Texture::MAG_FILTER), t.getMaxAnisotropy(),
            t.getMinLOD(), t.getMaxLOD(), t.getLODBias(), t.getInternalFormatMode(),
            hasOwnFormat ? t.getInternalFormat() : 0, t.getShadowComparison(), t.getShadowCompareFunc(),
            t.getShadowTextureMode(), t.getShadowAmbient(), t.getShaderComponent());
    for (int i = 0; i < 4; ++i) key.add(t.getBorderColor()[i], t.getSwizzle()[i]);
    return key.bytes();
}

/// Fills a run with copies of one texel, by doubling what is there.
void repeatTexel(unsigned char* to, const unsigned char* texel, std::size_t texelSize, std::size_t runSize)
{
    if (runSize == 0) return;
    std::memcpy(to, texel, texelSize);
    for (std::size_t done = texelSize; done < runSize; done *= 2)
        std::memcpy(to + done, to, std::min(done, runSize - done));
}

void paintTile(osg::Image& atlas, const Tile& tile, const osg::Image& image, int margin)
{
    const std::size_t texel = image.getPixelSizeInBits() / 8, side = margin * texel, width = image.s() * texel;
    const std::size_t fromStep = image.getRowStepInBytes(), toStep = atlas.getRowStepInBytes();
    unsigned char* const corner = atlas.data(tile.x, tile.y);
    const auto row = [&](int y) { return corner + y * toStep; };

    for (int y = 0; y < image.t(); ++y)
    {
        const unsigned char* from = image.data() + y * fromStep;
        unsigned char* to = row(margin + y);
        repeatTexel(to, from, texel, side);
        std::memcpy(to + side, from, width);
        repeatTexel(to + side + width, from + width - texel, texel, side);
    }
    for (int y = 0; y < margin; ++y)
    {
        std::memcpy(row(y), row(margin), width + 2 * side);
        std::memcpy(row(margin + image.t() + y), row(margin + image.t() - 1), width + 2 * side);
    }
}

osg::ref_ptr<osg::Texture2D> makeBlankAtlas(int width, int height, const osg::Image& format,
                                            const osg::Texture2D* settings, unsigned number)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(width, height, 1, format.getPixelFormat(), format.getDataType(), int(format.getPacking()));
    image->setInternalTextureFormat(format.getInternalTextureFormat());
    image->setFileName("atlas_" + std::to_string(number) + ".rgb");
    // No file has that name.
    image->setWriteHint(osg::Image::STORE_INLINE);

    osg::ref_ptr<osg::Texture2D> atlas = settings ? new osg::Texture2D(*settings) : new osg::Texture2D;
    atlas->setName("");
    atlas->setImage(image);
    atlas->setTextureSize(0, 0);
    atlas->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    atlas->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    return atlas;
}

} // namespace
} // namespace passes

using AtlasBuilder = Optimizer::TextureAtlasBuilder;

AtlasBuilder::TextureAtlasBuilder() = default;

void AtlasBuilder::reset()
{
    _sources.clear();
    _indices.clear();
}

void AtlasBuilder::setMaximumAtlasSize(int width, int height)
{
    _maximumAtlasWidth = width;
    _maximumAtlasHeight = height;
}

void AtlasBuilder::setMargin(int margin) { _margin = std::max(margin, 0); }

void AtlasBuilder::addSource(const osg::Image* image)
{
    if (image && !_indices.contains(image)) addSource(image, nullptr);
}

void AtlasBuilder::addSource(const osg::Texture2D* texture)
{
    if (texture && _indices.try_emplace(texture, getNumSources()).second) addSource(texture->getImage(), texture);
}

void AtlasBuilder::addSource(const osg::Image* image, const osg::Texture2D* texture)
{
    if (image) _indices.try_emplace(image, getNumSources());
    _sources.push_back({image, texture, nullptr, {}});
}

unsigned int AtlasBuilder::indexOf(const osg::Object* imageOrTexture) const
{
    const auto entry = _indices.find(imageOrTexture);
    return entry == _indices.end() ? getNumSources() : entry->second;
}

const AtlasBuilder::Source& AtlasBuilder::sourceAt(unsigned int i) const
{
    static const Source none;
    return i < _sources.size() ? _sources[i] : none;
}

osg::Image* AtlasBuilder::getImageAtlas(unsigned int i)
{
    osg::Texture2D* atlas = getTextureAtlas(i);
    return atlas ? atlas->getImage() : nullptr;
}

void AtlasBuilder::buildAtlas()
{
    std::map<std::string, std::size_t> kinds;
    std::vector<std::vector<unsigned>> sourcesByKind;
    for (unsigned i = 0; i < _sources.size(); ++i)
    {
        auto& [image, texture, atlas, matrix] = _sources[i];
        atlas = nullptr;
        matrix.makeIdentity();
        if (!passes::canCopyTexels(image.get()) || (texture && !passes::canShareAnImage(*texture))) continue;
        const std::int64_t margins = std::int64_t(2) * _margin;
        if (image->s() + margins > _maximumAtlasWidth || image->t() + margins > _maximumAtlasHeight) continue;

        const auto [kind, isNew] = kinds.try_emplace(passes::kindOfSource(*image, texture.get()), kinds.size());
        if (isNew) sourcesByKind.emplace_back();
        sourcesByKind[kind->second].push_back(i);
    }

    unsigned numAtlases = 0;
    for (const auto& alike : sourcesByKind) buildAtlas(alike, numAtlases);
}

void AtlasBuilder::buildAtlas(const std::vector<unsigned int>& alike, unsigned int& numAtlases)
{
    std::vector<passes::Tile> tiles;
    tiles.reserve(alike.size());
    for (const unsigned i : alike)
        tiles.push_back({_sources[i].image->s() + 2 * _margin, _sources[i].image->t() + 2 * _margin});

    for (const passes::Sheet& sheet : passes::packOnShelves(tiles, _maximumAtlasWidth, _maximumAtlasHeight))
    {
        if (sheet.tiles.size() < 2) continue;
        const int width = int(std::bit_ceil(unsigned(sheet.width))),
                  height = int(std::bit_ceil(unsigned(sheet.height)));
        const Source& first = _sources[alike[sheet.tiles.front()]];
        const auto atlas = passes::makeBlankAtlas(width, height, *first.image, first.texture.get(), numAtlases++);
        if (!atlas->getImage()->valid()) continue;

        for (const unsigned index : sheet.tiles)
        {
            const passes::Tile& tile = tiles[index];
            Source& source = _sources[alike[index]];
            passes::paintTile(*atlas->getImage(), tile, *source.image, _margin);
            source.atlas = atlas;
            source.matrix =
                osg::Matrix::scale(double(source.image->s()) / width, double(source.image->t()) / height, 1);
            source.matrix.setTrans(double(tile.x + _margin) / width, double(tile.y + _margin) / height, 0);
        }
    }
}

} // namespace osgUtil
