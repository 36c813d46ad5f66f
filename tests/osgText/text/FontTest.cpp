#include "Fixtures.h"
#include "support/CapturedMessages.h"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

namespace font_test
{
using osgText::Font;

TEST(FontFiles, AreFoundAmongTheInstalledOnesAndShared)
{
    const osg::ref_ptr<Font> font = osgText::readRefFontFile("fonts/DEJAVUSERIF.TTF");
    ASSERT_TRUE(font);
    EXPECT_TRUE(font->getFileName().ends_with(test::installedFont));
    EXPECT_EQ(font, osgText::readRefFontFile(test::installedFont));
}

TEST(FontFiles, GiveMeasurementsInCharacterHeights)
{
    std::ifstream file(osgText::findFontFile(test::installedFont), std::ios::binary);
    const osg::ref_ptr<Font> font = osgText::readRefFontStream(file);
    ASSERT_TRUE(font);
    for (const unsigned int size : {32u, 100u})
    {
        // The font's own tables give a cap height of 1493 and an advance of 1786, out of 2048.
        const osgText::Glyph* glyph = font->getGlyph({size, size}, 'H');
        EXPECT_NEAR(glyph->getHeight(), 1493 / 2048.0, 1.0 / size);
        EXPECT_NEAR(glyph->getHorizontalAdvance(), 1786 / 2048.0, 1.0 / size);
        EXPECT_LT(font->getKerning({size, size}, 'A', 'V', osgText::KERNING_DEFAULT).x(), 0);
    }
    EXPECT_LE(font->getGlyph({~0u, ~0u}, 'H')->t(), 1024);
    EXPECT_NE(font->getGlyph({0, 0}, 'H'), nullptr);
}

TEST(FontFiles, ThatAreMissingOrDamagedAreReported)
{
    const test::CapturedMessages messages;
    EXPECT_FALSE(osgText::readRefFontFile("no-such-font.ttf"));
    std::istringstream junk(std::string(4096, 'x')), empty;
    EXPECT_FALSE(osgText::readRefFontStream(junk));
    EXPECT_FALSE(osgText::readRefFontStream(empty));
    EXPECT_TRUE(messages.contains("no-such-font.ttf"));
    EXPECT_TRUE(messages.contains("not in a font format"));
}

TEST(DefaultFont, HasCellsTwoThirdsAsWideAsHigh)
{
    const osg::ref_ptr<osgText::Text> text = new osgText::Text;
    text->setCharacterSize(30);
    text->setText("i.n");
    EXPECT_EQ(text->getFont(), nullptr);
    EXPECT_NEAR(text->getBoundingBox().xMax(), 60, 0.01);
    EXPECT_NEAR(text->getBoundingBox().yMin(), -5, 0.5);
    EXPECT_NEAR(text->getBoundingBox().yMax(), 25, 0.5);
}

TEST(GlyphPages, KeepGlyphsApartAndGrowForLargeOnes)
{
    const osg::ref_ptr<Font> font = new Font(new test::BlockFont);
    font->setTextureSizeHint(128, 128);
    for (unsigned int code = 'a'; code <= 'z'; ++code)
        font->getGlyph({32, 32}, code)->getOrCreateTextureInfo(osgText::GREYSCALE);
    font->getGlyph({256, 256}, 'a')->getOrCreateTextureInfo(osgText::GREYSCALE);

    long ink = 0;
    for (const auto& page : font->getGlyphTextureList())
        ink += std::count(page->getImage()->data(), page->getImage()->data() + page->getImage()->getTotalSizeInBytes(),
                          255);
    EXPECT_EQ(ink, 26 * 16 * 24 + 128 * 192);
}
} // namespace font_test
