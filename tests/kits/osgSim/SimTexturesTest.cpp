// Impostors and overlays.
#include "SimScenes.h"
#include "support/Frames.h"

#include <osg/CoordinateSystemNode>
#include <osg/PagedLOD>
#include <osg/ShaderMode>
#include <osgSim/InsertImpostorsVisitor>
#include <osgSim/LightPointNode>
#include <osgSim/OverlayNode>
#include <osgSim/SphereSegment>

namespace simTest
{
namespace
{
using osgSim::OverlayNode;

constexpr OverlayNode::OverlayTechnique techniques[] = {OverlayNode::OBJECT_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY,
                                                        OverlayNode::VIEW_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY,
                                                        OverlayNode::VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY};

void lookFrom(osg::Camera& camera, const osg::Vec3d& eye, const osg::Vec3d& target = {})
{
    camera.setProjectionMatrixAsPerspective(50, 1, 0.1, 5000);
    camera.setViewMatrixAsLookAt(eye, target, osg::Y_AXIS + osg::Z_AXIS);
}

testing::AssertionResult shows(test::Canvas& canvas, const osg::Vec3d& point, const osg::Vec3& color)
{
    const osg::Camera& camera = canvas.camera();
    const osg::Vec3d pixel =
        point * camera.getViewMatrix() * camera.getProjectionMatrix() * camera.getViewport()->computeWindowMatrix();
    return test::pixelIs(canvas, int(pixel.x()), int(pixel.y()), color);
}

/// Red on the left and green on the right.
osg::ref_ptr<osg::Group> twoTiles() { return groupOf({unlitQuad(red, 1, {-1, 0, 0}), unlitQuad(green, 1, {1, 0, 0})}); }

osg::ref_ptr<osgSim::Impostor> impostorOf(osg::Node* model)
{
    osg::ref_ptr<osgSim::Impostor> impostor = new osgSim::Impostor;
    impostor->addChild(model, 0, 1e6f);
    impostor->setImpostorThreshold(8);
    return impostor;
}

osg::ref_ptr<OverlayNode> drape(OverlayNode::OverlayTechnique technique, osg::Node* overlay, osg::Node* ground)
{
    osg::ref_ptr<OverlayNode> node = new OverlayNode(technique);
    node->setOverlayTextureSizeHint(64);
    node->setOverlayBaseHeight(-0.5);
    node->setOverlaySubgraph(overlay);
    node->addChild(ground);
    return node;
}

void halveColors(osg::Node& node)
{
    const osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("halve");
    mode->addInput("vec4", "color");
    mode->addOutput("vec4", "color");
    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.rgb *= 0.5;");
    node.getOrCreateStateSet()->setAttribute(mode->createAttribute());
}
} // namespace

TEST(SimInsertImpostors, ReplacesPlainLodsAndWrapsOtherGroups)
{
    const osg::ref_ptr<osg::LOD> lod = new osg::LOD, paged = new osg::PagedLOD;
    for (const auto& levels : {lod, paged}) levels->addChild(unlitQuad(red, 1), 1, 9);
    lod->setName("levels");
    const auto root = groupOf({lod, paged, new osg::Group});
    osgSim::InsertImpostorsVisitor visitor;
    root->accept(visitor);
    visitor.insertImpostors();

    const auto* replaced = dynamic_cast<osgSim::Impostor*>(root->getChild(0));
    ASSERT_TRUE(replaced);
    EXPECT_EQ(replaced->getName(), "levels");
    EXPECT_EQ(replaced->getRangeList(), lod->getRangeList());
    EXPECT_FLOAT_EQ(replaced->getImpostorThreshold(), 30 * std::sqrt(2.0f));
    EXPECT_STREQ(paged->getParent(0)->className(), "Impostor");
    EXPECT_STREQ(root->getChild(2)->className(), "Group");
}

using SimImpostor = test::CanvasTest;
TEST_ON_ALL_PROFILES(SimImpostor);

TEST_P(SimImpostor, StandsInUntilTheViewChangesTooMuch)
{
    const auto model = twoTiles();
    const CullCounter& culls = CullCounter::on(*model);
    const auto scene =
        placed(osg::Matrix::scale(2, 2, 2) * osg::Matrix::translate(1, 0, 0), impostorOf(model.get()).get());
    halveColors(*scene);
    const auto drawFrom = [&](const osg::Vec3d& eye) {
        lookFrom(canvas.camera(), eye);
        canvas.draw(scene.get());
        EXPECT_TRUE(shows(canvas, {-1, 0, 0}, rgb(red) / 2));
        EXPECT_TRUE(shows(canvas, {3, 0, 0}, rgb(green) / 2));
        EXPECT_TRUE(shows(canvas, {1, 4, 0}, test::background));
        return culls.count;
    };
    EXPECT_EQ(drawFrom({0, 0, 20}), 1);
    EXPECT_EQ(drawFrom({0.2, 0, 20}), 1);
    EXPECT_EQ(drawFrom({12, 0, 16}), 2);
    EXPECT_EQ(drawFrom({0, 0, 20}), 2) << "the first picture is still there";
    EXPECT_EQ(drawFrom({0, 0, 14}), 3) << "within the threshold";
    canvas.camera().setImpostorsActive(false);
    EXPECT_EQ(drawFrom({0, 0, 20}), 4);
}

TEST_P(SimImpostor, ReusesIdleSprites)
{
    const auto impostor = impostorOf(twoTiles().get());
    canvas.camera().setImpostorPixelErrorThreshold(0.01f);
    canvas.camera().setNumberOfFrameToKeepImpostorSprites(3);
    for (int step = 0; step < 10; ++step)
    {
        lookFrom(canvas.camera(), {step * 0.5, 0, 12});
        canvas.draw(impostor.get());
        EXPECT_TRUE(shows(canvas, {1, 0, 0}, rgb(green)));
    }
    EXPECT_LE(impostor->getImpostorSpriteList(canvas.state().getContextID()).size(), 4u);
}

using SimOverlay = test::CanvasTest;
TEST_ON_ALL_PROFILES(SimOverlay);

TEST_P(SimOverlay, EachTechniqueDrapesStraightDown)
{
    for (const auto technique : techniques)
        for (const osg::Vec3d& eye : {osg::Vec3d(0, 0, 9), osg::Vec3d(3, -7, 5)})
        {
            const auto ground = placed(osg::Matrix::scale(20, 20, 1), unlitQuad(white, 1).get());
            const auto overlay = placed(osg::Matrix::translate(0, 0, 30), twoTiles().get());
            lookFrom(canvas.camera(), eye);
            canvas.draw(drape(technique, overlay.get(), ground.get()).get());
            EXPECT_TRUE(shows(canvas, {-1, 0, 0}, rgb(red))) << technique;
            EXPECT_TRUE(shows(canvas, {1, 0, 0}, rgb(green))) << technique;
            for (const osg::Vec3d& bare : {osg::Vec3d(0, 1.7, 0), {0, -1.7, 0}, {-3.5, 0, 0}})
                EXPECT_TRUE(shows(canvas, bare, rgb(white))) << technique;
        }
}

TEST_P(SimOverlay, SiblingsShareAUnitAndLeaveOtherNodesAlone)
{
    const auto patch = [](float x, const osg::Vec4& color) {
        return placed(osg::Matrix::translate(x, 0, 0),
                      drape(techniques[0], unlitQuad(color, 1).get(), unlitQuad(white, 1.5f).get()).get());
    };
    canvas.draw(groupOf({patch(-2, red), patch(2, green), unlitQuad(blue, 0.3f, {2.5f, 0, 1})}).get());
    EXPECT_PIXEL(canvas, 16, 32, rgb(red));
    EXPECT_PIXEL(canvas, 44, 32, rgb(green));
    EXPECT_PIXEL(canvas, 52, 32, rgb(blue));
}

TEST_P(SimOverlay, ANodeThatIsReachedTwiceIsDrapedInBothPlaces)
{
    for (const auto technique : techniques)
    {
        const auto node = drape(technique, unlitQuad(red, 0.5f).get(), unlitQuad(white, 1.5f).get());
        canvas.draw(groupOf({placed(osg::Matrix::translate(-2, 0, 0), node.get()),
                             placed(osg::Matrix::translate(2, 0, 0), node.get())})
                        .get());
        for (const int x : {16, 48})
        {
            EXPECT_PIXEL(canvas, x, 32, rgb(red)) << technique;
            EXPECT_PIXEL(canvas, x, 40, rgb(white)) << technique;
        }
    }
}

TEST_P(SimOverlay, TheObjectDependentOneIsDrawnOnDemand)
{
    const auto overlay = twoTiles();
    const CullCounter& culls = CullCounter::on(*overlay);
    const auto node = drape(techniques[0], overlay.get(), unlitQuad({0, 0.5f, 0, 1}, 4).get());
    for (int frame = 0; frame < 3; ++frame) canvas.draw(node.get());
    EXPECT_EQ(culls.count, 1);
    node->dirtyOverlayTexture();
    canvas.draw(node.get());
    EXPECT_EQ(culls.count, 2);

    node->setTexEnvMode(GL_ADD);
    node->setOverlayTextureUnit(2);
    canvas.draw(node.get());
    EXPECT_PIXEL(canvas, 24, 32, osg::Vec3(1, 0.5f, 0));
}

TEST_P(SimOverlay, FollowingTheViewResolvesMoreAndPerspectiveMostOfAll)
{
    // A small mark in front of a low eye, in an overlay that reaches the horizon.
    const auto overlay = groupOf({unlitQuad(red, 0.5f), unlitQuad(green, 1, {0, 150, 0})});
    const auto isSharp = [&](OverlayNode::OverlayTechnique technique, const osg::Vec3d& eye) {
        const auto node = drape(technique, overlay.get(), unlitQuad(white, 200).get());
        node->setOverlayTextureSizeHint(256);
        lookFrom(canvas.camera(), eye);
        canvas.draw(node.get());
        return shows(canvas, {0.3, 0, 0}, rgb(red)) && shows(canvas, {0.7, 0, 0}, rgb(white));
    };
    EXPECT_FALSE(isSharp(techniques[0], {0, 0, 4}));
    EXPECT_TRUE(isSharp(techniques[1], {0, 0, 4}));
    EXPECT_FALSE(isSharp(techniques[1], {0, -4, 1.5}));
    EXPECT_TRUE(isSharp(techniques[2], {0, -4, 1.5}));
}

TEST_P(SimOverlay, OnAGlobeDownIsTowardsTheCentreAndStopsThere)
{
    const auto onGlobe = [](double x, const osg::ref_ptr<osg::Node>& node) {
        return placed(osg::Matrix::rotate(osg::PI_2, osg::Y_AXIS) * osg::Matrix::translate(x, 0, 0), node.get());
    };
    for (const auto technique : techniques)
    {
        const osg::ref_ptr<osg::CoordinateSystemNode> globe = new osg::CoordinateSystemNode;
        globe->setEllipsoidModel(new osg::EllipsoidModel(100, 100));
        const auto ground = groupOf({onGlobe(100, unlitQuad(white, 5)), onGlobe(-100, unlitQuad(white, 5))});
        globe->addChild(drape(technique, onGlobe(130, unlitQuad(red, 1)).get(), ground.get()));
        for (const auto& [side, expected] : {std::pair(1.0, red), {-1.0, white}})
        {
            lookFrom(canvas.camera(), {side * 108, -3, 0}, {side * 100, 0, 0});
            canvas.draw(globe.get());
            EXPECT_TRUE(shows(canvas, {side * 100, 0, 0}, rgb(expected))) << technique;
            EXPECT_TRUE(shows(canvas, {side * 100, 2, 0}, rgb(white))) << technique;
        }
    }
}

TEST(SimThreads, EachFrameShowsItsOwnUpdateWhileTheNextIsCulled)
{
    const osg::ref_ptr<osgSim::LightPointNode> lamp = new osgSim::LightPointNode;
    lamp->addLightPoint({{0, 4, 0}, white});
    lamp->setMaxPixelSize(7);
    const osg::ref_ptr<osgSim::SphereSegment> dome = new osgSim::SphereSegment({4, 0, 0}, 1, 0, 6.3f, 0, 1.57f, 4);
    const auto overlay = drape(techniques[1], nullptr, unlitQuad(white, 1, {-4, 0, 0}).get());
    const auto scene = groupOf({lamp, dome, overlay, impostorOf(twoTiles().get())});
    scene->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);

