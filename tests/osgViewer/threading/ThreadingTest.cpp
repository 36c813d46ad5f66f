#include "BusyScene.h"
#include "support/Frames.h"

#include <OpenThreads/Block>
#include <osgText/Text>
#include <osgViewer/CompositeViewer>
#include <osgViewer/Renderer>
#include <osgViewer/Viewer>

#include <atomic>
#include <set>
#include <thread>

namespace threading_test
{

using Base = osgViewer::ViewerBase;
using Context = osg::GraphicsContext;
using test::Frames;

constexpr int frameCount = 8;

void runFrames(Base& viewer, int count = frameCount)
{
    for (int i = 0; i < count; ++i) viewer.frame(viewer.getViewerFrameStamp()->getFrameNumber());
}

/// The busy scene, with text that changes and text whose size depends on the view.
osg::ref_ptr<osg::Group> sceneWithText()
{
    osg::ref_ptr<osg::Group> root = busyScene();
    for (const bool changes : {true, false})
    {
        auto* text = new osgText::Text;
        text->setPosition({changes ? -3.5f : 1, -3.5f, 0});
        text->setCharacterSize(changes ? 1.5f : 12);
        text->setText("ab");
        root->addChild(text);
        if (!changes) text->setCharacterSizeMode(osgText::Text::SCREEN_COORDS);
        if (!changes) continue;
        text->setDataVariance(osg::Object::DYNAMIC);
        onUpdate(*root, [text](unsigned int frame) { text->setText(std::string(2, char('A' + frame))); });
    }
    return root;
}

const std::vector<test::Picture>& singleThreadedFrames()
{
    static const std::vector<test::Picture> frames = [] {
        osgViewer::Viewer viewer;
        const osg::ref_ptr<Context> context = test::recordedContext();
        test::showIn(*viewer.getCamera(), context.get());
        viewer.setThreadingModel(Base::SingleThreaded);
        viewer.setSceneData(sceneWithText());
        runFrames(viewer);
        return Frames::of(*context).all;
    }();
    return frames;
}

void expectSingleThreadedFrames(Context& context)
{
    const Frames& frames = Frames::of(context);
    ASSERT_EQ(frames.all.size(), singleThreadedFrames().size());
    for (std::size_t i = 0; i < frames.all.size(); ++i)
        EXPECT_TRUE(frames.all[i] == singleThreadedFrames()[i]) << "frame " << i + 1;
    EXPECT_EQ(frames.errors, 0);
}

struct OnDraw : osg::Drawable::DrawCallback
{
    explicit OnDraw(std::function<void()> action) : _action(std::move(action)) {}
    void drawImplementation(osg::RenderInfo& renderInfo, const osg::Drawable* drawable) const override
    {
        _action();
        drawable->drawImplementation(renderInfo);
    }
    std::function<void()> _action;
};

struct ThreadingTest : testing::TestWithParam<Base::ThreadingModel>
{
    ThreadingTest()
    {
        test::showIn(*viewer.getCamera(), context.get());
        viewer.setThreadingModel(GetParam());
    }

    osg::ref_ptr<Context> addSlaveContext(Context* shared)
    {
        osg::ref_ptr<Context> second = test::recordedContext(shared);
        auto* slave = new osg::Camera;
        test::showIn(*slave, second.get());
        viewer.addSlave(slave);
        return second;
    }

