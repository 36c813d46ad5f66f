#include "Fixtures.h"
#include "support/CapturedMessages.h"

#include <osg/Geode>
#include <osgDB/Registry>
#include <osgText/FadeText>
#include <osgText/Text3D>

#include <gtest/gtest.h>

#include <sstream>

namespace ive_test
{
using osgText::Text;

template<typename T> osg::ref_ptr<T> roundTrip(const osg::ref_ptr<T>& text)
{
    const osgDB::ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension("ive");
    std::stringstream file;
    EXPECT_TRUE(format->writeNode(*text, file).success());
    osgDB::ReaderWriter::ReadResult result = format->readNode(file);
    if (!result.validNode()) throw std::runtime_error(result.message());
    return &dynamic_cast<T&>(*result.getNode()->asGeode()->getDrawable(0));
}

TEST(TextInIve, KeepsTheLookAndThePlaceAndSharesTheFont)
{
    const osg::ref_ptr<Text> text = new Text;
    text->setFont(test::installedFont);
    text->setText("\"caf\xE9\"\n\\ two");
    text->setCharacterSize(5, 2);
    text->setAlignment(Text::RIGHT_CENTER);
    text->setPosition({1, 2, 3});
    text->setBackdropType(Text::OUTLINE);
    text->setColorGradientCorners({1, 1, 0, 1}, {}, {}, {0, 1, 1, 1});

    const test::CapturedMessages messages;
    const osg::ref_ptr<Text> read = roundTrip(text);
    EXPECT_EQ(read->getText(), text->getText());
    EXPECT_EQ(read->getFont(), text->getFont());
    EXPECT_EQ(read->getBoundingBox(), text->getBoundingBox());
    EXPECT_EQ(read->getBackdropType(), Text::OUTLINE);
    EXPECT_EQ(read->getColorGradientTopRight(), osg::Vec4(0, 1, 1, 1));
    EXPECT_EQ(messages.text(), "");
}

TEST(TextInIve, KeepsEveryCodePoint)
{
    for (const wchar_t* words : {L"\u043C\u0438\u0440", L"\u00FF", L"\u0100", L"a\U0001F600"})
    {
        const osg::ref_ptr<Text> text = new Text;
        text->setText(words);
        EXPECT_EQ(roundTrip(text)->getText(), osgText::String(words));
    }
}

TEST(TextInIve, KeepsTheUsersState)
{
    const osg::ref_ptr<Text> text = new Text;
    text->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    const test::CapturedMessages messages;
    EXPECT_EQ(roundTrip(text)->getStateSet()->getModeList(), text->getStateSet()->getModeList());
}

TEST(TextInIve, KeepsDepthAndFading)
{
    const osg::ref_ptr<osgText::Text3D> solid = new osgText::Text3D;
    solid->setCharacterSize(64);
    solid->setCharacterDepth(3.2f);
    EXPECT_FLOAT_EQ(roundTrip(solid)->getCharacterDepth(), 3.2f);

    const osg::ref_ptr<osgText::FadeText> fading = new osgText::FadeText;
    fading->setFadeSpeed(0.5f);
    const test::CapturedMessages messages;
    const osg::ref_ptr<osgText::FadeText> read = roundTrip(fading);
    EXPECT_EQ(read->getFadeSpeed(), 0.5f);
    EXPECT_TRUE(read->getUpdateCallback());
    EXPECT_EQ(messages.text(), "");
}
} // namespace ive_test
