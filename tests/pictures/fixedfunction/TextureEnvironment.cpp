#include "Swatch.h"

#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexEnvFilter>

#include <array>

namespace fixedFunctionTests::environment
{
using osg::TexEnv;
using Combine = osg::TexEnvCombine;

const Vec4 primary(0.8f, 0.4f, 0.2f, 0.6f), constant(0.1f, 0.9f, 0.5f, 0.3f), texel(0.4f, 0.2f, 0.6f, 0.8f);

/// A texture whose luminance or intensity is the red of `texel`.
ref_ptr<osg::Texture2D> textureIn(GLenum baseFormat)
{
    std::vector<GLubyte> bytes = {level(texel.r()), level(texel.g()), level(texel.b()), level(texel.a())};
    if (baseFormat == GL_ALPHA) bytes[0] = bytes[3];
    if (baseFormat == GL_LUMINANCE_ALPHA) bytes[1] = bytes[3];
    const auto image = imageOf(1, 1, 1, baseFormat == GL_INTENSITY ? GL_LUMINANCE : baseFormat, bytes);
    ref_ptr<osg::Texture2D> texture = sampled(new osg::Texture2D(image.get()), osg::Texture::NEAREST);
    if (baseFormat == GL_INTENSITY) texture->setInternalFormat(GL_INTENSITY);
    return texture;
}

/// Tables 3.22 and 3.23 of OpenGL 2.1.
Vec3 environmentColor(TexEnv::Mode mode, GLenum format)
{
    const Vec3 p = rgb(primary), t = format == GL_RGB || format == GL_RGBA ? rgb(texel) : grey(texel.r());
    if (format == GL_ALPHA) return p;
    switch (mode)
    {
    case TexEnv::REPLACE: return t;
    case TexEnv::DECAL: return format == GL_RGB ? t : mix(p, t, texel.a());
    case TexEnv::BLEND: return times(p, grey(1) - t) + times(rgb(constant), t);
    case TexEnv::ADD: return p + t;
    default: return times(p, t);
    }
}

float environmentAlpha(TexEnv::Mode mode, GLenum format)
{
    const float p = primary.a(), t = format == GL_INTENSITY ? texel.r() : texel.a();
    if (format == GL_RGB || format == GL_LUMINANCE || mode == TexEnv::DECAL) return p;
    if (mode == TexEnv::REPLACE) return t;
    if (format == GL_INTENSITY && mode == TexEnv::BLEND) return p * (1 - t) + constant.a() * t;
    if (format == GL_INTENSITY && mode == TexEnv::ADD) return p + t;
    return p * t;
}

/// One half of a combiner, which can evaluate itself.
struct Half
{
    GLint function;
    std::array<GLint, 3> sources, operands;
    float scale = 1;

