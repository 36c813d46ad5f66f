#pragma once

#include <osgText/Font>

#include <ft2build.h>
#include FT_FREETYPE_H

namespace osgPlugins
{
/// Each font has a FreeType library of its own, so that different fonts need no common lock.
class FreeTypeFont : public osgText::Font::FontImplementation
{
public:
    FreeTypeFont(std::string bytes, std::string fileName, bool monochrome);

    /// Gives what is wrong with the bytes; empty if the font is now ready.
    std::string open(long faceIndex);

    std::string getFileName() const override { return _fileName; }
    bool supportsMultipleFontResolutions() const override { return true; }
    osgText::Glyph* getGlyph(const osgText::FontResolution& resolution, unsigned int charcode) override;
    osgText::Glyph3D* getGlyph3D(const osgText::FontResolution& resolution, unsigned int charcode) override;
    osg::Vec2 getKerning(const osgText::FontResolution& resolution, unsigned int left, unsigned int right,
                         osgText::KerningType type) override;
    bool hasVertical() const override { return FT_HAS_VERTICAL(_face); }
    bool getVerticalSize(float& ascender, float& descender) const override;

private:
    ~FreeTypeFont() override;

    bool setResolution(const osgText::FontResolution& resolution);
    FT_UInt indexOf(unsigned int charcode) const;
    bool load(const osgText::FontResolution& resolution, unsigned int charcode, FT_Int32 flags);
    void copyMetrics(osgText::GlyphMetrics& glyph) const;

    const std::string _bytes; ///< FreeType reads from these for as long as the face lives
    const std::string _fileName;
    const bool _monochrome;
    FT_Library _library = nullptr;
    FT_Face _face = nullptr;
    osgText::FontResolution _requested{0, 0};
    float _unit = 0; ///< FreeType's unit, a 64th of a texel, in character heights
};
} // namespace osgPlugins