    osg::ref_ptr<Context> context = test::recordedContext();
    osgViewer::Viewer viewer;
};
INSTANTIATE_TEST_SUITE_P(Models, ThreadingTest,
                         testing::Values(Base::SingleThreaded, Base::ThreadPerContext, Base::DrawThreadPerContext,
                                         Base::ThreadPerCamera));

TEST(ThreadingScene, ChangesInEveryFrame)
{
    const std::vector<test::Picture>& frames = singleThreadedFrames();
    for (int i = 1; i < frameCount; ++i) EXPECT_FALSE(frames[i] == frames[i - 1]);
    EXPECT_GT(std::set(frames[0].begin(), frames[0].end()).size(), 12u);
}

TEST_P(ThreadingTest, SeparateAndSharedContextsAllShowTheSingleThreadedFrames)
{
    const osg::ref_ptr<Context> separate = addSlaveContext(nullptr), sharing = addSlaveContext(context.get());
    viewer.setSceneData(sceneWithText());
    runFrames(viewer);
    viewer.stopThreading();
    for (const auto& each : {context, separate, sharing}) expectSingleThreadedFrames(*each);
}

TEST_P(ThreadingTest, SwitchingTheModelOrTheBarrierLosesNoFrame)
{
    viewer.setSceneData(sceneWithText());
    runFrames(viewer, 3);
    viewer.setThreadingModel(Base::ThreadingModel((GetParam() + 1) % 4));
    runFrames(viewer, 2);
    viewer.setEndBarrierPosition(Base::BeforeSwapBuffers);
    viewer.setEndBarrierOperation(osg::BarrierOperation::GL_FINISH);
    runFrames(viewer, 2);
    viewer.stopThreading();
    runFrames(viewer, 1);
    expectSingleThreadedFrames(*context);
}

TEST_P(ThreadingTest, CullsAndDrawsOnTheThreadsThatItNames)
{
    struct OnCull : osg::DrawableCullCallback
    {
        bool cull(osg::NodeVisitor*, osg::Drawable*, osg::RenderInfo*) const override
        {
            thread = std::this_thread::get_id();
            return false;
        }
        mutable std::thread::id thread;
    };
    std::thread::id drawThread;
    const osg::ref_ptr<OnCull> culled = new OnCull;
    viewer.setSceneData(test::makeQuad());
    viewer.getSceneData()->setCullCallback(culled.get());
    viewer.getSceneData()->asDrawable()->setDrawCallback(new OnDraw([&] { drawThread = std::this_thread::get_id(); }));
    viewer.frame();
    Base::OperationThreads threads;
    viewer.getOperationThreads(threads);
    EXPECT_EQ(threads.size(), (std::vector{0u, 1u, 1u, 2u}[GetParam()]));
    EXPECT_EQ(viewer.areThreadsRunning(), GetParam() != Base::SingleThreaded);
    viewer.stopThreading();

    const std::thread::id main = std::this_thread::get_id();
    EXPECT_EQ(drawThread == main, GetParam() == Base::SingleThreaded);
    EXPECT_EQ(culled->thread == main, GetParam() == Base::SingleThreaded || GetParam() == Base::DrawThreadPerContext);
    EXPECT_EQ(culled->thread == drawThread, GetParam() == Base::SingleThreaded || GetParam() == Base::ThreadPerContext);
}

TEST_P(ThreadingTest, AFrameWaitsForWhatIsDynamicAndKeepsWhatIsStaticAlive)
{
    const bool overlaps = GetParam() >= Base::DrawThreadPerContext;
    OpenThreads::Block removed;
    removed.set(!overlaps);
    std::atomic<bool> dynamicDrawn = false, staticDrawn = false;
    osg::ref_ptr<osg::Geometry> first = test::makeQuad(1), last = test::makeQuad({1, 0, 0, 1}, 2, {0, 0, 1});
    first->setDataVariance(osg::Object::DYNAMIC);
    first->setDrawCallback(new OnDraw([&] { dynamicDrawn = true; }));
    last->getOrCreateStateSet()->setRenderBinDetails(1, "RenderBin");
    last->setDrawCallback(new OnDraw([&] { staticDrawn = removed.block(20000); }));
    auto* root = new osg::Group;
    root->addChild(first);
    root->addChild(last);
    viewer.setSceneData(root);

    viewer.frame();
    EXPECT_TRUE(dynamicDrawn);
    EXPECT_EQ(staticDrawn, !overlaps);
    root->removeChildren(0, 2);
    last = nullptr;
    removed.release();
    viewer.stopThreading();
    EXPECT_TRUE(staticDrawn);
    EXPECT_EQ(Frames::of(*context).pixel(32, 32).g(), 0);
    EXPECT_GT(Frames::of(*context).pixel(32, 32).r(), 200);
}

TEST_P(ThreadingTest, FollowsCamerasThatComeAndGoAndAContextThatIsResizedOrClosed)
{
    viewer.setSceneData(sceneWithText());
    runFrames(viewer, 2);
    const osg::ref_ptr<Context> second = addSlaveContext(nullptr);
    runFrames(viewer, 2);

    // As a statistics display does it: no view owns this camera.
    osg::ref_ptr<osg::Camera> overlay = new osg::Camera;
    test::showIn(*overlay, context.get());
    overlay->setViewport(0, 0, 4, 4);
    overlay->setRenderer(new osgViewer::Renderer(overlay.get()));
    overlay->setClearColor({0, 1, 0, 1});
    runFrames(viewer, 1);
    overlay->setGraphicsContext(nullptr);
    overlay = nullptr;
    second->resized(0, 0, 32, 32);
    runFrames(viewer, 1);
    second->close();
    runFrames(viewer, 2);
    viewer.stopThreading();

    std::vector<test::Picture>& frames = Frames::of(*context).all;
    ASSERT_EQ(frames.size(), 8u);
    EXPECT_EQ(frames[4][0], osg::Vec4ub(0, 255, 0, 255));
    frames[4] = singleThreadedFrames()[4];
    expectSingleThreadedFrames(*context);
    EXPECT_EQ(Frames::of(*second).all.size(), 4u);
}

TEST_P(ThreadingTest, ViewsOfACompositeViewerComeAndGo)
{
    viewer.getCamera()->setGraphicsContext(nullptr);
    osgViewer::CompositeViewer composite;
    composite.setThreadingModel(GetParam());
    const osg::ref_ptr<osg::Group> scene = sceneWithText();
    const osg::ref_ptr<Context> second = test::recordedContext();
    for (Context* each : {context.get(), second.get()})
    {
        auto* view = new osgViewer::View;
        test::showIn(*view->getCamera(), each);
        view->setSceneData(scene);
        composite.addView(view);
        runFrames(composite, 3);
    }
    composite.removeView(composite.getView(1));
    runFrames(composite, 2);
    composite.stopThreading();
    expectSingleThreadedFrames(*context);
    ASSERT_EQ(Frames::of(*second).all.size(), 3u);
    EXPECT_TRUE(Frames::of(*second).all[2] == singleThreadedFrames()[5]);
}

TEST_P(ThreadingTest, OperationsRunWithTheirContextCurrentAndACompileContextSharesItsObjects)
{
    struct Compile : osg::GraphicsOperation
    {
        Compile() : osg::GraphicsOperation("Compile", false) {}
        void operator()(Context* on) override
        {
            wasCurrent = on->isCurrent();
            quad->getStateSet()->compileGLObjects(*on->getState());
            finished.release();
        }
        osg::ref_ptr<osg::Geometry> quad = picturedQuad(255, {});
        OpenThreads::Block finished;
        bool wasCurrent = false;
    };
    viewer.setDisplaySettings(new osg::DisplaySettings);
    viewer.getDisplaySettings()->setCompileContextsHint(true);
    viewer.setSceneData(new osg::Group);
    viewer.realize();
    const unsigned int id = context->getState()->getContextID();
    ASSERT_TRUE(Context::getCompileContext(id));

    const osg::ref_ptr<Compile> inBackground = new Compile, inFrame = new Compile;
    Context::getCompileContext(id)->getGraphicsThread()->add(inBackground.get());
    context->add(inFrame.get());
    viewer.frame();
    for (const auto& operation : {inBackground, inFrame})
        EXPECT_TRUE(operation->finished.block(20000) && operation->wasCurrent);
    viewer.getSceneData()->asGroup()->addChild(inBackground->quad);
    viewer.frame();
    context->close();
    EXPECT_NEAR(Frames::of(*context).pixel(32, 32).r(), 0.9 * 255, 2);
    EXPECT_EQ(Context::getCompileContext(id), nullptr);
}

TEST(ThreadingChoice, ThreadsOnlyWindowsThatAThreadCanTake)
{
    struct OwnWindow : osgViewer::GraphicsWindow
    {
        bool valid() const override { return true; }
        bool isRealizedImplementation() const override { return false; }
    };
    const auto suggestionFor = [](Context* context) {
        osgViewer::Viewer viewer;
        const osg::ref_ptr<Context> held = context;
        viewer.getCamera()->setGraphicsContext(context);
        const Base::ThreadingModel model = viewer.suggestBestThreadingModel();
        viewer.getCamera()->setGraphicsContext(nullptr);
        return model;
    };
    EXPECT_EQ(suggestionFor(new OwnWindow),
              OpenThreads::GetNumberOfProcessors() > 1 ? Base::DrawThreadPerContext : Base::SingleThreaded);
    EXPECT_EQ(suggestionFor(new osgViewer::GraphicsWindowEmbedded(0, 0, 8, 8)), Base::SingleThreaded);
    EXPECT_EQ(suggestionFor(test::recordedContext().get()), Base::SingleThreaded);
}

} // namespace threading_test
