#include "Fixtures.h"
#include "support/Canvas.h"

#include <osg/Fog>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShaderMode>
#include <osgText/FadeText>
#include <osgText/Text3D>

namespace picture_test
{
using osgText::Text;
using test::background;

const osg::Vec3 red(1, 0, 0), green(0, 1, 0), black(0, 0, 0);

struct BackEnd
{
    test::Profile profile;
    bool native;
};

std::ostream& operator<<(std::ostream& out, const BackEnd& backEnd)
{
    return out << (backEnd.native ? "native" : nameOf(backEnd.profile));
}

class TextPicture : public testing::TestWithParam<BackEnd>
{
protected:
    TextPicture()
    {
        if (GetParam().native) osg::DisplaySettings::instance()->setPipeline(osg::DisplaySettings::NATIVE_PIPELINE);
        root->addChild(text);
    }
    ~TextPicture() override { osg::DisplaySettings::instance()->setPipeline(_pipelineBefore); }

    /// One red block, which covers the pixels from (20, 16) up to (36, 40).
    template<typename T = Text> static osg::ref_ptr<T> block()
    {
        osg::ref_ptr<T> made = test::blockText<T>("a", 4);
        made->setPosition({-2, -2, 0});
        made->setColor({red, 1});
        return made;
    }

    void draw() { canvas.draw(root.get()); }

    test::Canvas canvas{GetParam().profile};
    osg::ref_ptr<osg::MatrixTransform> root = new osg::MatrixTransform;
    osg::ref_ptr<Text> text = block();

private:
    decltype(osg::DisplaySettings::NATIVE_PIPELINE) _pipelineBefore = osg::DisplaySettings::instance()->getPipeline();
};

INSTANTIATE_TEST_SUITE_P(On, TextPicture,
                         testing::Values(BackEnd{test::Profile::Compat, false}, BackEnd{test::Profile::Core, false},
                                         BackEnd{test::Profile::Es3, false}, BackEnd{test::Profile::Compat, true}),
                         testing::PrintToStringParamName());

TEST_P(TextPicture, CoversExactlyTheGlyphWithEachTechnique)
{
    for (const auto technique : {osgText::GREYSCALE, osgText::SIGNED_DISTANCE_FIELD, osgText::NO_TEXT_SHADER})
    {
        SCOPED_TRACE(technique);
        text->setShaderTechnique(technique);
        draw();
        EXPECT_PIXEL(canvas, 20, 16, red);
        EXPECT_PIXEL(canvas, 35, 39, red);
        EXPECT_PIXEL(canvas, 19, 28, background);
        EXPECT_PIXEL(canvas, 28, 40, background);
    }
}

TEST_P(TextPicture, FollowsEditsBetweenFrames)
{
    draw();
    text->setText("bc");
    text->setColor({green, 0.5f});
    draw();
    EXPECT_PIXEL(canvas, 50, 28, (green + background) / 2);
    text->setText("");
    draw();
    EXPECT_PIXEL(canvas, 28, 28, background);
}

TEST_P(TextPicture, HasAShadowAnOutlineAndABox)
{
    text->setBackdropColor({green, 1});
    text->setBackdropOffset(0.125f);
    for (const auto technique : {osgText::GREYSCALE, osgText::SIGNED_DISTANCE_FIELD})
    {
        SCOPED_TRACE(technique);
        text->setShaderTechnique(technique);
        text->setBackdropType(Text::DROP_SHADOW_BOTTOM_RIGHT);
        draw();
        EXPECT_PIXEL(canvas, 34, 18, red);
        EXPECT_PIXEL(canvas, 39, 12, green);
        EXPECT_PIXEL(canvas, 17, 28, background);

        text->setBackdropType(Text::OUTLINE);
        draw();
        EXPECT_PIXEL(canvas, 21, 28, red);
        EXPECT_PIXEL(canvas, 17, 28, green);
        EXPECT_PIXEL(canvas, 28, 42, green);
        EXPECT_PIXEL(canvas, 14, 28, background);
    }
    text->setDrawMode(Text::TEXT | Text::FILLEDBOUNDINGBOX);
    text->setBoundingBoxMargin(1);
    draw();
    EXPECT_PIXEL(canvas, 10, 28, background / 2);
    EXPECT_PIXEL(canvas, 28, 28, red);
}

TEST_P(TextPicture, BlendsAGradient)
{
    text->setColorGradientCorners({red, 1}, {red, 1}, {green, 1}, {green, 1});
    // The rectangle has a margin of 6, and so runs from 14 to 42.
    const float share = (21.5f - 14) / 28;
    for (const auto mode : {Text::PER_CHARACTER, Text::OVERALL})
    {
        text->setColorGradientMode(mode);
        draw();
        EXPECT_PIXEL(canvas, 21, 28, red * (1 - share) + green * share);
    }
}

TEST_P(TextPicture, WritesDepthOnlyUnderItsInk)
{
    const osg::ref_ptr<Text> later = block();
    later->setPosition({-2.5f, -2, -1});
    later->setColor({green, 1});
    later->getStateSet()->setRenderBinDetails(20, "RenderBin");
    root->addChild(later);
    draw();
    EXPECT_PIXEL(canvas, 24, 28, red);
    EXPECT_PIXEL(canvas, 18, 28, green);
    text->setEnableDepthWrites(false);
    draw();
    EXPECT_PIXEL(canvas, 24, 28, green);
}

TEST_P(TextPicture, IsFoggedButNotTexturedOrShadedByItsParents)
{
    auto* fog = new osg::Fog;
    fog->setMode(osg::Fog::LINEAR);
    fog->setEnd(20);
    fog->setColor({green, 1});
    auto* clear = new osg::Image;
    clear->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::memset(clear->data(), 0, 4);
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, "void main() { gl_Position = vec4(0.0); }"));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "void main() { discard; }"));

    osg::StateSet& parent = *root->getOrCreateStateSet();
    parent.setAttributeAndModes(fog);
    parent.setAttribute(program);
    parent.setTextureAttributeAndModes(1, new osg::Texture2D(clear));
    parent.setTextureAttribute(0, new osg::TexEnv(osg::TexEnv::DECAL));
    for (const auto backdrop : {Text::NONE, Text::OUTLINE})
    {
        text->setBackdropType(backdrop);
        draw();
        EXPECT_PIXEL(canvas, 28, 28, (red + green) / 2, 4);
    }
}

