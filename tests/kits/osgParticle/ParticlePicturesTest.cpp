#include "ParticleScenes.h"
#include "support/Canvas.h"
#include "support/Frames.h"

#include <osg/Fog>
#include <osg/Point>
#include <osg/PolygonMode>
#include <osg/ShaderMode>
#include <osg/Texture2D>
#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/ModularEmitter>
#include <osgParticle/PrecipitationEffect>

#include <random>

namespace particle_test
{
namespace
{
const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), white(1, 1, 1);

/// In reading order: red, green, blue and white.
ref_ptr<osg::Texture2D> fourTiles()
{
    const ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    const Vec3 colors[] = {red, green, blue, white};
    for (int i = 0; i < 4; ++i) image->setColor(Vec4(colors[i], 1), i % 2, 1 - i / 2);
    ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    return texture;
}

void addSwapOfRedAndGreen(osg::Node& node)
{
    const ref_ptr<osg::ShaderMode> swap = new osg::ShaderMode("swap");
    swap->addInput("vec4", "color");
    swap->addOutput("vec4", "color");
    swap->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color = color.grba;");
    node.getOrCreateStateSet()->setAttribute(swap->createAttribute());
}

void addFog(osg::Node& node, const Vec3& color, float end)
{
    const ref_ptr<osg::Fog> fog = new osg::Fog;
    fog->setMode(osg::Fog::LINEAR);
    fog->setColor({color, 1});
    fog->setEnd(end);
    node.getOrCreateStateSet()->setAttributeAndModes(fog.get());
}

class ParticlePictures : public test::CanvasTest
{
protected:
    ParticlePictures() { rig.system->setDefaultAttributes("", false); }
    ~ParticlePictures() override { EXPECT_EQ(messages.text(), ""); }

    void show()
    {
        rig.run(2, 0);
        canvas.draw(rig.root.get());
    }

    Rig rig;
    test::CapturedMessages messages{osg::WARN};
};
TEST_ON_ALL_PROFILES(ParticlePictures);

TEST_P(ParticlePictures, QuadsHaveTheirSizeColourAndAlphaAndTakeFogAndModes)
{
    rig.add(steadyParticle({red, 1}, 1, {-2, 0, 0}));
    rig.add(steadyParticle({green, 0.5f}, 0.5f, {2, 0, 0})).setAlphaRange({0.5f, 0.5f});
    rig.add(steadyParticle()).kill();
    show();
    EXPECT_PIXEL(canvas, 23, 39, red);
    EXPECT_PIXEL(canvas, 24, 39, test::background);
    EXPECT_PIXEL(canvas, 51, 28, green / 4 + test::background * 0.75f);
    EXPECT_PIXEL(canvas, 32, 32, test::background);

    addFog(*rig.root, blue, 20);
    addSwapOfRedAndGreen(*rig.root);
    show();
    EXPECT_PIXEL(canvas, 16, 32, (green + blue) / 2);
}

TEST_P(ParticlePictures, TurnAndShowTheirTileOnAnyUnit)
{
    rig.system->getStateSet()->setTextureAttributeAndModes(7, fourTiles());
    rig.add(steadyParticle({white, 1}, 1, {-2, 2, 0}));
    rig.add(steadyParticle({white, 1}, 1, {2, 2, 0})).setAngle({0, 0, osg::PI_2f});
    rig.add(steadyParticle({white, 1}, 1, {0, -2, 0})).setTextureTileRange(2, 2, 2, 2);
    show();
    EXPECT_PIXEL(canvas, 12, 52, red);
    EXPECT_PIXEL(canvas, 44, 52, green);
    EXPECT_PIXEL(canvas, 37, 21, blue);
}

TEST_P(ParticlePictures, FaceTheEyeOrStayFixedAndScaleAsAsked)
{
    rig.add(steadyParticle({red, 1}));
    rig.root->setMatrix(osg::Matrix::scale(2, 2, 2) * osg::Matrix::rotate(osg::PI / 3, osg::Y_AXIS));
    const auto widthInPixels = [&] {
        show();
        return std::count(&canvas.pixels()[32 * 64], &canvas.pixels()[33 * 64], osg::Vec4ub(255, 0, 0, 255));
    };
    EXPECT_EQ(widthInPixels(), 16);
    rig.system->setParticleScaleReferenceFrame(ParticleSystem::LOCAL_COORDINATES);
    EXPECT_EQ(widthInPixels(), 32);
    rig.system->setParticleAlignment(ParticleSystem::FIXED);
    EXPECT_EQ(widthInPixels(), 16);
    rig.system->setLevelOfDetail(4);
    EXPECT_EQ(widthInPixels(), 32);
}

TEST_P(ParticlePictures, CornersFromTheCpuAgreeWithTheModes)
{
    std::mt19937 dice(2);
    const auto any = [&] {
        return Vec3{dice() % 600 / 100.0f, dice() % 600 / 100.0f, dice() % 600 / 100.0f} - white * 3;
    };
    rig.system->getStateSet()->setTextureAttributeAndModes(0, fourTiles());
    rig.system->setAlignVectors({1, 0.5f, 0}, {0, 1, 0.5f});
    rig.root->setMatrix(osg::Matrix::scale(1, 0.8, 0.6) * osg::Matrix::rotate(1, 1, 2, 3));
    for (int i = 0; i < 12; ++i) rig.add(steadyParticle({white, 0.7f}, 0.8f, any())).setAngle(any());
    show();
    const test::Picture instanced = canvas.pixels();
    // One point, out of sight, sends the whole system the other way.
    rig.add(steadyParticle({}, 1, {50, 0, 0})).setShape(Particle::POINT);
    show();
    int drawn = 0, different = 0;
    for (std::size_t i = 0; i < instanced.size(); ++i)
    {
        drawn += instanced[i] != instanced[0];
        different += instanced[i] != canvas.pixels()[i];
    }
    EXPECT_GT(drawn, 400);
    EXPECT_LT(different, 10);
}

TEST_P(ParticlePictures, PointsLinesAndWireframes)
{
    const Vec3 pixelCentre(1 / 16.0f, 1 / 16.0f, 0);
    rig.add(steadyParticle({blue, 1}, 1, pixelCentre - osg::Y_AXIS * 2));
    rig.system->getStateSet()->setAttribute(
        new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE));
    show();
    EXPECT_PIXEL(canvas, 40, 16, blue);
    EXPECT_PIXEL(canvas, 32, 16, test::background);

