#include "support/CapturedMessages.h"
#include "support/Frames.h"
#include "support/Quad.h"
#include "support/TemporaryFolder.h"

#include <osg/ShapeDrawable>
#include <osgDB/WriteFile>
#include <osgViewer/Viewer>
#include <osgViewer/config/SingleWindow>
#include <osgViewer/config/WoWVxDisplay>

namespace displays_test
{

using Context = osg::GraphicsContext;
using Settings = osg::DisplaySettings;
using Input = osgGA::GUIEventAdapter;

/// While it lives, the only screen is 192 by 128 pixels, and its windows are off screen and keep their frames.
class PretendScreen
{
public:
    explicit PretendScreen(test::Profile profile) { systems().emplace(systems().begin(), new System(profile)); }
    ~PretendScreen() { systems().erase(systems().begin()); }

private:
    static Context::WindowingSystemInterfaces::Interfaces& systems()
    {
        return Context::getWindowingSystemInterfaces()->getInterfaces();
    }

    struct System : Context::WindowingSystemInterface
    {
        explicit System(test::Profile wanted) : profile(wanted) {}
        unsigned int getNumScreens(const Context::ScreenIdentifier&) override { return 1; }
        void getScreenSettings(const Context::ScreenIdentifier&, Context::ScreenSettings& mode) override
        {
            mode = {192, 128};
        }
        void enumerateScreenSettings(const Context::ScreenIdentifier&, Context::ScreenSettingsList&) override {}
        Context* createGraphicsContext(Context::Traits* traits) override
        {
            traits->pbuffer = true;
            traits->profile = test::pbufferTraits(profile)->profile;
            Context* context = systems()[1]->createGraphicsContext(traits);
            context->setSwapCallback(new test::Frames);
            return context;
        }
        test::Profile profile;
    };
};

const osg::Vec4ub red(255, 0, 0, 255), green(0, 255, 0, 255), blue(0, 0, 255, 255), black(0, 0, 0, 255);

/// An unlit view from the origin along -z, with a blue background.
struct DisplaysTest : test::ProfileTest
{
    DisplaysTest() { prepare(viewer); }

    void prepare(osgViewer::Viewer& target)
    {
        target.setDisplaySettings(settings);
        target.setLightingMode(osg::View::NO_LIGHT);
        target.getCamera()->setClearColor({0, 0, 1, 1});
        target.setSceneData(scene);
    }

    static const test::Frames& draw(osgViewer::Viewer& target)
    {
        target.frame();
        osgViewer::Viewer::Contexts contexts;
        target.getContexts(contexts);
        EXPECT_EQ(test::Frames::of(*contexts.at(0)).errors, 0);
        return test::Frames::of(*contexts.at(0));
    }