TEST_P(TextPicture, TurnsToTheScreenAndKeepsItsSizeInPixels)
{
    root->setMatrix(osg::Matrix::scale(3, 3, 3) * osg::Matrix::rotate(1.0, 1, 1, 1));
    canvas.camera().setProjectionMatrixAsPerspective(50, 1, 1, 1000);
    text->setPosition({0, 0, 0});
    text->setAxisAlignment(Text::SCREEN);
    text->setCharacterSizeMode(Text::SCREEN_COORDS);
    text->setCharacterSize(32);
    draw();
    draw();
    EXPECT_PIXEL(canvas, 37, 33, red);
    EXPECT_PIXEL(canvas, 50, 54, red);
    EXPECT_PIXEL(canvas, 53, 44, background);
    EXPECT_PIXEL(canvas, 44, 57, background);
}

TEST_P(TextPicture, FadesBehindNearerTextAndReturns)
{
    const auto near = block<osgText::FadeText>(), far = block<osgText::FadeText>();
    far->setPosition({-1, -2, -1});
    far->setFadeSpeed(0.5f);
    root->setChild(0, near.get());
    root->addChild(far);
    for (const float alpha : {1.0f, 0.5f, 0.0f})
    {
        draw();
        EXPECT_PIXEL(canvas, 40, 28, red * alpha + background * (1 - alpha));
        EXPECT_PIXEL(canvas, 22, 28, red);
    }
    root->removeChild(near);
    draw();
    draw();
    EXPECT_PIXEL(canvas, 40, 28, (red + background) / 2);
}

TEST_P(TextPicture, SolidTextHasItsOwnStateForTheWalls)
{
    const auto solid = block<osgText::Text3D>();
    solid->setCharacterDepth(4);
    solid->setPosition({0, -2, 0});
    solid->setRotation(osg::Quat(-osg::PI_4, osg::Y_AXIS));
    auto* glow = new osg::Material;
    glow->setEmission(osg::Material::FRONT_AND_BACK, {green, 1});
    glow->setDiffuse(osg::Material::FRONT_AND_BACK, {black, 1});
    glow->setAmbient(osg::Material::FRONT_AND_BACK, {black, 1});
    solid->getOrCreateWallStateSet()->setAttribute(glow);
    solid->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    root->setChild(0, solid.get());
    draw();
    EXPECT_PIXEL(canvas, 40, 28, red);
    EXPECT_PIXEL(canvas, 54, 28, green);
}

using ComposedText = test::CanvasTest;
TEST_ON_ALL_PROFILES(ComposedText);

TEST_P(ComposedText, StaysSharpWhenMagnifiedAndTakesAUsersMode)
{
    const auto text = test::blockText("a", 32);
    text->setShaderTechnique(osgText::SIGNED_DISTANCE_FIELD);
    text->setPosition({-4, -12, 0});
    auto* tint = new osg::ShaderMode("tint");
    tint->addInput("vec4", "color");
    tint->addOutput("vec4", "color");
    tint->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.rgb *= vec3(0.0, 1.0, 0.0);");
    text->getStateSet()->setAttribute(new osg::ShaderAttribute(tint));
    canvas.draw(text.get());
    // A texel is 8 pixels wide here, and the glyph's left edge is at pixel 32.
    EXPECT_PIXEL(canvas, 30, 32, background);
    EXPECT_PIXEL(canvas, 33, 32, green);
}
} // namespace picture_test