    rig.add(steadyParticle({red, 1}, 1, pixelCentre)).setShape(Particle::POINT);
    Particle& line = rig.add(steadyParticle({green, 1}, 2, pixelCentre + osg::Y_AXIS));
    line.setShape(Particle::LINE);
    line.setVelocity({1e-4f, 0, 0});
    show();
    EXPECT_PIXEL(canvas, 32, 32, red);
    EXPECT_PIXEL(canvas, 46, 40, green);
    EXPECT_PIXEL(canvas, 50, 40, test::background);
}

TEST_P(ParticlePictures, WriteDepthOnlyInADoublePassAndLeaveNoStateBehind)
{
    rig.add(steadyParticle({red, 1}));
    // With the same StateSet, so that nothing is applied between the two.
    const ref_ptr<osg::Geometry> wall = test::makeQuad({green, 1}, 2, {0, 0, -1});
    wall->setStateSet(rig.system->getStateSet());
    wall->getStateSet()->setRenderBinDetails(1, "TraversalOrderBin");
    rig.root->addChild(wall);
    show();
    EXPECT_PIXEL(canvas, 32, 32, green);
    rig.system->setDoublePassRendering(true);
    show();
    EXPECT_PIXEL(canvas, 32, 32, red);
    EXPECT_PIXEL(canvas, 44, 44, green);
}

TEST_P(ParticlePictures, SpritesAreTexturedFadedAndLimitedInDepth)
{
    rig.system->setDefaultAttributesUsingShaders("", false);
    rig.system->setVisibilityDistance(12);
    rig.system->getStateSet()->setTextureAttributeAndModes(0, fourTiles());
    rig.system->getStateSet()->setAttribute(new osg::Point(8));
    rig.add(steadyParticle()).setAlphaRange({0.5f, 0.5f});
    rig.add(steadyParticle({white, 1}, 1, {2, 0, -3}));
    show();
    EXPECT_PIXEL(canvas, 29, 29, (red + test::background) / 2);
    EXPECT_PIXEL(canvas, 48, 32, test::background);
}

TEST_P(ParticlePictures, ARibbonJoinsItsParticles)
{
    rig = Rig(new ConnectedParticleSystem);
    rig.system->setDefaultAttributes("", false);
    addSwapOfRedAndGreen(*rig.root);
    for (const float x : {-3, -2, -1, 0, 3}) rig.add(steadyParticle({red, 1}, 0.5f, {x, x > 0 ? x : 0, 0}));
    show();
    EXPECT_PIXEL(canvas, 12, 35, green);
    EXPECT_PIXEL(canvas, 12, 36, test::background);
    EXPECT_PIXEL(canvas, 48, 48, green);
    EXPECT_PIXEL(canvas, 48, 32, test::background);
}

