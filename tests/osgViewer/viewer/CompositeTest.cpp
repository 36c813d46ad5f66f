#include "support/Quad.h"

#include <osg/MatrixTransform>
#include <osgViewer/CompositeViewer>

#include <gtest/gtest.h>

namespace composite_test
{

using Input = osgGA::GUIEventAdapter;

/// Notes a letter for each event.
struct Listener : osgGA::GUIEventHandler
{
    bool handle(const Input& event, osgGA::GUIActionAdapter& action) override
    {
        const std::map<int, char> letters{{Input::KEYDOWN, 'k'}, {Input::MOVE, 'm'},    {Input::PUSH, 'p'},
                                          {Input::DRAG, 'd'},    {Input::RELEASE, 'u'}, {Input::RESIZE, 'r'},
                                          {Input::FRAME, 'f'}};
        log += letters.at(event.getEventType());
        view = action.asView();
        if (event.getEventType() != Input::FRAME) last = &event;
        return false;
    }
    std::string log;
    osg::View* view = nullptr;
    osg::ref_ptr<const Input> last;
};

/// Two views side by side in one window, each 100 pixels square, on a quad that is 2 units across.
struct CompositeTest : testing::Test
{
    CompositeTest()
    {
        moved->addChild(quad);
        for (const auto& listener : {left, right})
        {
            auto* view = new osgViewer::View;
            view->getCamera()->setGraphicsContext(window.get());
            view->getCamera()->setViewport(viewer.getNumViews() * 100, 0, 100, 100);
            view->getCamera()->setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 100);
            view->setSceneData(moved);
            view->addEventHandler(listener);
            viewer.addView(view);
        }
    }

    /// What the two views heard.
    std::string step()
    {
        viewer.advance();
        viewer.eventTraversal();
        viewer.updateTraversal();
        return std::exchange(left->log, "") + '|' + std::exchange(right->log, "");
    }

    osg::ref_ptr<osgViewer::GraphicsWindow> window = new osgViewer::GraphicsWindowEmbedded(0, 0, 200, 100);
    osgGA::EventQueue& input = *window->getEventQueue();
    osg::ref_ptr<Listener> left = new Listener, right = new Listener;
    osg::ref_ptr<osg::Geometry> quad = test::makeQuad(1);
    osg::ref_ptr<osg::MatrixTransform> moved = new osg::MatrixTransform(osg::Matrix::translate(2, 2, -5));
    osgViewer::CompositeViewer viewer;
};

TEST_F(CompositeTest, InputFollowsThePointerExceptInADragAndQueuedEventsPrecedeTheFrame)
{
    input.keyPress('a');
    viewer.getView(1)->getEventQueue()->keyPress('b');
    EXPECT_EQ(step(), "kf|kf");
    input.mouseMotion(150, 20);
    input.keyPress('c');
    EXPECT_EQ(step(), "f|mkf");
    EXPECT_EQ(right->view, viewer.getViewWithFocus());
    input.mouseButtonPress(150, 20, 1);
    input.mouseMotion(20, 20);
    input.mouseButtonRelease(20, 20, 1);
    input.mouseMotion(21, 20);
    EXPECT_EQ(step(), "mf|pduf");
    EXPECT_EQ(viewer.getCameraWithFocus(), viewer.getView(0)->getCamera());
    input.windowResize(0, 0, 200, 100);
    EXPECT_EQ(step(), "rf|rf");
}

TEST_F(CompositeTest, ASharedSceneIsUpdatedOnce)
{
    struct Counter : osg::NodeCallback
    {
        void operator()(osg::Node*, osg::NodeVisitor*) override { ++calls; }
        int calls = 0;
    };
    const osg::ref_ptr<Counter> counter = new Counter;
    moved->setUpdateCallback(counter);
    step();
    EXPECT_EQ(counter->calls, 1);
}

TEST_F(CompositeTest, AHandlerMayRemoveItsOwnView)
{
    struct Remover : osgGA::GUIEventHandler
    {
        bool handle(const Input&, osgGA::GUIActionAdapter& action) override
        {
            auto* view = static_cast<osgViewer::View*>(action.asView());
            static_cast<osgViewer::CompositeViewer*>(view->getViewerBase())->removeView(view);
            return false;
        }
    };
    viewer.getView(0)->addEventHandler(new Remover);
    EXPECT_EQ(step(), "f|f");
    EXPECT_EQ(step(), "|f");
}

TEST_F(CompositeTest, AViewPicksUnderThePointerInEachOfItsWays)
{
    input.mouseMotion(175, 24);
    step();
    osgViewer::View& view = *viewer.getView(1);
    osgUtil::LineSegmentIntersector::Intersections hits;
    const auto hitsTheMiddle = [&](bool found) {
        return found && (hits.begin()->getWorldIntersectPoint() - osg::Vec3d(2, 2, -5)).length() < 0.2;
    };
    const osg::NodePath path{moved.get()};
    EXPECT_TRUE(hitsTheMiddle(view.computeIntersections(*right->last, hits)));
    EXPECT_TRUE(hitsTheMiddle(view.computeIntersections(*right->last, path, hits)));
    EXPECT_TRUE(hitsTheMiddle(view.computeIntersections(175, 75, hits)));
    EXPECT_TRUE(hitsTheMiddle(view.computeIntersections(175, 75, path, hits)));
    EXPECT_TRUE(view.computeIntersections(*right->last, {moved.get(), quad.get()}, hits));
    quad->setNodeMask(1);
    EXPECT_FALSE(view.computeIntersections(*right->last, hits, 2));
    EXPECT_FALSE(view.computeIntersections(125, 25, hits));
    EXPECT_TRUE(hits.empty());
}

} // namespace composite_test
