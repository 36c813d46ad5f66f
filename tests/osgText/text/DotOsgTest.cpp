#include "Fixtures.h"
#include "support/CapturedMessages.h"

#include <osg/Program>
#include <osgDB/Registry>
#include <osgText/FadeText>
#include <osgText/Text3D>

#include <gtest/gtest.h>

#include <sstream>

namespace dotosg_test
{
using osgText::Text;

const osgDB::ReaderWriter& format() { return *osgDB::Registry::instance()->getReaderWriterForExtension("osg"); }

template<typename T> osg::ref_ptr<T> parsed(const std::string& record)
{
    std::istringstream file(record);
    return &dynamic_cast<T&>(*format().readObject(file).getObject());
}

std::string printed(const osg::Object& text)
{
    std::ostringstream file;
    EXPECT_TRUE(format().writeObject(text, file).success());
    return file.str();
}

TEST(TextInDotOsg, EveryFieldIsWrittenAgainAsItWasRead)
{
    const std::string fields[] = {"color 1 0 0 1",
                                  "fontResolution 20 24",
                                  "characterSize 5 2",
                                  "characterSizeMode SCREEN_COORDS",
                                  "maximumWidth 30",
                                  "maximumHeight 40",
                                  "lineSpacing 0.5",
                                  "alignment RIGHT_CENTER",
                                  "layout VERTICAL",
                                  "position 1 2 3",
                                  "rotation 0 1 0 0",
                                  "autoRotateToScreen TRUE",
                                  "drawMode 3",
                                  "BoundingBoxMargin 2",
                                  "BoundingBoxColor 0 1 0 1",
                                  R"(text "a \"b\"")",
                                  "backdropType OUTLINE",
                                  "backdropHorizontalOffset 0.125",
                                  "backdropVerticalOffset 0.25",
                                  "backdropColor 0 0 1 1",
                                  "colorGradientMode OVERALL",
                                  "colorGradientTopLeft 1 1 0 0",
                                  "colorGradientBottomLeft 0 1 1 0",
                                  "colorGradientBottomRight 0 0 1 0",
                                  "colorGradientTopRight 1 0 1 0"};
    std::string record = "osgText::Text { font \"" + std::string(test::installedFont) + '"';
    for (const std::string& field : fields) record += ' ' + field;

    const test::CapturedMessages messages;
    const std::string written = printed(*parsed<Text>(record + '}'));
    for (const std::string& field : fields) EXPECT_NE(written.find(field + '\n'), std::string::npos) << field;
    EXPECT_EQ(written.find("StateSet"), std::string::npos);
    EXPECT_TRUE(parsed<Text>(written)->getFont());
    EXPECT_EQ(messages.text(), "");
}

TEST(TextInDotOsg, AnyCharactersComeBack)
{
    const auto text = parsed<Text>("osgText::Text { text 5 { 1084 1080 1088 10 233 } }");
    const std::vector<unsigned int> points = {1084, 1080, 1088, 10, 233};
    EXPECT_TRUE(parsed<Text>(printed(*text))->getText() == points);
    EXPECT_EQ(parsed<Text>("osgText::Text { text \"\xE9\" }")->getText().at(0), 233u);
}

TEST(TextInDotOsg, OldSpellingsMeanWhatNewOnesDo)
{
    const test::CapturedMessages messages;
    EXPECT_EQ(
        printed(*parsed<Text>("osgText::Text { fontSize 9 8 alignment BASE_LINE axisAlignment SCREEN "
                              "autoScaleToLimitScreenSizeToFontResolution TRUE backdropImplementation DEPTH_RANGE }")),
        printed(*parsed<Text>("osgText::Text { fontResolution 9 8 autoRotateToScreen TRUE "
                              "characterSizeMode SCREEN_COORDS }")));
    EXPECT_EQ(messages.text(), "");
}

TEST(TextInDotOsg, TheShadersThatOpenSceneGraphStoresAreReplaced)
{
    const auto text = parsed<Text>("osgText::Text { StateSet { GL_FOG ON Uniform { name \"glyphTexture\" int 0 }"
                                   " Program { Shader { type VERTEX } } } }");
    const osg::StateSet& state = *text->getStateSet();
    EXPECT_FALSE(state.getUniform("glyphTexture"));
    EXPECT_EQ(dynamic_cast<const osg::Program&>(*state.getAttribute(osg::StateAttribute::PROGRAM)).getNumShaders(), 0u);
    EXPECT_EQ(state.getMode(GL_FOG), osg::StateAttribute::ON);
}

TEST(TextInDotOsg, SolidTextKeepsItsDepthAndFadingTextIsNamedAsLost)
{
    const auto solid =
        parsed<osgText::Text3D>("osgText::Text3D { characterSize 8 1 characterDepth 2 renderMode PER_FACE }");
    const auto back = parsed<osgText::Text3D>(printed(*solid));
    EXPECT_EQ(back->getCharacterDepth(), 2);
    EXPECT_EQ(back->getRenderMode(), back->PER_FACE);

    const test::CapturedMessages messages;
    EXPECT_FALSE(parsed<Text>(printed(*osg::ref_ptr(new osgText::FadeText)))->getUpdateCallback());
    EXPECT_EQ(messages.size(), 1u) << messages.text();
    EXPECT_TRUE(messages.contains("osgText::FadeText is written as osgText::Text"));
}

} // namespace dotosg_test
