// Applications subclass the viewers and their windows. Each override has to be called, and in the right order.
#include <OpenThreads/Block>
#include <osgGA/TrackballManipulator>
#include <osgViewer/CompositeViewer>
#include <osgViewer/Viewer>

#include <gtest/gtest.h>

namespace overrides_test
{

using Context = osg::GraphicsContext;

std::string calls;

bool note(const char* name)
{
    calls += std::string(calls.empty() ? "" : " ") + name;
    return true;
}

std::string takeCalls() { return std::exchange(calls, {}); }

/// It has no State, and its cameras no renderers, so nothing calls OpenGL. With no State it would count as closed once
/// it was realized, so it never says that by itself.
struct ToolkitWindow : osgViewer::GraphicsWindow
{
    explicit ToolkitWindow(Traits* traits = new Traits) { _traits = traits; }

    bool valid() const override { return open; }
    bool realizeImplementation() override { return note("open"); }
    bool isRealizedImplementation() const override { return realized; }
    void closeImplementation() override { open = !note("close"); }
    bool makeCurrentImplementation() override { return note("current"); }
    bool makeContextCurrentImplementation(Context*) override { return note("currentReading"); }
    bool releaseContextImplementation() override { return note("release"); }
    void bindPBufferToTextureImplementation(GLenum) override { note("bind"); }
    void swapBuffersImplementation() override { note("swap"); }
    bool setWindowRectangleImplementation(int, int, int, int) override { return note("rectangle"); }
    bool setWindowDecorationImplementation(bool) override { return note("decoration"); }
    void resizedImplementation(int, int, int, int) override { note("resized"); }
    bool checkEvents() override { return !note("poll"); }

