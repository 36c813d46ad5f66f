#include <osgViewer/Viewer>

#include <gtest/gtest.h>

#include <functional>

namespace frame_test
{

using Input = osgGA::GUIEventAdapter;

struct Handler : osgGA::GUIEventHandler
{
    explicit Handler(std::function<bool(const Input&)> onKey) : _onKey(std::move(onKey)) {}
    bool handle(const Input& event, osgGA::GUIActionAdapter&) override
    {
        return event.getEventType() == Input::KEYDOWN && _onKey(event);
    }
    std::function<bool(const Input&)> _onKey;
};

/// Runs all of a frame but the drawing.
struct FrameTest : testing::Test
{
    FrameTest() { viewer.setSceneData(root); }

    void step()
    {
        viewer.advance();
        viewer.eventTraversal();
        viewer.updateTraversal();
    }

    Handler* logger(char name, bool result = false)
    {
        return new Handler([=, this](const Input& event) {
            log += {name, char(event.getKey())};
            return result;
        });
    }

    osgViewer::Viewer viewer;
    osg::ref_ptr<osgViewer::GraphicsWindow> window = viewer.setUpViewerAsEmbeddedInWindow(0, 0, 200, 100);
    osgGA::EventQueue& input = *window->getEventQueue();
    osg::ref_ptr<osg::Group> root = new osg::Group;
    std::string log;
};

TEST_F(FrameTest, TheFirstFrameIsNumberOneAndTakesTheGivenSimulationTime)
{
    viewer.advance(2.5);
    EXPECT_EQ(viewer.getFrameStamp()->getFrameNumber(), 1u);
    EXPECT_EQ(viewer.getFrameStamp()->getSimulationTime(), 2.5);
}

TEST_F(FrameTest, SceneAndCameraSeeAllEventsBeforeAnyHandlerAndHandledOnesGoOn)
{
    root->setEventCallback(logger('s'));
    viewer.getCamera()->setEventCallback(logger('c'));
    viewer.addEventHandler(logger('a', true));
    viewer.addEventHandler(logger('b'));
    input.keyPress('1');
    viewer.getEventQueue()->keyPress('2');
    step();
    EXPECT_EQ(log, "s1c1s2c2a1b1a2b2");
}

TEST_F(FrameTest, AHandlerMayRemoveItselfAndOthers)
{
    viewer.addEventHandler(logger('a'));
    viewer.addEventHandler(new Handler([this](const Input&) {
        viewer.getEventHandlers().clear();
        return false;
    }));
    viewer.addEventHandler(logger('b'));
    input.keyPress('1');
    step();
    EXPECT_EQ(log, "a1");
}

TEST_F(FrameTest, ReleasingEscapeEndsTheViewer)
{
    input.keyPress(Input::KEY_Escape);
    step();
    EXPECT_FALSE(viewer.done());
    input.keyRelease(Input::KEY_Escape);
    step();
    EXPECT_TRUE(viewer.done());
}

TEST_F(FrameTest, ClosingTheLastWindowEndsTheViewer)
{
    input.closeWindow();
    viewer.frame();
    EXPECT_TRUE(viewer.done());
}

TEST_F(FrameTest, AnIdleViewerNeedsAFrameOnlyForEventsOrCallbacks)
{
    struct Idle : osgViewer::Viewer
    {
        Idle() { _requestRedraw = false; }
    } idle;
    EXPECT_FALSE(idle.checkNeedToDoFrame());
    idle.getEventQueue()->keyPress('a');
    EXPECT_TRUE(idle.checkNeedToDoFrame());
    idle.getEventQueue()->clear();
    idle.getCamera()->setUpdateCallback(new osg::NodeCallback);
    EXPECT_TRUE(idle.checkNeedToDoFrame());
}

TEST_F(FrameTest, ResizingScalesTheViewportAndKeepsTheVerticalFieldOfView)
{
    window->resized(0, 0, 0, 0);
    window->resized(0, 0, 300, 300);
    double fieldOfView = 0, aspect = 0, zNear = 0, zFar = 0;
    viewer.getCamera()->getProjectionMatrixAsPerspective(fieldOfView, aspect, zNear, zFar);
    EXPECT_NEAR(fieldOfView, 30, 1e-9);
    EXPECT_NEAR(aspect, 1, 1e-9);
    EXPECT_EQ(viewer.getCamera()->getViewport()->width(), 300);
    EXPECT_EQ(viewer.getCamera()->getViewport()->height(), 300);
}

TEST_F(FrameTest, ViewsOfOneRootShareASceneUntilOneMovesOn)
{
    osgViewer::Viewer other;
    other.setSceneData(root);
    EXPECT_EQ(other.getScene(), viewer.getScene());
    other.setSceneData(new osg::Group);
    EXPECT_EQ(viewer.getSceneData(), root.get());
}

} // namespace frame_test
