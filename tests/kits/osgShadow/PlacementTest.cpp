// Each technique puts its shadow where the light's rays say.
#include "Yard.h"

#include <osg/MatrixTransform>

namespace shadowtest
{
namespace
{
using ShadowPlacementTest = test::CanvasTest;
TEST_ON_ALL_PROFILES(ShadowPlacementTest);

// How a map is aimed does not depend on the profile.
using ShadowAimTest = test::CanvasTest;
TEST_ON_PROFILES(ShadowAimTest, test::Profile::Core);

void expectBoxShadow(test::Canvas& canvas, const Kind& kind, const osg::Matrixd& toWorld = {})
{
    for (const osg::Vec3d inside : {osg::Vec3d(-2.7, 0.2, 0), {-1.3, -0.2, 0}})
        EXPECT_TRUE(shows(canvas, inside * toWorld, kind.shadowed));
    for (const osg::Vec3d outside : {osg::Vec3d(-3.4, 0, 0), {-0.7, -0.1, 0}, {-2, 0.9, 0}, {-2, -0.8, 0}, {1, -2, 0}})
        EXPECT_TRUE(shows(canvas, outside * toWorld, kind.lit));
}

TEST_P(ShadowPlacementTest, FallsAlongTheSunsRaysInBothKindsOfView)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.addBox();
        canvas.draw(yard.scene.get());
        expectBoxShadow(canvas, kind);
    });
    lookAslant(canvas);
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.addBox();
        canvas.draw(yard.scene.get());
        expectBoxShadow(canvas, kind);
    });
}

TEST_P(ShadowAimTest, HoldsUnderATransformFarFromTheOrigin)
{
    const osg::Matrixd toWorld = osg::Matrixd::rotate(1, osg::Vec3d(1, 2, 3)) * osg::Matrixd::translate(6e5, 0, 2e5);
    lookAslant(canvas, toWorld);
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.addBox();
        const osg::ref_ptr<osg::MatrixTransform> place = new osg::MatrixTransform(toWorld);
        place->addChild(yard.scene);
        canvas.draw(place.get());
        expectBoxShadow(canvas, kind, toWorld);
    });
}

TEST_P(ShadowAimTest, GrowsAwayFromALampOrASpot)
{
    lookAslant(canvas);
    for (const float cutoff : {180.0f, 70.0f})
        forEachKind([&](Yard& yard, const Kind&) {
            // The box's top, 2.5 below the lamp and 2.5 above the ground, is thrown onto x from -3 to -1.
            yard.sun->setPosition({2, 0, 5, 1});
            yard.sun->setDirection({-0.5f, 0, -1});
            yard.sun->setSpotCutoff(cutoff);
            osg::Node& box = yard.addBox();
            canvas.draw(yard.scene.get());
            const float inside = greyAt(canvas, {-2.5, 0.6, 0}), outside = greyAt(canvas, {-2.5, -1.4, 0});
            box.setNodeMask(0);
            canvas.draw(yard.scene.get());
            EXPECT_LT(inside, 0.8f * greyAt(canvas, {-2.5, 0.6, 0}));
            EXPECT_TRUE(shows(canvas, {-2.5, -1.4, 0}, outside));
        });
}

TEST_P(ShadowAimTest, ALampAmongTheCastersShadowsTheGroundOnItsFarSideToo)
{
    forEachKind([&](Yard& yard, const Kind&) {
        // The lamp is within the casters' sphere, and the near box is on the side away from its middle.
        yard.sun->setPosition({0, 0, 4, 1});
        osg::Node& nearBox = yard.addBox({-1, 0, 2});
        yard.addBox({20, 0, 2});
        canvas.draw(yard.scene.get());
        const float inside = greyAt(canvas, {-2.2, 0, 0});
        nearBox.setNodeMask(0);
        canvas.draw(yard.scene.get());
        EXPECT_LT(inside, 0.8f * greyAt(canvas, {-2.2, 0, 0}));
    });
}

TEST_P(ShadowAimTest, SplitsTakeTheDirectionOfALightThatIsNotInTheGraph)
{
    Yard yard;
    yard.addBox();
    auto* loose = new osg::Light;
    loose->setDirection({0, 1, -1});
    install<ParallelSplitShadowMap>(*yard.scene)->setUserLight(loose);
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {0, 2, 0}, allKinds().back().shadowed));
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, allKinds().back().lit));
}

TEST_P(ShadowAimTest, ASoftMapBlursAnEdgeOverItsWidth)
{
    Yard yard;
    yard.addBox();
    install<SoftShadowMap>(*yard.scene)->setSoftnessWidth(0.15f);
    canvas.draw(yard.scene.get());
    // The map's side is the box's diagonal, so the blur reaches 0.26 to either side of y = 0.5.
    const Kind soft = allKinds()[1];
    EXPECT_TRUE(shows(canvas, {-2, 0.1, 0}, soft.shadowed));
    EXPECT_GT(greyAt(canvas, {-2, 0.45, 0}), soft.shadowed + 0.05f);
    EXPECT_LT(greyAt(canvas, {-2, 0.55, 0}), soft.lit - 0.05f);
    EXPECT_TRUE(shows(canvas, {-2, 0.9, 0}, soft.lit));
}

TEST_P(ShadowAimTest, AGroundThatCastsDoesNotShadowItself)
{
    lookAslant(canvas);
    forEachKind([&](Yard& yard, const Kind& kind) {
        if (kind.name == std::string("ShadowTexture")) return;
        yard.sun->setPosition({0.6f, 0.8f, 1, 0});
        yard.ground->setNodeMask(Casts | Receives);
        canvas.draw(yard.scene.get());
        for (double x = -3; x < 1; x += 0.37)
            for (double y = -2; y < 3; y += 0.41) ASSERT_TRUE(shows(canvas, {x, y, 0}, kind.lit));
    });
}

TEST_P(ShadowAimTest, ACasterOutsideTheViewStillCasts)
{
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.addBox({30, 0, 32});
        canvas.draw(yard.scene.get());
        expectBoxShadow(canvas, kind);
    });
}
} // namespace
} // namespace shadowtest