    template<class Fetch> Vec4 evaluate(Fetch fetch) const
    {
        const Vec4 one(1, 1, 1, 1), half = one * 0.5f;
        std::array<Vec4, 3> a;
        for (int i = 0; i < 3; ++i)
        {
            a[i] = fetch(sources[i]);
            if (operands[i] == GL_SRC_ALPHA || operands[i] == GL_ONE_MINUS_SRC_ALPHA) a[i] = one * a[i].a();
            if (operands[i] == GL_ONE_MINUS_SRC_COLOR || operands[i] == GL_ONE_MINUS_SRC_ALPHA) a[i] = one - a[i];
        }
        Vec4 result = one * (4 * (rgb(a[0] - half) * rgb(a[1] - half)));
        if (function == GL_REPLACE) result = a[0];
        if (function == GL_MODULATE) result = osg::componentMultiply(a[0], a[1]);
        if (function == GL_ADD) result = a[0] + a[1];
        if (function == GL_ADD_SIGNED) result = a[0] + a[1] - half;
        if (function == GL_SUBTRACT) result = a[0] - a[1];
        if (function == GL_INTERPOLATE)
            result = osg::componentMultiply(a[0], a[2]) + osg::componentMultiply(a[1], one - a[2]);
        return saturate(result * scale);
    }
};

ref_ptr<Combine> combinerOf(const Half& color, const Half& alpha)
{
    ref_ptr<Combine> combine = new Combine;
    combine->setConstantColor(constant);
    combine->setCombine_RGB(color.function);
    combine->setCombine_Alpha(alpha.function);
    combine->setScale_RGB(color.scale);
    combine->setScale_Alpha(alpha.scale);
    const std::array sourceSetters = {&Combine::setSource0_RGB,   &Combine::setSource1_RGB,
                                      &Combine::setSource2_RGB,   &Combine::setSource0_Alpha,
                                      &Combine::setSource1_Alpha, &Combine::setSource2_Alpha};
    const std::array operandSetters = {&Combine::setOperand0_RGB,   &Combine::setOperand1_RGB,
                                       &Combine::setOperand2_RGB,   &Combine::setOperand0_Alpha,
                                       &Combine::setOperand1_Alpha, &Combine::setOperand2_Alpha};
    for (int i = 0; i < 6; ++i)
    {
        const Half& half = i < 3 ? color : alpha;
        (*combine.*sourceSetters[i])(half.sources[i % 3]);
        (*combine.*operandSetters[i])(half.operands[i % 3]);
    }
    return combine;
}

Half plainHalf(GLint function, GLint operand)
{
    return {function, {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT}, {operand, operand, operand}};
}

Half randomHalf(Dice& dice, bool forColor)
{
    Half half{};
    half.function = dice.pick({GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_SUBTRACT, GL_INTERPOLATE});
    half.scale = dice.pick({1.0f, 1.0f, 2.0f});
    for (int i = 0; i < 3; ++i)
    {
        half.sources[i] =
            dice.pick({GL_TEXTURE, GL_PREVIOUS, GL_PREVIOUS, GL_CONSTANT, GL_PRIMARY_COLOR, GL_TEXTURE0, GL_TEXTURE1});
        half.operands[i] = dice.pick({GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
        if (forColor) half.operands[i] = dice.pick({GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, half.operands[i]});
    }
    return half;
}

struct TextureEnvironmentTest : test::CanvasTest
{
    void setUnit(unsigned unit, const ref_ptr<osg::Texture2D>& texture, const ref_ptr<StateAttribute>& environment)
    {
        swatch.state().setTextureAttributeAndModes(unit, texture.get());
        swatch.state().setTextureAttribute(unit, environment.get());
    }

    testing::AssertionResult shows(const Vec4& expected, int tolerance = 2)
    {
        canvas.draw(swatch.root.get());
        return test::pixelIs(canvas, 32, 32, expected, tolerance);
    }

    Swatch swatch = unlitSwatch(primary);
};
TEST_ON_ALL_PROFILES(TextureEnvironmentTest);

TEST_P(TextureEnvironmentTest, EveryModeTreatsEveryBaseFormatAsSpecified)
{
    for (const GLenum format : {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA})
        for (const auto mode : {TexEnv::MODULATE, TexEnv::REPLACE, TexEnv::DECAL, TexEnv::BLEND, TexEnv::ADD})
        {
            if (mode == TexEnv::DECAL && format != GL_RGB && format != GL_RGBA) continue; // undefined
            swatch = unlitSwatch(primary);
            const ref_ptr<TexEnv> environment = new TexEnv(mode);
            environment->setColor(constant);
            setUnit(0, textureIn(format), environment);
            EXPECT_TRUE(shows(Vec4(environmentColor(mode, format), environmentAlpha(mode, format))))
                << "mode " << mode << ", format " << format;
        }
}

TEST_P(TextureEnvironmentTest, EachUnitClampsBeforeTheNext)
{
    setUnit(0, solidTexture(Vec4(1, 1, 0, 1)), new TexEnv(TexEnv::ADD));
    setUnit(5, solidTexture(Vec4(0.4f, 0.6f, 1, 1)), nullptr);
    EXPECT_TRUE(shows(Vec4(0.4f, 0.6f, 0.2f, 0.6f)));
}

TEST_P(TextureEnvironmentTest, AllEightUnitsTakePart)
{
    swatch = unlitSwatch(Vec4(0, 0, 0, 1));
    for (unsigned unit = 0; unit < 8; ++unit)
        setUnit(unit, solidTexture(Vec4(float(unit + 1) * 5 / 255, 0, 0, 1)), new TexEnv(TexEnv::ADD));
    EXPECT_TRUE(shows(Vec4(36.0f * 5 / 255, 0, 0, 1)));
}

TEST_P(TextureEnvironmentTest, DisabledAndEmptyUnitsAreSkipped)
{
    setUnit(0, solidTexture(texel), new TexEnv(TexEnv::REPLACE));
    swatch.state().setTextureMode(0, GL_TEXTURE_2D, StateAttribute::OFF);
    setUnit(1, new osg::Texture2D, new TexEnv(TexEnv::REPLACE));
    EXPECT_TRUE(shows(primary));
}

TEST_P(TextureEnvironmentTest, EnvironmentEndsWithItsStateSet)
{
    setUnit(0, solidTexture(texel), nullptr);
    swatch.transform->getOrCreateStateSet()->setTextureAttribute(
        0, combinerOf(plainHalf(GL_REPLACE, GL_SRC_COLOR), plainHalf(GL_REPLACE, GL_SRC_ALPHA)).get());
    swatch.root->addChild(test::makeQuad(primary, 1, Vec3(3, 3, 1)).get());
    EXPECT_TRUE(shows(texel));
    EXPECT_PIXEL(canvas, 56, 56, osg::componentMultiply(primary, texel));
}

TEST_P(TextureEnvironmentTest, EveryCombinerFunctionIsAsSpecified)
{
    const auto fetch = [](GLint source) {
        return source == GL_TEXTURE ? texel : source == GL_PREVIOUS ? primary : constant;
    };
    for (const GLint function : {GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_SUBTRACT, GL_INTERPOLATE})
    {
        swatch = unlitSwatch(primary);
        const Half color = plainHalf(function, GL_SRC_COLOR), alpha = plainHalf(function, GL_SRC_ALPHA);
        setUnit(0, solidTexture(texel), combinerOf(color, alpha));
        EXPECT_TRUE(shows(Vec4(rgb(color.evaluate(fetch)), alpha.evaluate(fetch).a()))) << "function " << function;
    }
}

TEST_P(TextureEnvironmentTest, Dot3RgbaAlsoWritesAlpha)
{
    const float dot = 4 * (0.5f * 0.3f + 0.1f * -0.1f + 0.1f * -0.3f);
    for (const GLint function : {GL_DOT3_RGB, GL_DOT3_RGBA})
    {
        swatch = unlitSwatch(primary);
        setUnit(0, solidTexture(Vec4(1, 0.6f, 0.6f, 0.2f)),
                combinerOf(plainHalf(function, GL_SRC_COLOR), plainHalf(GL_REPLACE, GL_SRC_ALPHA)));
        EXPECT_TRUE(shows(Vec4(grey(dot), function == GL_DOT3_RGBA ? dot : 0.2f)));
    }
}

TEST_P(TextureEnvironmentTest, ColourAndAlphaAreScaledApart)
{
    Half color = plainHalf(GL_MODULATE, GL_SRC_COLOR), alpha = plainHalf(GL_SUBTRACT, GL_SRC_ALPHA);
    color.scale = 2;
    alpha.scale = 4;
    setUnit(0, solidTexture(texel), combinerOf(color, alpha));
    EXPECT_TRUE(shows(Vec4(0.64f, 0.16f, 0.24f, 0.8f)));
}

TEST_P(TextureEnvironmentTest, RandomCrossbarCombinersMatchTheFormulas)
{
    for (unsigned seed = 1; seed <= 12; ++seed)
    {
        Dice dice(seed);
        swatch = unlitSwatch(primary);
        const std::array texels = {dice.color(), dice.color()};
        Vec4 previous = primary;
        for (unsigned unit = 0; unit < texels.size(); ++unit)
        {
            const Half color = randomHalf(dice, true), alpha = randomHalf(dice, false);
            setUnit(unit, solidTexture(texels[unit]), combinerOf(color, alpha));
            const auto fetch = [&](GLint source) {
                if (source == GL_PREVIOUS) return previous;
                if (source == GL_CONSTANT) return constant;
                if (source == GL_PRIMARY_COLOR) return primary;
                return texels[source == GL_TEXTURE ? unit : source - GL_TEXTURE0];
            };
            previous = Vec4(rgb(color.evaluate(fetch)), alpha.evaluate(fetch).a());
        }
        EXPECT_TRUE(shows(previous, 4)) << "seed " << seed;
    }
}

TEST_P(TextureEnvironmentTest, LodBiasSelectsACoarserLevel)
{
    // A texel for each pixel, in red and green stripes, which are yellow at every coarser level.
    std::vector<GLubyte> bytes;
    for (int i = 0; i < 64 * 64; ++i) bytes.insert(bytes.end(), {level(i % 2 == 0), level(i % 2 != 0), 0, 255});
    const auto texture = sampled(new osg::Texture2D(imageOf(64, 64, 1, GL_RGBA, bytes).get()), osg::Texture::NEAREST);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST_MIPMAP_NEAREST);
    setUnit(0, texture, new TexEnv(TexEnv::REPLACE));
    EXPECT_TRUE(shows(Vec4(1, 0, 0, 1)));
    swatch.state().setTextureAttribute(0, new osg::TexEnvFilter(2));
    EXPECT_TRUE(shows(Vec4(0.5f, 0.5f, 0, 1)));
}
} // namespace fixedFunctionTests::environment
