#include <osgText/Glyph>

#include "DistanceField.h"

#include <cstring>
#include <mutex>

namespace osgText
{
namespace
{
/// The glyph's coverage, with an empty margin all round.
std::vector<std::uint8_t> paddedCoverage(const Glyph& glyph, int margin)
{
    const int width = glyph.s() + 2 * margin;
    std::vector<std::uint8_t> coverage(std::size_t(width) * (glyph.t() + 2 * margin));
    if (!glyph.data()) return coverage;
    // Where an application's glyph has several channels, the last is its alpha.
    const unsigned int last = std::max(glyph.getPixelSizeInBits() / 8, 1u) - 1;
    for (int y = 0; y < glyph.t(); ++y)
        for (int x = 0; x < glyph.s(); ++x) coverage[(y + margin) * width + x + margin] = glyph.data(x, y)[last];
    return coverage;
}
} // namespace

GlyphTexture::GlyphTexture()
{
    setWrap(WRAP_S, CLAMP_TO_EDGE);
    setWrap(WRAP_T, CLAMP_TO_EDGE);
    setResizeNonPowerOfTwoHint(false);
}

GlyphTexture::~GlyphTexture() = default;

int GlyphTexture::compare(const osg::StateAttribute& other) const
{
    return this == &other ? 0 : std::less<const osg::StateAttribute*>()(this, &other) ? -1 : 1;
}

int GlyphTexture::getEffectMargin(const Glyph* glyph) { return effectReach(glyph->getFontResolution().second); }

int GlyphTexture::getTexelMargin(const Glyph* glyph)
{
    return filterMargin(glyph->s(), glyph->t()) + getEffectMargin(glyph);
}

bool GlyphTexture::getSpaceForGlyph(Glyph* glyph, int& posX, int& posY)
{
    const int margin = getTexelMargin(glyph);
    const int width = glyph->s() + 2 * margin, height = glyph->t() + 2 * margin;

    const std::lock_guard lock(_mutex);
    const bool fitsInRow = _partUsedX + width <= getTextureWidth();
    const int left = fitsInRow ? _partUsedX : 0, bottom = fitsInRow ? _usedY : _partUsedY;
    if (left + width > getTextureWidth() || bottom + height > getTextureHeight()) return false;

    _usedY = bottom;
    _partUsedX = left + width;
    _partUsedY = std::max(_partUsedY, bottom + height);
    posX = left + margin;
    posY = bottom + margin;
    return true;
}

void GlyphTexture::addGlyph(Glyph* glyph, int posX, int posY)
{
    const auto texCoord = [this](float x, float y) { return osg::Vec2(x / getTextureWidth(), y / getTextureHeight()); };
    const osg::ref_ptr<Glyph::TextureInfo> info = new Glyph::TextureInfo(
        this, posX, posY, texCoord(posX, posY), texCoord(posX + glyph->s(), posY + glyph->t()), getTexelMargin(glyph));

    const std::lock_guard lock(_mutex);
    _glyphs.emplace_back(glyph);
    copyGlyphImage(glyph, info.get());
    glyph->setTextureInfo(_shaderTechnique, info.get());
}

void GlyphTexture::copyGlyphImage(Glyph* glyph, Glyph::TextureInfo* info)
{
    osg::Image& page = *createImage();
    const int reach = getEffectMargin(glyph), width = glyph->s() + 2 * reach;
    const std::vector<std::uint8_t> coverage = paddedCoverage(*glyph, reach);
    const bool hasField = page.getPixelFormat() == GL_LUMINANCE_ALPHA;
    const std::vector<std::uint8_t> field = hasField ? distanceField(coverage, width, reach) : decltype(field)();

    for (int i = 0; i < std::ssize(coverage); ++i)
    {
        const int x = info->texturePositionX - reach + i % width, y = info->texturePositionY - reach + i / width;
        if (x < 0 || y < 0 || x >= page.s() || y >= page.t()) continue;
        unsigned char* texel = page.data(x, y);
        if (hasField) *texel++ = field[i];
        *texel = coverage[i];
    }
    page.dirty();
}

osg::Image* GlyphTexture::createImage()
{
    if (getImage()) return getImage();
    const osg::ref_ptr<osg::Image> page = new osg::Image;
    const GLenum format = _shaderTechnique & SIGNED_DISTANCE_FIELD ? GL_LUMINANCE_ALPHA : GL_ALPHA;
    page->allocateImage(getTextureWidth(), getTextureHeight(), 1, format, GL_UNSIGNED_BYTE);
    if (page->data()) std::memset(page->data(), 0, page->getTotalSizeInBytes());
    setImage(page.get());
    return page.get();
}

void GlyphTexture::apply(osg::State& state) const
{
    // Another thread may be laying out text that adds glyphs to the image.
    const std::lock_guard lock(_mutex);
    Texture2D::apply(state);
}
} // namespace osgText
