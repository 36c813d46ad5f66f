#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/Group>
#include <osgDB/Registry>

#include <random>

namespace imagePluginTest
{
using namespace std::string_literals;

class ImagePlugin : public testing::Test
{
protected:
    osgDB::ReaderWriter::ReadResult read(const std::string& name)
    {
        return registry.readImage(folder.file(name), nullptr);
    }

    osgDB::ReaderWriter::ReadResult read(const std::string& name, const std::string& bytes, const char* options = "")
    {
        const osg::ref_ptr<osgDB::Options> parsed = new osgDB::Options(options);
        return registry.readImage(folder.write(name, bytes), parsed.get());
    }

    bool write(const osg::Image& image, const std::string& name)
    {
        return registry.writeImage(image, folder.file(name), nullptr).success();
    }

    osgDB::Registry& registry = *osgDB::Registry::instance();
    test::TemporaryFolder folder;
};

osg::ref_ptr<osg::Image> gradient(GLenum format, GLenum type = GL_UNSIGNED_BYTE)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(19, 17, 1, format, type, 4);
    for (int y = 0; y < 17; ++y)
        for (int x = 0; x < 19; ++x) image->setColor(osg::Vec4(x / 40.0f, y / 40.0f, 0.7f, 0.3f), x, y);
    return image;
}

std::string pixelsOf(osgDB::ReaderWriter::ReadResult result)
{
    if (!result.validImage()) return result.statusMessage();
    return {reinterpret_cast<char*>(result.getImage()->data()),
            result.getImage()->getTotalSizeInBytesIncludingMipmaps()};
}

/// Two by two, in two channels.
std::string sgiFile(bool runLengths)
{
    std::string file = "\1\xDA"s + char(runLengths) + "\1\0\3\0\2\0\2\0\2"s;
    file.resize(512);
    if (!runLengths) return file + "abcdxxxx";
    return file + "\0\0\2\x20\0\0\2\x24\0\0\2\x28\0\0\2\x28"s + std::string(16, '\0') +
           "\x82"
           "ab\0\x82"
           "cd\0\2x\0"s;
}

/// Two by two of eight-bit luminance, with one mipmap.
std::string ddsFile()
{
    std::string file = "DDS |";
    file.resize(128);
    file[12] = file[16] = file[28] = file[82] = 2;
    file[88] = 8;
    file[92] = '\xFF';
    return file + "abcde";
}

TEST_F(ImagePlugin, PngKeepsEveryColour)
{
    for (const GLenum type : {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT})
        for (const GLenum format : {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_BGRA})
        {
            const auto image = gradient(format, type);
            ASSERT_TRUE(write(*image, "a.PNG"));
            auto result = read("a.PNG");
            ASSERT_TRUE(result.validImage()) << result.message();
            for (int i = 0; i < 17; ++i) EXPECT_EQ(result.getImage()->getColor(i, 16 - i), image->getColor(i, 16 - i));
        }
}

TEST_F(ImagePlugin, JpegKeepsColoursRoughlyAndFollowsTheCameraOrientation)
{
    const auto image = gradient(GL_RGB);
    ASSERT_TRUE(write(*image, "a.jpg"));
    auto plain = read("a.jpg");
    ASSERT_TRUE(plain.validImage());
    EXPECT_LT((plain.getImage()->getColor(3, 14) - image->getColor(3, 14)).length(), 0.03f);

    const std::string turnRight = "\xFF\xE1\0\x1E"
                                  "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0"s;
    auto turned = read("b.jpg", folder.read("a.jpg").insert(2, turnRight));
    ASSERT_TRUE(turned.validImage());
    EXPECT_EQ(turned.getImage()->s(), 17);
    EXPECT_EQ(turned.getImage()->getColor(0, 18), plain.getImage()->getColor(0, 0));
}

TEST_F(ImagePlugin, SgiInterleavesItsChannels)
{
    EXPECT_EQ(pixelsOf(read("a.rgb", sgiFile(false))), "axbxcxdx");
    EXPECT_EQ(pixelsOf(read("a.inta", sgiFile(true))), "axbxcxdx");
}

TEST_F(ImagePlugin, DdsKeepsMipmapsAndFlipsOnRequest)
{
    EXPECT_EQ(pixelsOf(read("a.dds", ddsFile())), "abcde");
    EXPECT_EQ(pixelsOf(read("a.dds", ddsFile(), "dds_flip")), "cdabe");
}

TEST_F(ImagePlugin, GzipWrapsImagesAndScenes)
{
    const auto image = gradient(GL_RGBA);
    ASSERT_TRUE(write(*image, "a.png.gz"));
    EXPECT_EQ(folder.read("a.png.gz").substr(0, 2), "\x1F\x8B");
    EXPECT_EQ(pixelsOf(read("a.png.gz")), pixelsOf(image));

    const osg::ref_ptr<osg::Group> group = new osg::Group;
    group->setName("packed");
    ASSERT_TRUE(registry.writeNode(*group, folder.file("a.osgt.gz"), nullptr).success());
    auto result = registry.readNode(folder.file("a.osgt.gz"), nullptr);
    ASSERT_TRUE(result.validNode());
    EXPECT_EQ(result.getNode()->getName(), "packed");
}

TEST_F(ImagePlugin, AHugeStatedSizeIsRefused)
{
    std::string dds = ddsFile(), sgi = sgiFile(false);
    dds[13] = dds[17] = sgi[6] = sgi[8] = 0x70;
    EXPECT_NE(read("a.dds", dds).message().find("too short"), std::string::npos);
    EXPECT_NE(read("a.rgb", sgi).message().find("ends too early"), std::string::npos);
}

TEST_F(ImagePlugin, DamagedFilesGiveAnImageOrACause)
{
    folder.write("a.rgb", sgiFile(true));
    folder.write("a.dds", ddsFile());
    for (const char* name : {"a.png", "a.jpg", "a.png.gz"}) ASSERT_TRUE(write(*gradient(GL_RGB), name));

    std::mt19937 random(1);
    for (const char* name : {"a.png", "a.jpg", "a.png.gz", "a.rgb", "a.dds"})
    {
        const std::string whole = folder.read(name);
        for (int i = 0; i < 60; ++i)
        {
            const auto cut = read(name, whole.substr(0, whole.size() * i / 80));
            EXPECT_TRUE(cut.error() && !cut.message().empty()) << name << " cut at " << i;

            std::string changed = whole;
            changed[random() % changed.size()] = static_cast<char>(random());
            auto result = read(name, changed);
            EXPECT_TRUE(result.validImage() || !result.message().empty()) << name << " change " << i;
        }
    }
}

TEST_F(ImagePlugin, AFailedWriteLeavesTheOldFile)
{
    folder.write("a.png", "old");
    EXPECT_FALSE(write(*osg::ref_ptr<osg::Image>(new osg::Image), "a.png"));
    EXPECT_EQ(folder.read("a.png"), "old");
}
} // namespace imagePluginTest
