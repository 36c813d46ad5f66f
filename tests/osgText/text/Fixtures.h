#pragma once

#include <osgText/Text>

#include <cstring>

namespace test
{
/// Every character but the space is a solid block, 0.5 wide and 0.75 high, that starts 0.125 after the pen and
/// advances it by 0.75. "AV" is kerned by -0.25. Expected values can so be worked out without FreeType.
class BlockFont : public osgText::Font::FontImplementation
{
public:
    std::string getFileName() const override { return {}; }
    bool supportsMultipleFontResolutions() const override { return true; }
    bool hasVertical() const override { return true; }

    osgText::Glyph* getGlyph(const osgText::FontResolution& resolution, unsigned int charcode) override
    {
        auto* glyph = measured(new osgText::Glyph(_facade, charcode));
        if (charcode == ' ') return glyph;
        glyph->allocateImage(resolution.first / 2, resolution.second * 3 / 4, 1, GL_ALPHA, GL_UNSIGNED_BYTE);
        std::memset(glyph->data(), 255, glyph->getTotalSizeInBytes());
        return glyph;
    }

    osgText::Glyph3D* getGlyph3D(const osgText::FontResolution&, unsigned int charcode) override
    {
        const osg::Vec3 corners[] = {{0.125f, 0, 0}, {0.125f, 0.75f, 0}, {0.625f, 0.75f, 0}, {0.625f, 0, 0}};
        auto* glyph = measured(new osgText::Glyph3D(_facade, charcode));
        glyph->setRawVertexArray(new osg::Vec3Array(4, corners));
        glyph->getRawFacePrimitiveSetList().emplace_back(new osg::DrawArrays(GL_POLYGON, 0, 4));
        return glyph;
    }

    osg::Vec2 getKerning(const osgText::FontResolution&, unsigned int left, unsigned int right,
                         osgText::KerningType) override
    {
        return {left == 'A' && right == 'V' ? -0.25f : 0, 0};
    }

private:
    template<typename G> static G* measured(G* glyph)
    {
        const bool space = glyph->getGlyphCode() == ' ';
        glyph->setWidth(space ? 0 : 0.5f);
        glyph->setHeight(space ? 0 : 0.75f);
        glyph->setHorizontalBearing({space ? 0 : 0.125f, 0});
        glyph->setHorizontalAdvance(0.75f);
        glyph->setVerticalBearing({-0.25f, -0.875f});
        glyph->setVerticalAdvance(1);
        return glyph;
    }
};

template<typename T = osgText::Text> osg::ref_ptr<T> blockText(const char* string, float height)
{
    osg::ref_ptr<T> text = new T;
    text->setFont(new osgText::Font(new BlockFont));
    // Drivers differ in how much anisotropic filtering blurs.
    text->getFont()->setMaxAnisotropy(1);
    text->setCharacterSize(height);
    text->setText(string);
    return text;
}

/// From the package fonts-dejavu-core.
constexpr const char* installedFont = "DejaVuSerif.ttf";
} // namespace test
