// The wraps, targets and depth modes that core or ES contexts lack.
#include "../fixedfunction/Swatch.h"

#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace fixedFunctionTests::legacySampling
{
using osg::Texture;

const Vec3 red(1, 0, 0), green(0, 1, 0), white(1, 1, 1);

ref_ptr<osg::Image> filled(int width, int height, int depth, const Vec3& color)
{
    ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(width, height, depth, GL_RGBA, GL_UNSIGNED_BYTE);
    for (int i = 0; i < width * height * depth; ++i)
        image->setColor(Vec4(color, 1), i % width, i / width % height, i / width / height);
    return image;
}

ref_ptr<Texture> depthTexture(float depth)
{
    const ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(2, 2, 1, GL_DEPTH_COMPONENT, GL_FLOAT);
    std::fill_n(reinterpret_cast<float*>(image->data()), 4, depth);
    return sampled(new osg::Texture2D(image.get()), Texture::NEAREST);
}

void setWraps(Texture& texture, Texture::WrapMode wrap)
{
    for (const auto axis : {Texture::WRAP_S, Texture::WRAP_T, Texture::WRAP_R}) texture.setWrap(axis, wrap);
}

struct LegacySamplingTest : test::CanvasTest
{
    /// Mesa's ES has a border, which ES 3.0 does not promise.
    LegacySamplingTest()
    {
        if (GetParam() == test::Profile::Es3)
            canvas.state().get<osg::GLExtensions>()->isTextureBorderClampSupported = false;
    }

    void show(const ref_ptr<Texture>& texture)
    {
        swatch = unlitSwatch();
        swatch.state().setTextureAttributeAndModes(0, texture.get());
    }

    template<class Color> testing::AssertionResult reads(const Vec3& coordinate, const Color& expected)
    {
        swatch.setTexCoord(0, Vec4(coordinate, 1));
        canvas.draw(swatch.root.get());
        return test::pixelIs(canvas, 32, 32, expected, 3);
    }

    Swatch swatch = unlitSwatch();
};
TEST_ON_ALL_PROFILES(LegacySamplingTest);

TEST_P(LegacySamplingTest, ClampMixesInHalfTheBorderAtAnEdgeAndThreeQuartersAtACorner)
{
    const auto texture = sampled(new osg::Texture2D(filled(4, 4, 1, red).get()), Texture::LINEAR);
    setWraps(*texture, Texture::CLAMP);
    texture->setBorderColor(osg::Vec4d(0, 1, 0, 1));
    show(texture);
    EXPECT_TRUE(reads({0.5f, 0.5f, 9}, red));
    EXPECT_TRUE(reads({1.0f / 16, 0.5f, 0}, mix(red, green, 0.25f)));
    EXPECT_TRUE(reads({-3, 0.5f, 0}, mix(red, green, 0.5f)));
    EXPECT_TRUE(reads({2, -1, 0}, mix(red, green, 0.75f)));
}

TEST_P(LegacySamplingTest, TheBorderSurroundsEveryTargetOnItsOwnAxes)
{
    const std::tuple<ref_ptr<Texture>, Vec3, Vec3> cases[] = {
        {new osg::Texture1D(filled(4, 1, 1, red).get()), {0.5f, 7, 7}, {1, 0, 0}},
        {new osg::Texture2D(filled(4, 4, 1, red).get()), {0.5f, 0.5f, 7}, {0.5f, 1, 0}},
        {new osg::TextureRectangle(filled(6, 3, 1, red).get()), {3, 2, 7}, {6, 2, 0}},
        {new osg::Texture3D(filled(4, 4, 4, red).get()), {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 1}}};
    for (const auto& [texture, inside, onEdge] : cases)
    {
        show(sampled(texture.get(), Texture::LINEAR));
        setWraps(*texture, Texture::CLAMP_TO_BORDER);
        texture->setBorderColor(osg::Vec4d(0, 1, 0, 1));
        EXPECT_TRUE(reads(inside, red)) << texture->className();
        EXPECT_TRUE(reads(onEdge, mix(red, green, 0.5f))) << texture->className();
        EXPECT_TRUE(reads(onEdge * 2, green)) << texture->className();
    }
}

TEST_P(LegacySamplingTest, TheBorderIsReadInTheTexturesFormat)
{
    const std::pair<GLenum, Vec4> cases[] = {{GL_ALPHA, {1, 1, 1, 0.8f}},
                                             {GL_LUMINANCE, {0.2f, 0.2f, 0.2f, 1}},
                                             {GL_LUMINANCE_ALPHA, {0.2f, 0.2f, 0.2f, 0.8f}},
                                             {GL_RGB, {0.2f, 0.4f, 0.6f, 1}}};
    for (const auto& [format, expected] : cases)
    {
        const auto texture =
            sampled(new osg::Texture2D(imageOf(1, 1, 1, format, {0, 0, 0, 0}).get()), Texture::NEAREST);
        setWraps(*texture, Texture::CLAMP_TO_BORDER);
        texture->setBorderColor(osg::Vec4d(0.2, 0.4, 0.6, 0.8));
        show(texture);
        EXPECT_TRUE(reads({2, 2, 0}, expected)) << std::hex << format;
    }
}

TEST_P(LegacySamplingTest, OneDimensionalTexturesRepeatAndRectanglesCountTexels)
{
    const auto halves = imageOf(2, 1, 1, GL_RGBA, {255, 0, 0, 255, 0, 255, 0, 255});
    const auto line = sampled(new osg::Texture1D(halves.get()), Texture::NEAREST);
    setWraps(*line, Texture::REPEAT);
    show(line);
    EXPECT_TRUE(reads({2.25f, -5, 0}, red));
    EXPECT_TRUE(reads({-0.25f, 5, 0}, green));

    show(sampled(new osg::TextureRectangle(halves.get()), Texture::NEAREST));
    EXPECT_TRUE(reads({0.9f, 0.5f, 0}, red));
    EXPECT_TRUE(reads({1.1f, 0.5f, 0}, green));
}

TEST_P(LegacySamplingTest, TheDepthModeSpreadsTheComparison)
{
    const std::pair<Texture::ShadowTextureMode, Vec4> shadowed[] = {
        {Texture::LUMINANCE, {0, 0, 0, 1}}, {Texture::INTENSITY, {0, 0, 0, 0}}, {Texture::ALPHA, {1, 1, 1, 0}}};
    for (const auto& [mode, expected] : shadowed)
    {
        const auto texture = depthTexture(0.5f);
        texture->setShadowComparison(true);
        texture->setShadowTextureMode(mode);
        show(texture);
        EXPECT_TRUE(reads({0.5f, 0.5f, 0.4f}, Vec4(white, 1))) << std::hex << mode;
        EXPECT_TRUE(reads({0.5f, 0.5f, 0.6f}, expected)) << std::hex << mode;
    }
}

TEST_P(LegacySamplingTest, AShadowComparesWithTheBorderBeyondTheMap)
{
    const auto texture = depthTexture(0.2f);
    texture->setShadowComparison(true);
    setWraps(*texture, Texture::CLAMP_TO_BORDER);
    texture->setBorderColor(osg::Vec4d(0.7, 0.7, 0.7, 0.7));
    show(texture);
    EXPECT_TRUE(reads({0.5f, 0.5f, 0.5f}, Vec3()));
    EXPECT_TRUE(reads({1.5f, 0.5f, 0.5f}, white));
    EXPECT_TRUE(reads({1.5f, 0.5f, 0.9f}, Vec3()));
    texture->setShadowCompareFunc(Texture::GEQUAL);
    EXPECT_TRUE(reads({1.5f, 0.5f, 0.9f}, white));
}

TEST_P(LegacySamplingTest, ShadowAmbientIsWhatAFailedComparisonGives)
{
    const auto texture = depthTexture(0.2f);
    texture->setShadowComparison(true);
    texture->setShadowAmbient(0.4f);
    show(texture);
    EXPECT_TRUE(reads({0.5f, 0.5f, 0.5f}, grey(0.4f)));
}

TEST_P(LegacySamplingTest, CubeFacesMeetInASharpSeamAtEveryLevelUnlessSeamless)
{
    const auto cube = sampled(new osg::TextureCubeMap, Texture::LINEAR);
    cube->setFilter(Texture::MIN_FILTER, Texture::LINEAR_MIPMAP_LINEAR);
    for (unsigned face = 0; face < 6; ++face)
        cube->setImage(face, filled(128, 128, 1, face == osg::TextureCubeMap::POSITIVE_X ? red : green).get());
    show(cube);
    // The direction is (1, y, z), where z passes 1 in the middle of the canvas. It takes about 6 texels to a pixel.
    const osg::Matrix toDirection(0, 0, 6, 0, 0, 0.1, 0, 0, 0, 0, 0, 0, 1, 0, -2, 1);
    swatch.state().setTextureAttribute(0, new osg::TexMat(toDirection));
    cube->setLODBias(1);
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 31, 32, red);
    EXPECT_PIXEL(canvas, 32, 32, green);

    swatch.state().setMode(GL_TEXTURE_CUBE_MAP_SEAMLESS, StateAttribute::ON);
    canvas.draw(swatch.root.get());
    EXPECT_GT(canvas.pixel(31, 32).g(), 20);
}
} // namespace fixedFunctionTests::legacySampling
