// Shadows together with other modes and state.
#include "Yard.h"

#include <osg/AlphaFunc>
#include <osg/Fog>
#include <osg/MatrixTransform>
#include <osg/StandardModes>
#include <osg/StateSetSwitchNode>
#include <osgFX/Outline>

namespace shadowtest
{
namespace
{
using ShadowCompositionTest = test::CanvasTest;
TEST_ON_ALL_PROFILES(ShadowCompositionTest);

using ShadowModesTest = test::CanvasTest;
TEST_ON_PROFILES(ShadowModesTest, test::Profile::Es3);

/// At time 0, along the world's y, where the gust is about 0.6 of the deflection near the origin.
osg::ShaderAttribute* makeWind(float deflection) { return osg::modes::wind({0, deflection, 0}); }

void stopTime(osg::Node& node) { node.getOrCreateStateSet()->addUniform(new osg::Uniform("osg_SimulationTime", 0.0f)); }

/// Two units square at z = 2, and clear where x > 0. It faces down, so that every technique sees its back.
osg::ref_ptr<osg::Node> makeLeaf()
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor({0, 1, 0, 1}, 0, 0);
    image->setColor({0, 1, 0, 0.25f}, 1, 0);
    auto* texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    osg::ref_ptr<osg::Node> leaf = osg::createTexturedQuadGeometry({-1, 1, 2}, {2, 0, 0}, {0, -2, 0});
    leaf->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    leaf->getStateSet()->setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    return leaf;
}

TEST_P(ShadowCompositionTest, AShadowFollowsAMeshThatWindBendsOutOfItsBounds)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        // The box's bottom moves by about 0.6 * 0.5 * 1.5 * 1.5 = 0.7, and its top by 1.9.
        osg::Node& box = yard.addBox();
        box.getOrCreateStateSet()->setAttribute(makeWind(0.5f));
        stopTime(box);
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-2, 1.2, 0}, kind.shadowed));
        EXPECT_TRUE(shows(canvas, {-2, -0.2, 0}, kind.lit));
    });
}

TEST_P(ShadowModesTest, WindKeepsItsWorldDirectionUnderATransform)
{
    Yard yard;
    install<ShadowMap>(*yard.scene);
    yard.addBox();
    const osg::ref_ptr<osg::MatrixTransform> turned = new osg::MatrixTransform(osg::Matrix::rotate(osg::PI, 0, 0, 1));
    turned->addChild(yard.scene);
    turned->getOrCreateStateSet()->setAttribute(makeWind(0.5f));
    stopTime(*turned);
    canvas.draw(turned.get());
    EXPECT_TRUE(shows(canvas, {2, 1.2, 0}, allKinds().front().shadowed));
    EXPECT_TRUE(shows(canvas, {2, -1.2, 0}, allKinds().front().lit));
}

TEST_P(ShadowCompositionTest, AnAlphaTestedLeafCastsACutOutShadow)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.add(makeLeaf());
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-2.5, 0, 0}, kind.shadowed));
        EXPECT_TRUE(shows(canvas, {-1.5, 0, 0}, kind.lit));
    });
}

TEST_P(ShadowCompositionTest, CastersUseTheSlotThatTheSettingsName)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        const osg::ref_ptr<osg::StateSetSwitchNode> choice = new osg::StateSetSwitchNode(4);
        choice->addChild(makeLeaf());
        choice->getOrCreateSlotStateSet(1)->setMode(GL_ALPHA_TEST, osg::StateAttribute::OVERRIDE);
        yard.add(choice, Casts | Receives);
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-1.5, 0, 0}, kind.lit));

        yard.scene->getShadowSettings()->setCasterSlot(1);
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-1.5, 0, 0}, kind.shadowed));
        EXPECT_TRUE(shows(canvas, {0.5, 0, 0}, kind.lit)) << "the view still sees through the leaf";
    });
}

TEST_P(ShadowCompositionTest, AFoggedOutlinedBentMeshReceivesAndFogCoversTheShadow)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        // Half of each colour is the fog's red.
        auto* fog = new osg::Fog;
        fog->setMode(osg::Fog::LINEAR);
        fog->setStart(-990);
        fog->setEnd(1010);
        fog->setColor({1, 0, 0, 1});
        yard.scene->getOrCreateStateSet()->setAttributeAndModes(fog);
        yard.addBox();

        const osg::ref_ptr<osgFX::Outline> outline = new osgFX::Outline;
        outline->setColor({0, 0, 1, 1});
        outline->setWidth(6);
        outline->addChild(new osg::ShapeDrawable(new osg::Box({-2, 0, 0.1f}, 1, 4, 0.2f)));
        outline->getOrCreateStateSet()->setAttribute(makeWind(1));
        yard.add(outline, kind.name == std::string("ShadowTexture") ? Receives : Casts | Receives);
        canvas.draw(yard.scene.get());
        const auto fogged = [](float grey) { return osg::Vec3(1 + grey, grey, grey) / 2; };
        EXPECT_TRUE(shows(canvas, {-2, 0, 0}, fogged(kind.shadowed)));
        EXPECT_TRUE(shows(canvas, {-2, 1.3, 0}, fogged(kind.lit)));
        EXPECT_TRUE(shows(canvas, {-2.7, 0, 0}, {0.5f, 0, 0.5f})) << "the rim takes no shadow";
        EXPECT_TRUE(shows(canvas, {-2.95, 1.3, 0}, fogged(kind.lit))) << "and casts none";
    });
}

TEST_P(ShadowModesTest, AUsersModeCanReadTheLightsVisibility)
{
    Yard yard;
    install<ViewDependentShadowMap>(*yard.scene);
    yard.addBox();
    const osg::ref_ptr<osg::ShaderMode> blueShadows = new osg::ShaderMode("blueShadows");
    blueShadows->addInput("float", "lightVisibility", "1.0");
    blueShadows->addInput("vec4", "color");
    blueShadows->addOutput("vec4", "color");
    blueShadows->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.b += 1.0 - lightVisibility;");
    yard.ground->getOrCreateStateSet()->setAttribute(blueShadows->createAttribute());
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, {0, 0, 1}));
    EXPECT_TRUE(shows(canvas, {2, 0, 0}, fullLight));
}

TEST_P(ShadowModesTest, ShadowsKeepEmissionAndHemisphereLightWithPerPixelLighting)
{
    Yard yard;
    installCascades(*yard.scene);
    yard.addBox();
    auto* material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, {0.5f, 0.5f, 0.5f, 1});
    material->setEmission(osg::Material::FRONT_AND_BACK, {0.2f, 0, 0, 1});
    osg::StateSet& state = *yard.ground->getOrCreateStateSet();
    state.setAttribute(material);
    state.setAttribute(osg::modes::perPixelLighting());
    state.setAttribute(osg::modes::hemisphereLighting({0, 0, 0.4f}, {}));
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, {0.25f, 0.05f, 0.25f}));
}
} // namespace
} // namespace shadowtest