    PretendScreen screen{GetParam()};
    osg::ref_ptr<Settings> settings = new Settings;
    osg::ref_ptr<osg::Group> scene = new osg::Group;
    osgViewer::Viewer viewer;
};
TEST_ON_ALL_PROFILES(DisplaysTest);

TEST_P(DisplaysTest, SlaveCamerasDrawTheSameStereoAsASceneView)
{
    scene->addChild(test::makeQuad({1, 1, 0, 1}, 0.03f, {0.013f, 0, -0.3f}));
    settings->setStereo(true);
    for (const auto mode : {Settings::ANAGLYPHIC, Settings::HORIZONTAL_SPLIT, Settings::VERTICAL_SPLIT,
                            Settings::LEFT_EYE, Settings::RIGHT_EYE, Settings::CHECKERBOARD})
    {
        settings->setStereoMode(mode);
        std::vector<test::Picture> pictures;
        for (const bool oneCamera : {true, false})
        {
            settings->setUseSceneViewForStereoHint(oneCamera);
            osgViewer::Viewer stereo;
            prepare(stereo);
            stereo.setUpViewOnSingleScreen();
            EXPECT_EQ(stereo.getNumSlaves() == 0, oneCamera || mode == Settings::CHECKERBOARD);
            pictures.push_back(draw(stereo).all.back());
        }
        EXPECT_TRUE(pictures[0] == pictures[1]) << "mode " << mode;
        EXPECT_NE(std::count(pictures[0].begin(), pictures[0].end(), blue), 192 * 128);
    }
}

TEST_P(DisplaysTest, AKeystoneFromAFileMovesTheCornersWithPerspective)
{
    const test::TemporaryFolder folder;
    const std::string file = folder.write(
        "wall.osgt", "#Ascii Scene\r\n#Version 161\r\n#Generator OpenSceneGraph 3.6.5\r\n\r\n"
                     "osgViewer::Keystone {\r\n UniqueID 1\r\n TopLeft -0.5 1\r\n TopRight 0.5 1\r\n}\r\n");
    settings->setKeystoneHint(true);
    settings->getKeystoneFileNames().push_back(file);
    scene->addChild(test::makeQuad({1, 0, 0, 1}, 10, {0, 10, -2}));
    viewer.setUpViewOnSingleScreen();

    // The diagonals cross two thirds of the way up, and the horizon goes with them.
    const test::Frames& frames = draw(viewer);
    EXPECT_EQ(frames.pixel(96, 83), blue);
    EXPECT_EQ(frames.pixel(96, 87), red);
    EXPECT_EQ(frames.pixel(40, 125), black);
    EXPECT_EQ(frames.pixel(56, 125), red);
}

TEST_P(DisplaysTest, ASphereShowsWhatIsAboveInTheMiddleAndWhatIsAheadBelowIt)
{
    for (const auto& [place, color] : {std::pair(osg::Vec3(0, 5, 0), red), {{0, 0, -5}, green}, {{5, 0, 0}, black}})
    {
        auto* box = new osg::ShapeDrawable(new osg::Box(place, 4));
        box->setColor(osg::Vec4(color.r(), color.g(), color.b(), 255) / 255);
        scene->addChild(box);
    }
    viewer.setUpViewFor3DSphericalDisplay();
    // From 0.893 below the centre, the equator is seen at 48 degrees, which is 34 of the 64 pixels.
    const test::Frames& frames = draw(viewer);
    EXPECT_EQ(frames.pixel(96, 64), red);
    EXPECT_EQ(frames.pixel(96, 64 - 34), green);
    EXPECT_EQ(frames.pixel(96 + 34, 64), black);
    EXPECT_EQ(frames.pixel(96 - 34, 64), blue);
}

TEST_P(DisplaysTest, APanoramaHasThePicturesTopInTheMiddle)
{
    scene->addChild(test::makeQuad({1, 0, 0, 1}, 10, {-10, 10, -2}));
    viewer.setUpViewForPanoramicSphericalDisplay();
    const test::Frames& frames = draw(viewer);
    EXPECT_EQ(frames.pixel(96 + 31, 64), red);
    EXPECT_EQ(frames.pixel(96 + 37, 64), blue);
    EXPECT_EQ(frames.pixel(96 - 31, 64), blue);
    EXPECT_EQ(frames.pixel(96 - 66, 64), black);
}

TEST_P(DisplaysTest, AWowDisplayGetsColoursDisparitiesAndItsHeader)
{
    scene->addChild(test::makeQuad({1, 0, 0, 1}, 0.2f, {0, 0, -2}));
    viewer.getCamera()->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    viewer.apply(new osgViewer::WoWVxDisplay);
    const test::Frames& frames = draw(viewer);
    EXPECT_EQ(frames.pixel(48, 64), red);
    EXPECT_NEAR(frames.pixel(144, 64).g(), -1586.34 * (1 - 6.180772 / (0.5 - 0.459813 + 6.180772)) + 127.5, 1.5);
    EXPECT_EQ(frames.pixel(100, 4), black);

    std::vector<int> header(10);
    for (int bit = 0; bit < 80; ++bit) header[bit / 8] = header[bit / 8] * 2 + frames.pixel(bit * 2, 127).b() / 255;
    EXPECT_EQ(header, (std::vector{0xF1, 2, 0x40, 0x80, 0, 0, 0x1F, 0x3A, 0x7B, 0x38}));
}

TEST_P(DisplaysTest, AConfigurationFileOpensItsWindowAndAnyOtherFileIsNamed)
{
    const test::TemporaryFolder folder;
    const test::CapturedMessages messages;
    ASSERT_TRUE(osgDB::writeObjectFile(*scene, folder.file("scene.osgt")));
    EXPECT_FALSE(viewer.readConfiguration(folder.file("scene.osgt")));
    EXPECT_EQ(messages.count("scene.osgt holds a Group"), 1);

    const osg::ref_ptr<osgViewer::ViewConfig> window = new osgViewer::SingleWindow(0, 0, 40, 30);
    ASSERT_TRUE(osgDB::writeObjectFile(*window, folder.file("window.osgb")));
    ASSERT_TRUE(viewer.readConfiguration(folder.file("window.osgb")));
    EXPECT_EQ(draw(viewer).all.back().size(), 40u * 30);
}

TEST(KeystoneEditing, KeysAndDragsMoveThePartUnderThePointerAndPicksSeeThroughTheWarp)
{
    const test::TemporaryFolder folder;
    osgViewer::Viewer viewer;
    osgGA::EventQueue& input = *viewer.setUpViewerAsEmbeddedInWindow(0, 0, 101, 101)->getEventQueue();
    const osg::ref_ptr<Settings> settings = new Settings, later = new Settings;
    settings->setKeystoneHint(true);
    for (const auto& each : {settings, later}) each->getKeystoneFileNames().push_back(folder.file("new.osgt"));
    viewer.assignStereoOrKeystoneToCamera(viewer.getCamera(), settings.get());
    const auto step = [&] {
        viewer.eventTraversal();
        viewer.updateTraversal();
    };

    input.mouseMotion(0, 0);
    input.keyPress(Input::KEY_Control_L);
    input.keyPress('g', 'g');
    input.mouseButtonPress(0, 0, 1);
    input.mouseMotion(25, 10);
    input.mouseButtonRelease(25, 10, 1);
    input.keyPress(Input::KEY_Right);
    input.keyPress('s', 's');
    step();
    ASSERT_TRUE(osgViewer::Keystone::loadKeystoneFiles(later.get()));
    const auto& saved = dynamic_cast<const osgViewer::Keystone&>(*later->getKeystones().at(0));
    EXPECT_NEAR((saved.getTopLeft() - osg::Vec2d(-0.495, 0.8)).length(), 0, 1e-4);
    EXPECT_EQ(saved.getTopRight(), osg::Vec2d(1, 1));

    const osg::ref_ptr<Input> nearCorner = input.mouseMotion(26, 11);
    step();
    EXPECT_NEAR(nearCorner->getXnormalized(), -1, 0.06);
    EXPECT_NEAR(nearCorner->getYnormalized(), 1, 0.06);
}

} // namespace displays_test
