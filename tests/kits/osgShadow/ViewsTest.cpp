// Several cameras, lights and threads, and scenes that lack something.
#include "Yard.h"

#include "support/CapturedMessages.h"
#include "support/Frames.h"

namespace shadowtest
{
namespace
{
using ShadowViewsTest = test::CanvasTest;
TEST_ON_PROFILES(ShadowViewsTest, test::Profile::Core);

/// Draws into the image, from straight above the point.
osg::ref_ptr<osg::Camera> makeSnapshotCamera(osg::Image& image, const osg::Vec3d& target)
{
    image.allocateImage(8, 8, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setViewport(0, 0, 8, 8);
    camera->attach(osg::Camera::COLOR_BUFFER, &image);
    camera->setProjectionMatrixAsOrtho(-0.2, 0.2, -0.2, 0.2, 1, 100);
    camera->setViewMatrixAsLookAt(target + osg::Vec3d(0, 0, 10), target, {0, 1, 0});
    return camera;
}

TEST_P(ShadowViewsTest, ASecondCameraOnTheSameSceneGetsItsOwnShadows)
{
    canvas.camera().setProjectionMatrixAsOrtho(-4, 0, -2, 2, 1, 100);
    forEachKind([&](Yard& yard, const Kind& kind) {
        yard.addBox();
        yard.addBox({4, 3, 2});
        const osg::ref_ptr<osg::Image> image = new osg::Image;
        const osg::ref_ptr<osg::Camera> second = makeSnapshotCamera(*image, {2, 3, 0});
        second->addChild(yard.scene);
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->addChild(yard.scene);
        root->addChild(second);
        canvas.draw(root.get());
        EXPECT_TRUE(shows(canvas, {-2, 0, 0}, kind.shadowed));
        EXPECT_TRUE(shows(canvas, {-2, 1, 0}, kind.lit));
        EXPECT_NEAR(image->getColor(4, 4).r(), kind.shadowed, 0.02);
    });
}

TEST_P(ShadowViewsTest, ACameraAmongTheCastersKeepsItsColours)
{
    Yard yard;
    install<ViewDependentShadowMap>(*yard.scene);
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    const osg::ref_ptr<osg::Camera> inner = makeSnapshotCamera(*image, {});
    inner->addChild(test::makeQuad(osg::Vec4(0, 1, 0, 1)));
    inner->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    inner->getStateSet()->setTextureMode(1, GL_TEXTURE_2D, osg::StateAttribute::PROTECTED);
    yard.add(inner, Casts | Receives);
    canvas.draw(yard.scene.get());
    EXPECT_EQ(image->getColor(4, 4), osg::Vec4(0, 1, 0, 1));
}

TEST_P(ShadowViewsTest, EachLightCastsUnlessTheSettingsNameOne)
{
    Yard yard;
    install<ViewDependentShadowMap>(*yard.scene);
    yard.addBox();
    auto* second = new osg::LightSource;
    second->getLight()->setLightNum(1);
    second->getLight()->setPosition({0, 1, 1, 0});
    yard.scene->addChild(second);
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, 0));
    EXPECT_TRUE(shows(canvas, {0, -2, 0}, 0));

    yard.scene->getShadowSettings()->setLightNum(1);
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, fullLight));
    EXPECT_TRUE(shows(canvas, {0, -2, 0}, 0));
}

TEST_P(ShadowViewsTest, ShadowsGoWithTheirLightAndAnEmptySceneIsHarmless)
{
    forEachKind([&](Yard& yard, const Kind&) {
        yard.addBox();
        canvas.draw(yard.scene.get());
        yard.scene->getShadowSettings()->setLightNum(5);
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-2, 0, 0}, greyAt(canvas, {2, 0, 0})));
        EXPECT_GT(greyAt(canvas, {-2, 0, 0}), 0.8f);

        yard.scene->setShadowSettings(nullptr);
        yard.scene->removeChildren(0, yard.scene->getNumChildren());
        yard.scene->setCullingActive(false);
        canvas.draw(yard.scene.get());
        EXPECT_PIXEL(canvas, 32, 32, test::background);
    });
}

TEST_P(ShadowViewsTest, ImpossibleSizesAndUnitsAreReportedOnce)
{
    const test::CapturedMessages messages;
    Yard yard;
    yard.addBox();
    ShadowMap* technique = install<ShadowMap>(*yard.scene);
    technique->setTextureSize({0, -7});
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, allKinds().front().shadowed));
    technique->setTextureUnit(4000000000);
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, allKinds().front().lit));

    installCascades(*yard.scene);
    yard.scene->getShadowSettings()->setBaseShadowTextureUnit(6);
    yard.scene->getShadowSettings()->setNumShadowMapsPerLight(~0u);
    for (int frame = 0; frame < 2; ++frame) canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, sceneAmbient));
    for (const char* words : {"0 by -7", "unit 4000000000", "no texture units"})
        EXPECT_EQ(messages.count(words), 1) << messages.text();
}

TEST_P(ShadowViewsTest, DebugDrawingShowsTheMap)
{
    Yard yard;
    yard.addBox();
    install<ViewDependentShadowMap>(*yard.scene);
    yard.scene->getShadowSettings()->setDebugDraw(true);
    canvas.draw(yard.scene.get());
    EXPECT_LT(canvas.pixel(7, 7).r(), 200) << "the box is in the middle of the map";

    install<LightSpacePerspectiveShadowMapDB>(*yard.scene)->setDebugDraw(true);
    canvas.draw(yard.scene.get());
    EXPECT_GT(canvas.pixel(12, 12).g(), 250) << "a corner of the map is empty";
}

TEST(ShadowThreadsTest, EachViewOfEachFrameHasTheShadowWhereTheSunWasAtItsCull)
{
    for (const Kind& kind : allKinds())
    {
        SCOPED_TRACE(kind.name);
        if (std::string_view(kind.name).starts_with("Minimal") || kind.name == std::string("SoftShadowMap")) continue;
        const osg::ref_ptr<osg::GraphicsContext> contexts[] = {test::recordedContext(), test::recordedContext()};
        Yard yard;
        kind.install(*yard.scene);
        yard.addBox();
        osgViewer::Viewer viewer;
        test::showIn(*viewer.getCamera(), nullptr);
        for (const auto& context : contexts)
        {
            auto* camera = new osg::Camera;
            test::showIn(*camera, context.get());
            viewer.addSlave(camera);
        }
        viewer.setSceneData(yard.scene);
        viewer.setThreadingModel(osgViewer::Viewer::CullThreadPerCameraDrawThreadPerContext);
        for (int frame = 0; frame < 5; ++frame)
        {
            // The frame that is being drawn holds the old Light.
            auto* sun = new osg::Light(*yard.sun);
            sun->setPosition({frame % 2 ? -1.0f : 1.0f, 0, 1, 0});
            static_cast<osg::LightSource*>(yard.scene->getChild(0))->setLight(sun);
            viewer.frame();
        }
        viewer.stopThreading();
        for (const auto& context : contexts)
        {
            const std::vector<test::Picture>& frames = test::Frames::of(*context).all;
            ASSERT_GE(frames.size(), 3u);
            for (std::size_t frame = 0; frame < frames.size(); ++frame)
                EXPECT_NEAR(frames[frame][32 * 64 + (frame % 2 ? 48 : 16)].r(), 255 * kind.shadowed, 3) << frame;
        }
    }
}
} // namespace
} // namespace shadowtest
