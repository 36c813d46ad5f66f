#include <osgText/Font>

#include "InstalledFonts.h"

#include <osg/Notify>

#include <algorithm>
#include <fstream>

namespace osgText
{
namespace
{
// Applications place their labels for a default font whose characters each fill a cell of this shape.
constexpr float cellWidth = 2.0f / 3.0f;
constexpr float cellDescent = 1.0f / 6.0f;

/// The glyph, stretched to the cell's width and padded to fill it. Ink that leaves the cell is kept.
Glyph* inCell(Glyph& ink)
{
    const auto em = static_cast<float>(ink.getFontResolution().second);
    const auto texels = [em](float length) { return static_cast<int>(std::lround(length * em)); };
    const int inkX = texels(ink.getHorizontalBearing().x()), inkY = texels(ink.getHorizontalBearing().y());
    const int advance = std::max(texels(ink.getHorizontalAdvance()), 1);
    const int left = std::min(inkX, 0), bottom = std::min(inkY, -texels(cellDescent));
    const int right = std::max(inkX + ink.s(), advance), top = std::max(inkY + ink.t(), texels(1 - cellDescent));

    auto* cell = new Glyph(ink.getFont(), ink.getGlyphCode());
    cell->allocateImage(right - left, top - bottom, 1, GL_ALPHA, GL_UNSIGNED_BYTE);
    std::fill_n(cell->data(), cell->getTotalSizeInBytes(), 0);
    for (int y = 0; y < ink.t(); ++y) std::copy_n(ink.data(0, y), ink.s(), cell->data(inkX - left, inkY - bottom + y));

    const float texelWidth = cellWidth / advance;
    cell->setFontResolution(ink.getFontResolution());
    cell->setWidth(cell->s() * texelWidth);
    cell->setHeight(cell->t() / em);
    cell->setHorizontalBearing({left * texelWidth, bottom / em});
    cell->setHorizontalAdvance(cellWidth);
    cell->setVerticalBearing(cell->getHorizontalBearing() - osg::Vec2(cellWidth / 2, 1 - cellDescent));
    cell->setVerticalAdvance(1);
    return cell;
}

/// A monospaced font, fitted to the cell.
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
        osg::ref_ptr<Glyph> ink = _source->getGlyph(resolution, charcode);
        return ink && ink->getHorizontalAdvance() > 0 ? inCell(*ink) : ink.release();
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
