#include "support/Canvas.h"
#include "support/CapturedMessages.h"
#include "support/Pbuffer.h"

#include <osgViewer/Screenshot>

namespace context_test
{

using Context = osg::GraphicsContext;
using ContextTest = test::ProfileTest;
TEST_ON_ALL_PROFILES(ContextTest);

TEST_P(ContextTest, HasTheProfileThatWasAskedFor)
{
    test::Canvas canvas(GetParam());
    const osg::GLExtensions& extensions = *canvas.state().get<osg::GLExtensions>();
    EXPECT_EQ(extensions.isCoreProfile, GetParam() == test::Profile::Core);
    EXPECT_EQ(extensions.isEsProfile, GetParam() == test::Profile::Es3);
}

TEST_P(ContextTest, SharingContextsHaveOneIDWhichIsFreedWithTheLast)
{
    osg::ref_ptr<Context> first = Context::createGraphicsContext(test::pbufferTraits(GetParam()).get());
    const osg::ref_ptr<Context::Traits> traits = test::pbufferTraits(GetParam());
    traits->sharedContext = first.get();
    osg::ref_ptr<Context> second = Context::createGraphicsContext(traits.get());
    const unsigned int id = first->getState()->getContextID();
    EXPECT_EQ(second->getState()->getContextID(), id);

    const auto nextID = [] {
        const unsigned int next = Context::createNewContextID();
        Context::decrementContextIDUsageCount(next);
        return next;
    };
    first = nullptr;
    EXPECT_NE(nextID(), id);
    second = nullptr;
    EXPECT_EQ(nextID(), id);
}

TEST_P(ContextTest, AnImpossibleRequestGivesOneMessageWithTheCause)
{
    const test::CapturedMessages messages;
    EXPECT_EQ(Context::createGraphicsContext(test::pbufferTraits(GetParam(), 1 << 20).get()), nullptr);
    EXPECT_EQ(messages.size(), 1u);
    EXPECT_TRUE(messages.contains("1048576 by 1048576")) << messages.text();
}

TEST_P(ContextTest, AScreenshotShowsTheSceneFromHomeEachTime)
{
    osgViewer::Viewer viewer;
    viewer.setDisplaySettings(new osg::DisplaySettings);
    viewer.getDisplaySettings()->setContextProfile(test::pbufferTraits(GetParam())->profile);
    viewer.setSceneData(osg::createTexturedQuadGeometry({-1, 0, -1}, {2, 0, 0}, {0, 0, 2}));
    for (const int width : {33, 50})
    {
        const osg::ref_ptr<osg::Image> image = osgViewer::renderScreenshot(viewer, width, 30);
        ASSERT_TRUE(image);
        // White under the head light is 0.1 + 0.8; the background's blue is 0.4.
        const unsigned char* middle = image->data(width / 2, 15);
        EXPECT_NEAR(middle[0], 0.9 * 255, 2);
        EXPECT_NEAR(image->data(0, 0)[2], 0.4 * 255, 1);
    }
    EXPECT_EQ(viewer.getCamera()->getGraphicsContext(), nullptr);
}

TEST_P(ContextTest, ADepthPartitionDrawsBothItsParts)
{
    test::Canvas canvas(GetParam());
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    scene->addChild(test::makeQuad({1, 0, 0, 1}, 1, {0, 0, 8}));
    scene->addChild(test::makeQuad({0, 1, 0, 1}, 3, {0, 0, -50}));
    ASSERT_TRUE(canvas.viewer().setUpDepthPartition(
        new osgViewer::DepthPartitionSettings(osgViewer::DepthPartitionSettings::FIXED_RANGE)));
    canvas.draw(scene.get());
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.9f, 0, 0));
    EXPECT_PIXEL(canvas, 48, 32, osg::Vec3(0, 0.9f, 0));
    EXPECT_PIXEL(canvas, 62, 32, test::background);
}

TEST(ContextOperations, OnlyKeptOnesRunAgainAndTheyMayEditTheQueue)
{
    struct Counter : osg::GraphicsOperation
    {
        Counter(const char* name, bool keep) : osg::GraphicsOperation(name, keep) {}
        void operator()(Context* context) override
        {
            context->remove("dropped");
            ++runs;
        }
        int runs = 0;
    };
    const osg::ref_ptr<Context> context = new osgViewer::GraphicsWindowEmbedded(0, 0, 1, 1);
    const osg::ref_ptr<Counter> once = new Counter("once", false), dropped = new Counter("dropped", true),
                                kept = new Counter("kept", true);
    for (const auto& operation : {once, dropped, kept}) context->add(operation.get());
    context->runOperations();
    context->runOperations();
    EXPECT_EQ((std::vector{once->runs, dropped->runs, kept->runs}), (std::vector{1, 0, 2}));
}

TEST(ScreenIdentifier, ReadsHostDisplayAndScreen)
{
    Context::ScreenIdentifier screen;
    screen.setScreenIdentifier("wall.example:2.1");
    EXPECT_EQ(screen.displayName(), "wall.example:2.1");
    screen.setScreenIdentifier(":7");
    EXPECT_EQ(screen.displayNum, 7);
    EXPECT_EQ(screen.screenNum, -1);
}

} // namespace context_test
