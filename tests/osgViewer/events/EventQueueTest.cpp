#include <osgGA/EventQueue>

#include <gtest/gtest.h>

namespace event_queue_test
{

using Input = osgGA::GUIEventAdapter;

struct EventQueueTest : testing::Test
{
    osg::ref_ptr<osgGA::EventQueue> queue = new osgGA::EventQueue;
};

TEST_F(EventQueueTest, MotionIsADragOnlyWhileAButtonIsDown)
{
    EXPECT_EQ(queue->mouseMotion(1, 2)->getEventType(), Input::MOVE);
    EXPECT_EQ(queue->mouseButtonPress(1, 2, 3)->getButton(), Input::RIGHT_MOUSE_BUTTON);
    EXPECT_EQ(queue->mouseMotion(3, 4)->getEventType(), Input::DRAG);
    EXPECT_EQ(queue->mouseButtonRelease(3, 4, 3)->getButtonMask(), 0);
    EXPECT_EQ(queue->mouseMotion(5, 6)->getEventType(), Input::MOVE);
}

TEST_F(EventQueueTest, ModifiersAreHeldAndLocksToggle)
{
    queue->keyPress(Input::KEY_Shift_R);
    queue->keyPress(Input::KEY_Caps_Lock);
    queue->keyRelease(Input::KEY_Caps_Lock);
    EXPECT_EQ(queue->keyPress('a')->getModKeyMask(), Input::MODKEY_RIGHT_SHIFT | Input::MODKEY_CAPS_LOCK);
    queue->keyRelease(Input::KEY_Shift_R);
    EXPECT_EQ(queue->keyPress(Input::KEY_Caps_Lock)->getModKeyMask(), 0);
}

TEST_F(EventQueueTest, NormalisedCoordinatesRunUpwardsFromTheFirstPixelToTheLast)
{
    queue->windowResize(0, 0, 201, 101);
    const Input* event = queue->mouseMotion(150, 25);
    EXPECT_FLOAT_EQ(event->getXnormalized(), 0.5f);
    EXPECT_FLOAT_EQ(event->getYnormalized(), 0.5f);
}

TEST_F(EventQueueTest, ACutOffLeavesLaterEventsAndKeepsTimesInOrder)
{
    for (const double time : {1.0, 9.0, 2.0, 7.0}) queue->frame(time);
    osgGA::EventQueue::Events taken;
    ASSERT_TRUE(queue->takeEvents(taken, 5.0));
    std::vector<double> times;
    for (const auto& event : taken) times.push_back(event->getTime());
    EXPECT_EQ(times, (std::vector{1.0, 2.0, 2.0}));
    EXPECT_FALSE(queue->takeEvents(taken, 5.0));
    EXPECT_FALSE(queue->empty());
}

TEST_F(EventQueueTest, TheFirstFingerActsAsTheLeftButton)
{
    EXPECT_EQ(queue->touchBegan(4, Input::TOUCH_BEGAN, 1, 2)->getButtonMask(), Input::LEFT_MOUSE_BUTTON);
    const Input* end = queue->touchEnded(4, Input::TOUCH_ENDED, 3, 4, 2);
    EXPECT_EQ(end->getButtonMask(), 0);
    EXPECT_EQ(end->getTouchData()->get(0).tapCount, 2u);
}

} // namespace event_queue_test