class PrecipitationPictures : public test::CanvasTest
{
protected:
    /// Leaves one drop in sight, at the origin. It falls one unit a second.
    PrecipitationPictures()
    {
        canvas.camera().setClearColor({0, 0, 0, 1});
        canvas.camera().setViewMatrixAsLookAt({0, -10, 0}, {}, osg::Z_AXIS);
        canvas.camera().setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 15);
        weather->setCellSize({16, 16, 16});
        weather->setPosition({-8, -8, -8});
        weather->setMaximumParticleDensity(1.5f / 4096);
        weather->setParticleSpeed(-1);
        weather->setParticleSize(1);
        weather->setParticleColor({red, 1});
        for (osg::Geometry* drops :
             {weather->getQuadGeometry(), weather->getLineGeometry(), weather->getPointGeometry()})
            std::ranges::fill(static_cast<osg::Vec3Array&>(*drops->getVertexArray()), white / 2);
        // The canvas draws at the time of the clock, which is then moved on by hand.
        weather->setUpdateCallback(new FixedTime(now));
    }
    ~PrecipitationPictures() override { EXPECT_EQ(messages.text(), ""); }

    struct FixedTime : osg::NodeCallback
    {
        explicit FixedTime(const double& seconds) : time(seconds) {}
        void operator()(osg::Node* node, osg::NodeVisitor* nv) override
        {
            const_cast<osg::FrameStamp*>(nv->getFrameStamp())->setSimulationTime(time);
            traverse(node, nv);
        }
        const double& time;
    };

    osg::BoundingBox litAt(double time)
    {
        now = time;
        canvas.draw(weather.get());
        osg::BoundingBox lit;
        for (int i = 0; i < 64 * 64; ++i)
            if (const std::div_t at = std::div(i, 64); canvas.pixels()[i].r() > 0) lit.expandBy(at.rem, at.quot, 0);
        return lit;
    }

    double now = 0;
    ref_ptr<PrecipitationEffect> weather = new PrecipitationEffect;
    test::CapturedMessages messages{osg::WARN};
};
TEST_ON_ALL_PROFILES(PrecipitationPictures);

TEST_P(PrecipitationPictures, ANearDropFallsAsAStreakAndTakesFogAndModes)
{
    EXPECT_EQ(litAt(0), osg::BoundingBox(28, 28, 0, 35, 35, 0));
    EXPECT_EQ(litAt(2), osg::BoundingBox(28, 12, 0, 35, 35, 0));
    EXPECT_NEAR(canvas.pixel(32, 24).r(), 255 * 0.367 * 0.87, 6);
    weather->setWind({1, 0, 0});
    EXPECT_NEAR(litAt(3).center().x(), 35.5, 1);

    addFog(*weather, green, 1);
    EXPECT_FALSE(litAt(3).valid());
    addSwapOfRedAndGreen(*weather);
    EXPECT_CLOSE(litAt(3).center(), Vec3(39.5f, 7.5f, 0));
}

TEST_P(PrecipitationPictures, AFarDropIsAPointOrALine)
{
    weather->setNearTransition(0);
    weather->setParticleSize(0.06f);
    EXPECT_EQ(litAt(0), osg::BoundingBox(28, 28, 0, 35, 35, 0));
    weather->setUseFarLineSegments(true);
    weather->setParticleSize(1);
    const osg::BoundingBox line = litAt(2);
    EXPECT_EQ(line.xMin(), line.xMax());
    EXPECT_NEAR(line.yMax() - line.yMin(), 23, 1);
    weather->setFarTransition(5);
    EXPECT_FALSE(litAt(2).valid());
}

TEST_P(PrecipitationPictures, ImpossibleCellsAreReported)
{
    weather->setName(test::nameOf(GetParam()));
    weather->setCellSize({0, 1, 1});
    EXPECT_FALSE(litAt(0).valid());
    weather->setCellSize({1e4f, 1e4f, 1e4f});
    EXPECT_FALSE(litAt(0).valid());
    EXPECT_TRUE(messages.contains("must be positive") && messages.contains("million drops"));
    messages.clear();
}

TEST(ParticleThreads, TwoContextsShowTheSameSystemAndRain)
{
    Rig rig;
    rig.system->setDefaultAttributes("", false);
    rig.add(steadyParticle({red, 1}, 3));
    ModularEmitter& emitter = *rig.attach(new ModularEmitter);
    emitter.setParticleTemplate(steadyParticle({red, 1}, 0.1f));
    static_cast<RandomRateCounter*>(emitter.getCounter())->setRateRange(5000, 5000);
    const ref_ptr<PrecipitationEffect> rain = new PrecipitationEffect;
    rain->setMaximumParticleDensity(0.02f);
    rain->setParticleColor({red, 1});
    rig.root->addChild(rain);

    osgViewer::Viewer viewer;
    const ref_ptr<osg::GraphicsContext> contexts[] = {test::recordedContext(), test::recordedContext()};
    test::showIn(*viewer.getCamera(), contexts[0].get());
    const ref_ptr<osg::Camera> second = new osg::Camera;
    test::showIn(*second, contexts[1].get());
    viewer.addSlave(second.get());
    viewer.setSceneData(rig.root.get());
    viewer.setThreadingModel(osgViewer::Viewer::CullThreadPerCameraDrawThreadPerContext);
    for (int frame = 0; frame < 12; ++frame) viewer.frame(frame * 0.01);
    viewer.stopThreading();
    EXPECT_NEAR(rig[0].getAge(), 0.11, 0.011);
    for (const ref_ptr<osg::GraphicsContext>& context : contexts)
    {
        EXPECT_EQ(test::Frames::of(*context).pixel(32, 32).r(), 255);
        EXPECT_EQ(test::Frames::of(*context).errors, 0);
    }
}
} // namespace
} // namespace particle_test
