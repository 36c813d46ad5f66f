#include "Scenes.h"

#include <osg/ClipNode>
#include <osg/PolygonMode>
#include <osg/StandardModes>
#include <osgFX/Registry>

namespace fx_test
{
namespace
{
class EffectCombinations : public EffectPicture
{
protected:
    /// Calls check(centre, rim) for each effect over the slab, with the colours that it has by itself.
    template<class Check> void forEachEffect(const osg::ref_ptr<osg::Group>& holder, Check check)
    {
        for (const auto& [name, prototype] : osgFX::Registry::instance()->getEffectMap())
        {
            SCOPED_TRACE(name);
            const osg::ref_ptr<osg::Group> effect = prototype->cloneType()->asNode()->asGroup();
            effect->addChild(slab);
            show(effect);
            const Vec3 center = colorAt(32), rim = colorAt(48);
            holder->removeChildren(0, holder->getNumChildren());
            holder->addChild(effect);
            show(holder);
            check(center, rim);
        }
    }

    Vec3 colorAt(int x) const
    {
        const osg::Vec4ub pixel = canvas.pixel(x, 32);
        return Vec3(pixel.r(), pixel.g(), pixel.b()) / 255;
    }

    static bool isBackground(const Vec3& color) { return (color - test::background).length() < 0.01f; }

    /// A white square whose normal map leans every normal to (0.8, 0, 0.6).
    static osg::ref_ptr<osgFX::BumpMapping> makeLeaningBumps()
    {
        auto bumps = over<osgFX::BumpMapping>(test::makeQuad(Vec4(white, 1), 2));
        bumps->setOverrideNormalMapTexture(solidTexture({0.9f, 0.5f, 0.8f}).get());
        bumps->prepareChildren();
        return bumps;
    }
};
TEST_ON_ALL_PROFILES(EffectCombinations);

TEST_P(EffectCombinations, FogCoversSurfacesAndLines)
{
    auto* fog = new osg::Fog;
    fog->setMode(osg::Fog::LINEAR);
    fog->setStart(-990);
    fog->setEnd(1010);
    fog->setColor(Vec4(green, 1));
    const osg::ref_ptr<osg::Group> foggy = new osg::Group;
    foggy->getOrCreateStateSet()->setAttributeAndModes(fog);
    forEachEffect(foggy, [&](const Vec3& center, const Vec3& rim) {
        EXPECT_TRUE(centerIs((center + green) / 2));
        EXPECT_TRUE(rimIs(isBackground(rim) ? rim : (rim + green) / 2));
    });
}

TEST_P(EffectCombinations, ClipPlanesCutSurfacesAndLines)
{
    const osg::ref_ptr<osg::ClipNode> clipped = new osg::ClipNode;
    clipped->addClipPlane(new osg::ClipPlane(0, 0, -1, 0, 1));
    forEachEffect(clipped, [&](const Vec3& center, const Vec3& rim) {
        EXPECT_TRUE(centerIs(center));
        EXPECT_TRUE(rimIs(rim));
        EXPECT_PIXEL(canvas, 32, 42, test::background);
        EXPECT_PIXEL(canvas, 48, 42, test::background);
    });
}

TEST_P(EffectCombinations, AUsersModeChangesSurfacesAndLines)
{
    const osg::ref_ptr<osg::ShaderMode> negative = new osg::ShaderMode("negative");
    negative->addInput("vec4", "color");
    negative->addOutput("vec4", "color");
    negative->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.rgb = 1.0 - color.rgb;");
    const osg::ref_ptr<osg::Group> holder = new osg::Group;
    holder->getOrCreateStateSet()->setAttribute(new osg::ShaderAttribute(negative));
    forEachEffect(holder, [&](const Vec3& center, const Vec3& rim) {
        EXPECT_TRUE(centerIs(white - center));
        EXPECT_TRUE(rimIs(isBackground(rim) ? rim : white - rim));
    });
}

TEST_P(EffectCombinations, AUsersVertexModeMovesTheLinesToo)
{
    const osg::ref_ptr<osg::ShaderMode> shift = new osg::ShaderMode("shift");
    shift->addInput("vec4", "objectPosition");
    shift->addOutput("vec4", "objectPosition");
    shift->addCode(osg::Shader::VERTEX, osg::Shader::MAIN, "objectPosition.x += 1.0;");
    slab->getOrCreateStateSet()->setAttribute(new osg::ShaderAttribute(shift));
    show(yellowOutline(slab));
    EXPECT_TRUE(rimIs(litRed));
    EXPECT_PIXEL(canvas, 56, 32, yellow);
}

TEST_P(EffectCombinations, EveryEffectKeepsItsSurfaceInsideAnOutline)
{
    forEachEffect(yellowOutline(slab), [&](const Vec3& center, const Vec3&) {
        EXPECT_TRUE(centerIs(center));
        EXPECT_PIXEL(canvas, 50, 32, yellow);
    });
}

TEST_P(EffectCombinations, EveryEffectTakesAHighlight)
{
    // With no exponent the highlight is the same everywhere.
    const osg::ref_ptr<osgFX::SpecularHighlights> glow = new osgFX::SpecularHighlights;
    glow->setLightNumber(1);
    glow->setSpecularExponent(0);
    glow->setSpecularColor(Vec4(0, 0.2f, 0, 1));
    forEachEffect(glow, [&](const Vec3& center, const Vec3&) { EXPECT_TRUE(centerIs(center + green * 0.2f)); });
}

TEST_P(EffectCombinations, ScribeDrawsItsLinesInsideOrOutsideACartoon)
{
    for (const osg::ref_ptr<osg::Node>& pair :
         osg::NodeList{yellowScribe(over<osgFX::Cartoon>(slab)), over<osgFX::Cartoon>(yellowScribe(slab))})
    {
        show(pair);
        EXPECT_TRUE(centerIs(red * 0.64f));
        EXPECT_PIXEL(canvas, 46, 32, yellow);
    }
}

TEST_P(EffectCombinations, OthersSeeTheNormalsOfBumpMapping)
{
    light().setPosition(Vec4(-0.6f, 0, 0.8f, 0));
    const auto cartoon = over<osgFX::Cartoon>(makeLeaningBumps());
    cartoon->setLightNumber(1);
    show(cartoon);
    EXPECT_TRUE(centerIs(white * 0.2f));

    sceneState().setAttribute(osg::modes::normalView());
    show(makeLeaningBumps());
    EXPECT_TRUE(centerIs({0.9f, 0.5f, 0.8f}));
}

TEST_P(EffectCombinations, BumpMappingShadesAWireframe)
{
    sceneState().setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE));
    sceneState().setAttribute(new osg::LineWidth(4));
    sceneState().setMode(GL_CULL_FACE, StateAttribute::ON);
    show(makeLeaningBumps());
    EXPECT_TRUE(rimIs(white * 0.6f));
}

TEST_P(EffectCombinations, TheOuterOfTwoCartoonsChoosesTheLight)
{
    light().setPosition(Vec4(1, 0, 0, 0));
    const auto inner = over<osgFX::Cartoon>(slab);
    inner->setLightNumber(1);
    show(over<osgFX::Cartoon>(inner));
    EXPECT_TRUE(centerIs(red * 0.64f));
}
} // namespace
} // namespace fx_test