    bool open = true, realized = false;
};

struct Step : osg::Operation
{
    explicit Step(const char* name) : osg::Operation(name, false) {}
    void operator()(osg::Object*) override { note(getName().c_str()); }
};

template<class Base> struct Traced : Base
{
    void realize() override { note("realize"), Base::realize(); }
    void advance(double time) override { note("advance"), Base::advance(time); }
    void eventTraversal() override { note("events"), Base::eventTraversal(); }
    void updateTraversal() override { note("update"), Base::updateTraversal(); }
    void renderingTraversals() override { note("render"), Base::renderingTraversals(); }
};

void expectStepsOfAFrame(osgViewer::ViewerBase& viewer, osg::Camera& camera)
{
    takeCalls();
    camera.setGraphicsContext(new ToolkitWindow);
    camera.setRenderer(nullptr);
    camera.getGraphicsContext()->add(new Step("graphicsOperation"));
    viewer.setThreadingModel(osgViewer::ViewerBase::SingleThreaded);
    viewer.setRealizeOperation(new Step("realizeOperation"));
    viewer.setCleanUpOperation(new Step("cleanUpOperation"));
    viewer.addUpdateOperation(new Step("updateOperation"));
    viewer.frame();
    EXPECT_EQ(takeCalls(), "realize open current realizeOperation release advance events poll update updateOperation "
                           "render current graphicsOperation swap release");
}

TEST(ViewerOverrides, AViewerCallsEachStep)
{
    {
        Traced<osgViewer::Viewer> viewer;
        expectStepsOfAFrame(viewer, *viewer.getCamera());
    }
    EXPECT_EQ(takeCalls(), "current cleanUpOperation close");
}

TEST(ViewerOverrides, ACompositeViewerCallsEachStep)
{
    {
        Traced<osgViewer::CompositeViewer> viewer;
        viewer.addView(new osgViewer::View);
        expectStepsOfAFrame(viewer, *viewer.getView(0)->getCamera());
    }
    EXPECT_EQ(takeCalls(), "current cleanUpOperation close");
}

TEST(ViewerOverrides, AWindowsCallsReachItsImplementationsUnlessACallbackTakesThem)
{
    struct Resized : Context::ResizedCallback
    {
        void resizedImplementation(Context*, int, int, int, int) override { note("resizedCallback"); }
    };
    struct Swap : Context::SwapCallback
    {
        void swapBuffersImplementation(Context*) override { note("swapCallback"); }
    };
    const osg::ref_ptr<ToolkitWindow> window = new ToolkitWindow;
    takeCalls();
    window->realized = true;
    EXPECT_TRUE(window->isRealized());
    window->setWindowRectangle(0, 0, 8, 8);
    window->setWindowDecoration(true);
    window->makeContextCurrent(window.get());
    window->bindPBufferToTexture(GL_FRONT);
    EXPECT_EQ(takeCalls(), "rectangle resized decoration currentReading bind");

    window->setResizedCallback(new Resized);
    window->setSwapCallback(new Swap);
    window->resized(0, 0, 9, 9);
    window->swapBuffers();
    EXPECT_EQ(takeCalls(), "resizedCallback swapCallback");
}

TEST(ViewerOverrides, AWindowingSystemThatComesFirstDescribesTheScreensAndMakesTheWindows)
{
    struct TwoScreens : Context::WindowingSystemInterface
    {
        unsigned int getNumScreens(const Context::ScreenIdentifier&) override { return 2; }
        void getScreenSettings(const Context::ScreenIdentifier& screen, Context::ScreenSettings& mode) override
        {
            mode = {100 + screen.screenNum, 50};
        }
        void enumerateScreenSettings(const Context::ScreenIdentifier&, Context::ScreenSettingsList&) override {}
        Context* createGraphicsContext(Context::Traits* traits) override { return new ToolkitWindow(traits); }
    };
    auto& systems = Context::getWindowingSystemInterfaces()->getInterfaces();
    systems.emplace(systems.begin(), new TwoScreens);
    osgViewer::Viewer viewer;
    viewer.setCameraManipulator(new osgGA::TrackballManipulator);
    viewer.getCameraManipulator()->setHomePosition(osg::Vec3d(0, -8, 0), osg::Vec3d(), osg::Z_AXIS);
    viewer.setUpViewAcrossAllScreens();
    systems.erase(systems.begin());

    EXPECT_NEAR(viewer.getCameraManipulator()->getMatrix().getTrans().y(), -8, 1e-9) << "it goes home once more";
    ASSERT_EQ(viewer.getNumSlaves(), 2u);
    EXPECT_TRUE(dynamic_cast<ToolkitWindow*>(viewer.getSlave(1)._camera->getGraphicsContext()));
    EXPECT_EQ(viewer.getSlave(1)._camera->getViewport()->width(), 101);
}

TEST(ViewerThreadOverrides, AViewerUsesTheThreadThatTheApplicationGaveItsContext)
{
    struct OwnThread : osg::GraphicsThread
    {
        void run() override { note("run"), osg::GraphicsThread::run(); }
    };
    osgViewer::Viewer viewer;
    const osg::ref_ptr<ToolkitWindow> window = new ToolkitWindow;
    window->setGraphicsThread(new OwnThread);
    viewer.getCamera()->setGraphicsContext(window.get());
    viewer.getCamera()->setRenderer(nullptr);
    viewer.setThreadingModel(osgViewer::ViewerBase::CullDrawThreadPerContext);
    takeCalls();
    viewer.startThreading();
    viewer.renderingTraversals();
    viewer.stopThreading();
    EXPECT_EQ(takeCalls(), "open run current swap release");
}

TEST(ViewerThreadOverrides, AThreadRunsAndAWaitingOperationIsReleasedWhenItIsCancelled)
{
    struct Waiting : osg::Operation
    {
        Waiting() : osg::Operation("Waiting", false) {}
        void operator()(osg::Object*) override
        {
            begun.release();
            wasReleased = released.block(20000);
        }
        void release() override { released.release(); }
        OpenThreads::Block begun, released;
        bool wasReleased = false;
    };
    struct Starter : OpenThreads::Thread
    {
        void run() override { worker->add(operation.get()); }
        osg::ref_ptr<osg::OperationThread> worker = new osg::OperationThread;
        osg::ref_ptr<Waiting> operation = new Waiting;
    } starter;
    starter.worker->start();
    starter.start();
    starter.join();
    ASSERT_TRUE(starter.operation->begun.block(20000));
    starter.worker->cancel();
    EXPECT_TRUE(starter.operation->wasReleased);
}

} // namespace overrides_test
