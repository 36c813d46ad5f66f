#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/Group>
#include <osgDB/ExternalFileWriter>
#include <osgDB/FileUtils>
#include <osgDB/ImageOptions>

namespace externalFileTest
{
TEST(ExternalFileWriter, KeepsPathsAsFarAsAllowedAndNeverWritesOverItsOwnFiles)
{
    test::TemporaryFolder folder;
    osgDB::ExternalFileWriter writer("/from/model", folder.file("to/model"), true, 1);
    std::vector<osg::ref_ptr<osg::Object>> kept;
    const auto pathOf = [&](osg::Object* object) {
        std::string absolute, relative;
        return writer.write(*kept.emplace_back(object), nullptr, &absolute, &relative) && osgDB::fileExists(absolute)
                   ? relative
                   : "failed";
    };
    const auto image = [](const char* name) {
        auto* result = new osg::Image;
        result->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
        result->setColor(osg::Vec4(), 0, 0);
        result->setFileName(name);
        return result;
    };
    EXPECT_EQ(pathOf(image("maps\\a.png")), "maps/a.png");
    EXPECT_EQ(pathOf(kept[0].get()), "maps/a.png");
    EXPECT_EQ(pathOf(image("/from/b.png")), "../b.png");
    EXPECT_EQ(pathOf(image("../../c.png")), "c.png");
    EXPECT_EQ(pathOf(new osg::Group), "Node_1.osgb");
    EXPECT_EQ(pathOf(image("c.png")), "Image_2.tga");
}

TEST(ImageOptions, SurviveCloning)
{
    const osg::ref_ptr<osgDB::ImageOptions> options = new osgDB::ImageOptions("word");
    options->_sourcePixelWindow.set(1, 2, 3, 4);
    const osg::ref_ptr<osgDB::Options> copy = options->cloneOptions();
    EXPECT_EQ(dynamic_cast<osgDB::ImageOptions&>(*copy)._sourcePixelWindow.windowWidth, 3u);
    EXPECT_EQ(copy->getOptionString(), "word");
}
} // namespace externalFileTest