    osgViewer::Viewer viewer;
    const osg::ref_ptr<osg::GraphicsContext> context = test::recordedContext();
    test::showIn(*viewer.getCamera(), context.get());
    lookFrom(*viewer.getCamera(), {0, 0, 12});
    viewer.setThreadingModel(viewer.DrawThreadPerContext);
    viewer.setSceneData(scene);
    // They are kept, as an application must keep any StateSet that the frame before uses.
    const osg::ref_ptr<osg::Node> overlays[] = {unlitQuad(red, 1, {-4, 0, 0}), unlitQuad(green, 1, {-4, 0, 0})};
    for (int frame = 0; frame < 12; ++frame)
    {
        lamp->getLightPoint(0)._color = frame % 2 ? green : red;
        dome->setAllColors(frame % 2 ? green : red);
        overlay->setOverlaySubgraph(overlays[frame % 2]);
        viewer.frame();
    }
    viewer.stopThreading();

    const test::Frames& frames = test::Frames::of(*context);
    ASSERT_GE(frames.all.size(), 10u);
    EXPECT_EQ(frames.errors, 0);
    for (std::size_t frame = 0; frame < frames.all.size(); ++frame)
    {
        for (const int pixel : {54 * 64 + 32, 32 * 64 + 55, 32 * 64 + 9})
            EXPECT_EQ(frames.all[frame][pixel].g(), frame % 2 ? 255 : 0) << frame << ' ' << pixel;
        EXPECT_EQ(frames.all[frame][32 * 64 + 37].g(), 255) << frame;
    }
}
} // namespace simTest
