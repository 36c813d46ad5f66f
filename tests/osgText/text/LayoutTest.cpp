#include "Fixtures.h"
#include "support/CapturedMessages.h"

#include <osg/DisplaySettings>
#include <osg/TriangleFunctor>
#include <osgText/Text3D>

#include <gtest/gtest.h>

namespace layout_test
{
using osgText::Text;
using test::blockText;

testing::AssertionResult hasBox(const osg::Drawable& text, const osg::Vec3& lowest, const osg::Vec3& highest)
{
    const osg::BoundingBox& box = text.getBoundingBox();
    if ((box._min - lowest).length() + (box._max - highest).length() < 1e-3f) return testing::AssertionSuccess();
    return testing::AssertionFailure() << box.xMin() << ' ' << box.yMin() << ' ' << box.zMin() << " to " << box.xMax()
                                       << ' ' << box.yMax() << ' ' << box.zMax();
}

osg::Vec3 centreOf(const Text& text, unsigned int index)
{
    osg::Vec3 bottomLeft, topRight, other;
    EXPECT_TRUE(text.getCharacterCorners(index, bottomLeft, other, other, topRight));
    return (bottomLeft + topRight) / 2;
}

// At height 8, a block is 4 by 6, starts 1 after the pen and advances it by 6.

TEST(TextLayout, EmptyTextHasNoBounds) { EXPECT_FALSE(blockText("", 8)->getBoundingBox().valid()); }

TEST(TextLayout, AlignmentChoosesThePointAtThePosition)
{
    const auto text = blockText("ab\nc", 8);
    EXPECT_TRUE(hasBox(*text, {0, -8, 0}, {11, 6, 0}));
    text->setAlignment(Text::LEFT_TOP);
    EXPECT_TRUE(hasBox(*text, {0, -14, 0}, {11, 0, 0}));
    text->setAlignment(Text::CENTER_CENTER);
    EXPECT_TRUE(hasBox(*text, {-5, -7, 0}, {5, 7, 0}));
    EXPECT_EQ(centreOf(*text, 2).x(), 0);
    text->setAlignment(Text::RIGHT_BOTTOM_BASE_LINE);
    EXPECT_TRUE(hasBox(*text, {-11, 0, 0}, {0, 14, 0}));
}

TEST(TextLayout, KernsUnlessToldNotTo)
{
    const auto text = blockText("AV", 8);
    EXPECT_EQ(centreOf(*text, 1).x(), 7);
    text->setKerningType(osgText::KERNING_NONE);
    EXPECT_EQ(centreOf(*text, 1).x(), 9);
}

TEST(TextLayout, RunsLeftwardsOrDownwards)
{
    const auto text = blockText("ab\nc", 8);
    text->setLayout(Text::RIGHT_TO_LEFT);
    EXPECT_EQ(centreOf(*text, 0), osg::Vec3(9, 3, 0));
    text->setLayout(Text::VERTICAL);
    EXPECT_EQ(centreOf(*text, 1), osg::Vec3(0, -12, 0));
    EXPECT_EQ(centreOf(*text, 2), osg::Vec3(8, -4, 0));
}

TEST(TextLayout, WrapsAfterSpacesAndHyphensAndLosesNoLetter)
{
    const auto text = blockText("ab cd-ef", 8);
    text->setMaximumWidth(24);
    EXPECT_EQ(text->getLineCount(), 3u);
    EXPECT_EQ(centreOf(*text, 2), osg::Vec3(3, -5, 0));
    EXPECT_EQ(centreOf(*text, 5), osg::Vec3(3, -13, 0));
    text->setMaximumWidth(1);
    EXPECT_EQ(text->getLineCount(), 7u);
    text->setMaximumHeight(8);
    EXPECT_EQ(text->getLineCount(), 2u);
}

TEST(TextLayout, CrLfIsOneLineBreak)
{
    const auto text = blockText("a\r\nb\r\n", 8);
    text->setLineSpacing(0.5f);
    EXPECT_TRUE(hasBox(*text, {0, -12, 0}, {5, 6, 0}));
}

TEST(TextLayout, BoundsFollowPlaneAspectShadowAndMargin)
{
    const auto text = blockText("a", 8);
    text->setCharacterSize(8, 0.5f);
    text->setPosition({100, 0, 0});
    text->setAxisAlignment(Text::YZ_PLANE);
    EXPECT_TRUE(hasBox(*text, {100, 0, 0}, {100, 10, 6}));
    text->setBackdropType(Text::DROP_SHADOW_BOTTOM_RIGHT);
    text->setBackdropOffset(0.25f);
    text->setDrawMode(Text::TEXT | Text::BOUNDINGBOX);
    text->setBoundingBoxMargin(1);
    EXPECT_TRUE(hasBox(*text, {100, -1, -3}, {100, 15, 7}));
}

TEST(TextLayout, ACopyIsLaidOutAndIndependent)
{
    const auto text = blockText("ab", 8);
    const osg::ref_ptr<Text> copy = new Text(*text);
    text->setText("");
    EXPECT_TRUE(hasBox(*copy, {0, 0, 0}, {11, 6, 0}));
}

TEST(TextState, StartsWithTheTechniqueThatTheSettingsName)
{
    osg::DisplaySettings& settings = *osg::DisplaySettings::instance();
    const std::string before = settings.getTextShaderTechnique();
    const test::CapturedMessages messages;
    for (const auto& [name, technique] : {std::pair("sdf", osgText::SIGNED_DISTANCE_FIELD),
                                          {"ALL", osgText::ALL_FEATURES},
                                          {"NONE", osgText::NO_TEXT_SHADER},
                                          {"BLURRY", osgText::GREYSCALE}})
    {
        settings.setTextShaderTechnique(name);
        EXPECT_EQ(osg::ref_ptr(new Text)->getShaderTechnique(), technique) << name;
    }
    settings.setTextShaderTechnique(before);
    EXPECT_EQ(messages.count("BLURRY"), 1);
}

TEST(TextState, KeepsWhatTheApplicationAdded)
{
    const osg::ref_ptr<Text> text = new Text;
    text->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    text->setBackdropType(Text::OUTLINE);
    EXPECT_EQ(text->getStateSet()->getMode(GL_DEPTH_TEST), osg::StateAttribute::OFF);
    EXPECT_EQ(text->getStateSet()->getRenderingHint(), osg::StateSet::TRANSPARENT_BIN);
}

/// A closed surface whose triangles face outwards has this volume, wherever the origin is.
struct Volume
{
    float total = 0;
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c) { total += a * (b ^ c) / 6; }
};

