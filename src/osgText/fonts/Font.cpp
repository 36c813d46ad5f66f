#include <osgText/Font>

#include <osg/os_utils>

#include <bit>
#include <mutex>

namespace osgText
{
namespace
{
/// The key under which a font with a single resolution keeps its glyphs.
constexpr FontResolution anyResolution(0, 0);
} // namespace

Font::Font(FontImplementation* implementation)
{
    setImplementation(implementation);
    if (unsigned int limit = 0; osg::getEnvVar("OSG_MAX_TEXTURE_SIZE", limit) && limit > 0)
        _textureWidthHint = _textureHeightHint = std::min(limit, _textureWidthHint);
}

Font::~Font() { setImplementation(nullptr); }

void Font::setImplementation(FontImplementation* implementation)
{
    if (_implementation) _implementation->_facade = nullptr;
    _implementation = implementation;
    if (_implementation) _implementation->_facade = this;
}

std::string Font::getFileName() const { return _implementation ? _implementation->getFileName() : std::string(); }

Glyph* Font::getGlyph(const FontResolution& resolution, unsigned int charcode)
{
    if (!_implementation) return nullptr;
    const FontResolution& key = _implementation->supportsMultipleFontResolutions() ? resolution : anyResolution;
    const std::lock_guard lock(_glyphMapMutex);
    const auto [entry, isNew] = _sizeGlyphMap[key].try_emplace(charcode);
    if (!isNew) return entry->second.get();

    Glyph* glyph = _implementation->getGlyph(resolution, charcode);
    if (glyph && glyph->getFontResolution() == anyResolution) glyph->setFontResolution(resolution);
    entry->second = glyph;
    return glyph;
}

Glyph3D* Font::getGlyph3D(const FontResolution& resolution, unsigned int charcode)
{
    if (!_implementation) return nullptr;
    const FontResolution& key = _implementation->supportsMultipleFontResolutions() ? resolution : anyResolution;
    const std::lock_guard lock(_glyphMapMutex);
    const auto [entry, isNew] = _sizeGlyph3DMap[key].try_emplace(charcode);
    if (isNew) entry->second = _implementation->getGlyph3D(resolution, charcode);
    return entry->second.get();
}

void Font::addGlyph(const FontResolution& resolution, unsigned int charcode, Glyph* glyph)
{
    const std::lock_guard lock(_glyphMapMutex);
    _sizeGlyphMap[resolution][charcode] = glyph;
}

osg::Vec2 Font::getKerning(const FontResolution& resolution, unsigned int left, unsigned int right, KerningType type)
{
    if (!_implementation) return {};
    const std::lock_guard lock(_glyphMapMutex);
    return _implementation->getKerning(resolution, left, right, type);
}

bool Font::hasVertical() const { return _implementation && _implementation->hasVertical(); }

bool Font::getVerticalSize(float& ascender, float& descender) const
{
    return _implementation && _implementation->getVerticalSize(ascender, descender);
}

void Font::setTextureSizeHint(unsigned int width, unsigned int height)
{
    _textureWidthHint = width;
    _textureHeightHint = height;
}

void Font::assignGlyphToGlyphTexture(Glyph* glyph, ShaderTechnique technique)
{
    const std::lock_guard lock(_glyphMapMutex);
    if (!glyph || glyph->getTextureInfo(technique)) return;

    int x = 0, y = 0;
    for (const osg::ref_ptr<GlyphTexture>& page : _glyphTextureList)
        if (page->getShaderTechnique() == technique && page->getSpaceForGlyph(glyph, x, y))
            return page->addGlyph(glyph, x, y);

    GlyphTexture& page = *_glyphTextureList.emplace_back(new GlyphTexture);
    // A glyph that is larger than the hint gets a page that holds it.
    const unsigned int needed = std::bit_ceil(std::max(glyph->s(), glyph->t()) + 2u * page.getTexelMargin(glyph));
    page.setTextureSize(std::max(_textureWidthHint, needed), std::max(_textureHeightHint, needed));
    page.setShaderTechnique(technique);
    page.setFilter(osg::Texture::MIN_FILTER, _minFilterHint);
    page.setFilter(osg::Texture::MAG_FILTER, _magFilterHint);
    page.setMaxAnisotropy(_maxAnisotropy);
    page.getSpaceForGlyph(glyph, x, y);
    page.addGlyph(glyph, x, y);
}

void Font::resizeGLObjectBuffers(unsigned int maxSize)
{
    const std::lock_guard lock(_glyphMapMutex);
    for (const osg::ref_ptr<osg::StateSet>& stateSet : _statesets) stateSet->resizeGLObjectBuffers(maxSize);
    for (const osg::ref_ptr<GlyphTexture>& page : _glyphTextureList) page->resizeGLObjectBuffers(maxSize);
}

void Font::releaseGLObjects(osg::State* state) const
{
    const std::lock_guard lock(_glyphMapMutex);
    for (const osg::ref_ptr<osg::StateSet>& stateSet : _statesets) stateSet->releaseGLObjects(state);
    for (const osg::ref_ptr<GlyphTexture>& page : _glyphTextureList) page->releaseGLObjects(state);
}
} // namespace osgText
