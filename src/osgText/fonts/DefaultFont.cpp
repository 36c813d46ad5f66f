#include <osgText/Font>

#include "InstalledFonts.h"

#include <osg/Notify>

#include <fstream>

namespace osgText
{
namespace
{
/// Applications lay out their labels for a default font whose characters are all this wide, in character heights.
constexpr float defaultPitch = 2.0f / 3.0f;

/// A monospaced font, widened or narrowed to the default pitch.
class DefaultFontImplementation : public Font::FontImplementation
{
public:
    explicit DefaultFontImplementation(Font& source) : _source(source.getImplementation())
    {
        source.setImplementation(nullptr);
    }

    std::string getFileName() const override { return {}; }
    bool supportsMultipleFontResolutions() const override { return true; }
    osg::Vec2 getKerning(const FontResolution&, unsigned int, unsigned int, KerningType) override { return {}; }
    bool hasVertical() const override { return false; }

    bool getVerticalSize(float& ascender, float& descender) const override
    {
        return _source->getVerticalSize(ascender, descender);
    }

    Glyph* getGlyph(const FontResolution& resolution, unsigned int charcode) override
    {
        _source->_facade = _facade;
        Glyph* glyph = _source->getGlyph(resolution, charcode);
        if (!glyph || glyph->getHorizontalAdvance() <= 0) return glyph;

        const float stretch = defaultPitch / glyph->getHorizontalAdvance();
        const osg::Vec2 scale(stretch, 1);
        glyph->setWidth(glyph->getWidth() * stretch);
        glyph->setHorizontalBearing(osg::componentMultiply(glyph->getHorizontalBearing(), scale));
        glyph->setVerticalBearing(osg::componentMultiply(glyph->getVerticalBearing(), scale));
        glyph->setHorizontalAdvance(defaultPitch);
        return glyph;
    }

    Glyph3D* getGlyph3D(const FontResolution& resolution, unsigned int charcode) override
    {
        _source->_facade = _facade;
        return _source->getGlyph3D(resolution, charcode);
    }

private:
    osg::ref_ptr<Font::FontImplementation> _source;
};

osg::ref_ptr<Font> loadDefaultFont()
{
    // Read as a stream, so that it is not the object that readFontFile caches for the same file.
    std::ifstream file(matchInstalledFont("monospace"), std::ios::binary);
    const osg::ref_ptr<Font> source = file ? readRefFontStream(file) : nullptr;
    if (source && source->getImplementation()) return new Font(new DefaultFontImplementation(*source));
    OSG_WARN << "Text with no font is not drawn: fontconfig names no font that can be read" << std::endl;
    return new Font;
}
} // namespace

osg::ref_ptr<Font> Font::getDefaultFont()
{
    static const osg::ref_ptr<Font> font = loadDefaultFont();
    return font;
}
} // namespace osgText
