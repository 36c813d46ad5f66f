#include "support/CapturedMessages.h"

#include <gtest/gtest.h>
#include <osg/ImageSequence>
#include <osg/NodeVisitor>
#include <osg/Texture2D>

#include <algorithm>

namespace imageTest
{
using Bytes = std::vector<unsigned char>;

osg::ref_ptr<osg::Image> imageOf(int s, int t, GLenum format, const Bytes& bytes, GLenum type = GL_UNSIGNED_BYTE)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(s, t, 1, format, type);
    std::ranges::copy(bytes, image->data());
    return image;
}

Bytes bytesOf(const osg::Image& image)
{
    return {image.data(), image.data() + image.getTotalSizeInBytesIncludingMipmaps()};
}

TEST(Image, SizesFollowPackingAndBlocks)
{
    EXPECT_EQ(osg::Image::computeImageSizeInBytes(3, 3, 1, GL_RGB, GL_UNSIGNED_BYTE, 4), 36u);
    EXPECT_EQ(osg::Image::computeImageSizeInBytes(5, 1, 1, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_UNSIGNED_BYTE), 16u);
    EXPECT_EQ(osg::Image::computePixelSizeInBits(GL_RGB, GL_UNSIGNED_SHORT_5_6_5), 16u);
    EXPECT_EQ(osg::Image::computePixelFormat(GL_LUMINANCE_ALPHA32F_ARB), GLenum(GL_LUMINANCE_ALPHA));
    EXPECT_EQ(osg::Image::computeNearestPowerOfTwo(362), 256);
    EXPECT_EQ(osg::Image::computeNearestPowerOfTwo(363), 512);
}

TEST(Image, RefusesASizeThatWouldWrapAround)
{
    const test::CapturedMessages messages;
    const auto image = imageOf(65536, 65536, GL_RGBA, {});
    EXPECT_FALSE(image->valid());
    EXPECT_TRUE(messages.contains("65536 x 65536"));
}

TEST(Image, RescalesWithABoxThatWrapsAround)
{
    const auto grown = imageOf(3, 1, GL_LUMINANCE, {255, 0, 0}),
               shrunk = imageOf(1, 5, GL_LUMINANCE, {0, 255, 0, 0, 0});
    grown->scaleImage(4, 1, 1);
    shrunk->scaleImage(1, 4, 1);
    EXPECT_EQ(bytesOf(*grown), (Bytes{223, 96, 0, 32}));
    EXPECT_EQ(bytesOf(*shrunk), (Bytes{51, 153, 0, 0}));
}

TEST(Image, ColoursSurviveEveryType)
{
    const osg::Vec4 color(0.2f, 0.4f, 0.8f, 1);
    for (const GLenum type : {GL_UNSIGNED_BYTE, GL_BYTE, GL_SHORT, GL_UNSIGNED_INT, GL_HALF_FLOAT, GL_FLOAT,
                              GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_INT_2_10_10_10_REV})
    {
        const auto image = imageOf(2, 2, GL_BGRA, {}, type);
        image->setColor(color, 1, 1);
        EXPECT_LT((image->getColor(1, 1) - color).length(), 0.01f) << type;
        EXPECT_EQ(image->getColor(0, 1), osg::Vec4());
    }
}

TEST(Image, DecodesAndFlipsDxtBlocks)
{
    // Blue and red ends in the mode with three colours; the rows use the codes 0, 1, 2 and 3.
    const auto image = imageOf(4, 4, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, {0x1F, 0, 0, 0xF8, 0x00, 0x55, 0xAA, 0xFF});
    EXPECT_EQ(image->getColor(2, 0), osg::Vec4(0, 0, 1, 1));
    EXPECT_EQ(image->getColor(2, 2), osg::Vec4(0.5f, 0, 0.5f, 1));
    EXPECT_TRUE(image->isImageTranslucent());
    image->flipVertical();
    EXPECT_EQ(bytesOf(*image), (Bytes{0x1F, 0, 0, 0xF8, 0xFF, 0xAA, 0x55, 0x00}));
}

TEST(Image, CopyClosesTheGapsBetweenRows)
{
    Bytes memory{1, 2, 9, 3, 4, 9};
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setImage(2, 2, 1, GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE, memory.data(), osg::Image::NO_DELETE, 1, 3);
    const osg::ref_ptr<osg::Image> copy = new osg::Image(*image);
    EXPECT_EQ(bytesOf(*copy), (Bytes{1, 2, 3, 4}));
    image->flipHorizontal();
    image->flipVertical();
    EXPECT_EQ(memory, (Bytes{4, 3, 9, 2, 1, 9}));
}

TEST(Image, SubImageIsClippedAtTheEdge)
{
    const auto image = imageOf(3, 2, GL_LUMINANCE, {});
    image->copySubImage(2, 1, 0, imageOf(2, 2, GL_LUMINANCE, {1, 2, 3, 4}).get());
    EXPECT_EQ(bytesOf(*image), (Bytes{0, 0, 0, 0, 0, 1}));
}

TEST(ImageSequence, PlaysPausesAndLoopsThroughItsTexture)
{
    const osg::ref_ptr<osg::ImageSequence> sequence = new osg::ImageSequence;
    for (const unsigned char value : {10, 20}) sequence->addImage(imageOf(1, 1, GL_LUMINANCE, {value}));
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(sequence);
    ASSERT_TRUE(texture->getUpdateCallback());

    osg::NodeVisitor visitor;
    const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    visitor.setFrameStamp(stamp.get());
    const auto shownAt = [&](double time) {
        stamp->setSimulationTime(time);
        (*texture->getUpdateCallback())(texture.get(), &visitor);
        return int(*sequence->data());
    };
    sequence->play();
    EXPECT_EQ(shownAt(5), 10);
    EXPECT_EQ(shownAt(5.75), 20);
    sequence->pause();
    EXPECT_EQ(shownAt(6.25), 20);
    sequence->play();
    EXPECT_EQ(shownAt(6.75), 10);
}
} // namespace imageTest
