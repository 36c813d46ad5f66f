#include "support/CapturedMessages.h"

#include <osg/GL2Extensions>
#include <osg/GLU>
#include <osg/ImageUtils>

#include <gtest/gtest.h>

#include <numeric>

namespace image_utils_test
{
using namespace osg;
using Bytes = std::vector<int>;

static_assert(std::is_same_v<GL2Extensions, GLExtensions>);

ref_ptr<Image> imageOf(int s, int t, GLenum format, const Bytes& bytes)
{
    ref_ptr<Image> image = new Image;
    image->allocateImage(s, t, 1, format, GL_UNSIGNED_BYTE);
    std::ranges::copy(bytes, image->data());
    return image;
}

Bytes bytesOf(const ref_ptr<Image>& image) { return {image->data(), image->data() + image->getTotalSizeInBytes()}; }

struct SumOfReds : CastAndScaleToFloatOperation
{
    void luminance(float l) { sum += l; }
    void alpha(float) {}
    void luminance_alpha(float l, float) { sum += l; }
    void rgb(float r, float, float) { sum += r; }
    void rgba(float r, float, float, float) { sum += r; }
    float sum = 0;
};

struct DoubleRed
{
    void luminance(float& l) const { l *= 2; }
    void alpha(float&) const {}
    void luminance_alpha(float& l, float&) const { l *= 2; }
    void rgb(float& r, float&, float&) const { r *= 2; }
    void rgba(float& r, float&, float&, float&) const { r *= 2; }
};

TEST(ImageUtils, OperationsSeeRedFirstAndTheirResultsAreClamped)
{
    const ref_ptr<Image> image = imageOf(1, 2, GL_BGR, {1, 2, 51, 4, 5, 204});
    SumOfReds reds;
    readImage(image.get(), reds);
    EXPECT_FLOAT_EQ(reds.sum, 1);
    modifyImage(image.get(), DoubleRed());
    EXPECT_EQ(bytesOf(image), (Bytes{1, 2, 102, 4, 5, 255}));

    short samples[] = {-100, -30000};
    modifyRow(2, GL_LUMINANCE, GL_SHORT, reinterpret_cast<unsigned char*>(samples), DoubleRed());
    EXPECT_EQ(samples[0], -200);
    EXPECT_EQ(samples[1], -32768);
}

TEST(ImageUtils, AComponentThatAnOperationLeavesIsUnchanged)
{
    Bytes levels(256);
    std::iota(levels.begin(), levels.end(), 0);
    const ref_ptr<Image> image = imageOf(256, 1, GL_ALPHA, levels);
    modifyImage(image.get(), DoubleRed());
    EXPECT_EQ(bytesOf(image), levels);
}

TEST(ImageUtils, TheRangeCanBeStretchedAndCleared)
{
    const ref_ptr<Image> image = imageOf(3, 1, GL_LUMINANCE, {51, 102, 204});
    Vec4 low, high;
    ASSERT_TRUE(computeMinMax(image.get(), low, high));
    EXPECT_FLOAT_EQ(low.a(), 0.2f);
    EXPECT_FLOAT_EQ(high.r(), 0.8f);
    ASSERT_TRUE(offsetAndScaleImage(image.get(), low / -0.6f, Vec4(1, 1, 1, 1) / 0.6f));
    EXPECT_EQ(bytesOf(image), (Bytes{0, 85, 255}));
    ASSERT_TRUE(clearImageToColor(image.get(), Vec4(0.6f, 0, 0, 1)));
    EXPECT_EQ(bytesOf(image), (Bytes{51, 51, 51}));
}

TEST(ImageUtils, CopyingConvertsFormatsAndTypes)
{
    const ref_ptr<Image> grey = imageOf(2, 1, GL_LUMINANCE, {10, 51}), color = imageOf(2, 1, GL_RGBA, Bytes(8));
    ASSERT_TRUE(copyImage(grey.get(), 1, 0, 0, 1, 1, 1, color.get(), 0, 0, 0));
    EXPECT_EQ(bytesOf(color), (Bytes{51, 51, 51, 255, 0, 0, 0, 0}));

    const ref_ptr<Image> floats = new Image;
    floats->allocateImage(1, 1, 1, GL_LUMINANCE, GL_FLOAT);
    for (const bool rescale : {false, true})
    {
        ASSERT_TRUE(copyImage(grey.get(), 1, 0, 0, 1, 1, 1, floats.get(), 0, 0, 0, rescale));
        EXPECT_FLOAT_EQ(floats->getColor(0).r(), rescale ? 0.2f : 51);
    }
}

TEST(ImageUtils, ACopyMayOverlapItselfButNotLeaveTheImage)
{
    const ref_ptr<Image> image = imageOf(1, 3, GL_ALPHA, {1, 2, 3});
    image->setName("ramp");
    ASSERT_TRUE(copyImage(image.get(), 0, 0, 0, 1, 2, 1, image.get(), 0, 1, 0));
    const test::CapturedMessages messages;
    EXPECT_FALSE(copyImage(image.get(), 0, 0, 0, 1, 3, 1, image.get(), 0, 1, 0));
    EXPECT_EQ(messages.count("outside image \"ramp\""), 1);
    EXPECT_EQ(bytesOf(image), (Bytes{1, 1, 2}));
}

TEST(ImageUtils, SlicesAreCentredInAVolume)
{
    const ImageList slices{imageOf(3, 1, GL_LUMINANCE, {1, 2, 3}), nullptr, imageOf(1, 1, GL_LUMINANCE, {9})};
    EXPECT_EQ(bytesOf(createImage3D(slices, 0)), (Bytes{1, 2, 3, 0, 9, 0}));
    EXPECT_EQ(bytesOf(createImage3D(slices, 0, 8, 8, 1, true)), (Bytes{1, 2, 3, 0}));
    EXPECT_EQ(bytesOf(createImage3DWithAlpha({imageOf(1, 1, GL_RGB, {30, 60, 120})})), (Bytes{30, 60, 120, 70}));
    EXPECT_EQ(createImage3D({}, 0), nullptr);
}

TEST(ImageUtils, ColorSpaceConversionReplacesOnlyRgbImages)
{
    const ref_ptr<Image> rgb = imageOf(1, 1, GL_RGB, {30, 60, 120}), rgba = imageOf(1, 1, GL_RGBA, {30, 60, 120, 51});
    EXPECT_EQ(bytesOf(colorSpaceConversion(REPLACE_ALPHA_WITH_LUMINANCE, rgb.get(), {})), (Bytes{30, 60, 120, 70}));
    EXPECT_EQ(bytesOf(colorSpaceConversion(REPLACE_RGB_WITH_LUMINANCE, rgb.get(), {})), Bytes{30});
    EXPECT_EQ(colorSpaceConversion(MODULATE_ALPHA_BY_COLOR, rgba.get(), {1, 0.5f, 0, 1}), rgba);
    EXPECT_EQ(bytesOf(rgba), (Bytes{30, 60, 120, 111}));
}

TEST(ImageUtils, ASpotFadesOutAtEveryLevel)
{
    const ref_ptr<Image> spot = createSpotLightImage({1, 1, 1, 1}, {0, 0, 0, 0}, 4, 2);
    ASSERT_EQ(spot->getNumMipmapLevels(), 3u);
    EXPECT_EQ(*spot->data(0, 0), 0);
    EXPECT_NEAR(*spot->data(1, 2), 255 * std::pow(1 - std::sqrt(0.125), 2), 0.5);
    EXPECT_NEAR(*spot->getMipmapData(1), 255 * std::pow(1 - std::sqrt(0.5), 2), 0.5);
}

TEST(ImageUtils, AnImageIsTurnedAlongTheGivenVectors)
{
    const ref_ptr<Image> image = imageOf(3, 2, GL_LUMINANCE, {1, 2, 3, 4, 5, 6});
    const auto turned = [&](const Vec3i& origin) {
        return createImageWithOrientationConversion(image.get(), origin, {0, 2, 0}, {-3, 0, 0}, {0, 0, 1});
    };
    EXPECT_EQ(bytesOf(turned({2, 0, 0})), (Bytes{3, 6, 2, 5, 1, 4}));
    const test::CapturedMessages messages;
    EXPECT_EQ(turned({1, 0, 0}), nullptr);
    EXPECT_EQ(messages.count("Cannot reorient"), 1);
}

TEST(Glu, ScalingFollowsTheStorageModes)
{
    PixelStorageModes modes;
    modes.unpack_skip_pixels = modes.pack_skip_rows = modes.pack_swap_bytes = 1;
    const GLubyte from[] = {99, 10, 20, 99, 99, 30, 40, 99};
    GLushort to[4] = {};
    EXPECT_EQ(gluScaleImage(&modes, GL_RED, 2, 2, GL_UNSIGNED_BYTE, from, 1, 1, GL_UNSIGNED_BYTE, to), 0);
    EXPECT_EQ(reinterpret_cast<GLubyte*>(to)[4], 25);

    const float fraction = 1 / 65535.0f;
    modes.unpack_skip_pixels = 0;
    EXPECT_EQ(gluScaleImage(&modes, GL_RED, 1, 1, GL_FLOAT, &fraction, 1, 1, GL_UNSIGNED_SHORT, to), 0);
    EXPECT_EQ(to[2], 0x100);
    EXPECT_EQ(gluScaleImage(&modes, GL_RED, -1, 1, GL_FLOAT, from, 1, 1, GL_FLOAT, to), GLU_INVALID_VALUE);
    EXPECT_EQ(gluScaleImage(&modes, GL_RED, 1, 1, GL_BITMAP, from, 1, 1, GL_FLOAT, to), GLU_INVALID_ENUM);
}

TEST(Glu, TheTessellatorCutsAnLIntoFourTriangles)
{
    GLUtesselator* tessellator = gluNewTess();
    if (!tessellator) GTEST_SKIP() << "This build has no GLU.";
    // With an edge flag callback there are only separate triangles.
    gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG, reinterpret_cast<GLU_TESS_CALLBACK>(+[](GLboolean) {}));
    gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA,
                    reinterpret_cast<GLU_TESS_CALLBACK>(+[](void*, int* count) { ++*count; }));
    double corners[][3] = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}};
    int vertices = 0;
    gluTessBeginPolygon(tessellator, &vertices);
    gluTessBeginContour(tessellator);
    for (double* corner : corners) gluTessVertex(tessellator, corner, corner);
    gluTessEndContour(tessellator);
    gluTessEndPolygon(tessellator);
    gluDeleteTess(tessellator);
    EXPECT_EQ(vertices, 12);
    EXPECT_STREQ(reinterpret_cast<const char*>(gluErrorString(GLU_OUT_OF_MEMORY)), "out of memory");
}
} // namespace image_utils_test