float volumeOf(const osgText::Text3D& text)
{
    osg::TriangleFunctor<Volume> volume;
    text.accept(volume);
    return volume.total;
}

TEST(SolidText, IsAClosedSolidBehindItsPlane)
{
    const auto text = blockText<osgText::Text3D>("ab", 8);
    text->setCharacterDepth(2);
    text->setPosition({1, 2, 3});
    EXPECT_TRUE(hasBox(*text, {1, 2, 1}, {11, 8, 3}));
    EXPECT_NEAR(volumeOf(*text), 2 * 4 * 6 * 2, 0.01);

    // Each bevel is a frustum 0.5 deep, from 4 by 6 to 2 by 4.
    auto* bevel = new osgText::Bevel;
    bevel->setBevelThickness(0.125f);
    text->getStyle()->setBevel(bevel);
    text->update();
    EXPECT_NEAR(volumeOf(*text), 2 * (24 + 2 * 0.5 * (24 + 4 * 15 + 8) / 6), 0.01);
}

TEST(SolidText, LeavesTheHoleOfARealLetterOpen)
{
    const osg::ref_ptr<osgText::Text3D> text = new osgText::Text3D;
    text->setFont(test::installedFont);
    text->setText("O");
    const osg::Vec3 size = text->getBoundingBox()._max - text->getBoundingBox()._min;
    const float filled = volumeOf(*text) / (size.x() * size.y() * size.z());
    EXPECT_GT(filled, 0.15f);
    EXPECT_LT(filled, 0.4f);
}
} // namespace layout_test
