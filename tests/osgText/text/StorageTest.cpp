#include "Fixtures.h"

#include <osgDB/Registry>
#include <osgText/FadeText>
#include <osgText/Text3D>

#include <gtest/gtest.h>

#include <sstream>

namespace storage_test
{
using osgText::Text;

class TextStorage : public testing::TestWithParam<const char*>
{
protected:
    template<typename T> osg::ref_ptr<T> roundTrip(const osg::ref_ptr<T>& node)
    {
        const osg::ref_ptr<osgDB::Options> options = new osgDB::Options(GetParam());
        const osgDB::ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension("osgb");
        std::stringstream file;
        EXPECT_TRUE(format->writeNode(*node, file, options.get()).success());
        return dynamic_cast<T*>(format->readNode(file, options.get()).getNode());
    }
};
INSTANTIATE_TEST_SUITE_P(In, TextStorage, testing::Values("Ascii", "Binary"));

TEST_P(TextStorage, KeepsTheLookAndThePlace)
{
    const osg::ref_ptr<Text> text = new Text;
    text->setFont(test::installedFont);
    text->setText("\"caf\xE9\"\n\\ two");
    text->setCharacterSize(5, 2);
    text->setAlignment(Text::RIGHT_CENTER);
    text->setAxisAlignment(Text::SCREEN);
    text->setAutoRotateToScreen(false);
    text->setDrawMode(Text::TEXT | Text::FILLEDBOUNDINGBOX);
    text->setBackdropType(Text::OUTLINE);
    text->setColorGradientCorners({1, 1, 0, 1}, {}, {}, {0, 1, 1, 1});

    const osg::ref_ptr<Text> read = roundTrip(text);
    ASSERT_TRUE(read);
    EXPECT_EQ(read->getText(), text->getText());
    EXPECT_EQ(read->getFont(), text->getFont());
    EXPECT_EQ(read->getBoundingBox(), text->getBoundingBox());
    EXPECT_FALSE(read->getAutoRotateToScreen());
    EXPECT_EQ(read->getDrawMode(), text->getDrawMode());
    EXPECT_EQ(read->getColorGradientTopRight(), osg::Vec4(0, 1, 1, 1));
}

TEST_P(TextStorage, KeepsEachWideStringItsOwn)
{
    const osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const wchar_t letter : {L'\u0100', L'\u0416', L'\u0417'})
    {
        auto* text = new Text;
        text->setText(std::wstring(2, letter).c_str());
        group->addChild(text);
    }
    const osg::ref_ptr<osg::Group> read = roundTrip(group);
    ASSERT_TRUE(read && read->getNumChildren() == 3);
    for (unsigned int i = 0; i < 3; ++i)
        EXPECT_EQ(dynamic_cast<Text&>(*read->getChild(i)).getText(),
                  dynamic_cast<Text&>(*group->getChild(i)).getText());
}

TEST_P(TextStorage, KeepsDepthAndFading)
{
    const osg::ref_ptr<osgText::Text3D> solid = new osgText::Text3D;
    solid->setCharacterSize(64);
    solid->setCharacterDepth(3.2f);
    EXPECT_FLOAT_EQ(roundTrip(solid)->getCharacterDepth(), 3.2f);

    const osg::ref_ptr<osgText::FadeText> fading = new osgText::FadeText;
    fading->setFadeSpeed(0.5f);
    const osg::ref_ptr<osgText::FadeText> read = roundTrip(fading);
    ASSERT_TRUE(read && read->getUpdateCallback());
    EXPECT_EQ(read->getFadeSpeed(), 0.5f);
    const osg::Callback &restored = *read->getUpdateCallback(), &original = *fading->getUpdateCallback();
    EXPECT_EQ(typeid(restored), typeid(original));
}
} // namespace storage_test
