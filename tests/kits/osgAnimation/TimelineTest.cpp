#include "Figures.h"
#include "support/Canvas.h"

#include <osgAnimation/ActionCallback>
#include <osgAnimation/ActionStripAnimation>
#include <osgAnimation/StatsHandler>
#include <osgAnimation/TimelineAnimationManager>

#include <algorithm>

namespace animationTests
{
struct FrameLog : Action::Callback
{
    void operator()(Action*, ActionVisitor* visitor) override
    {
        frames.push_back(visitor->getCurrentTimeline()->getCurrentFrame());
    }
    std::vector<unsigned> frames;
};

class AnimationTimeline : public testing::Test
{
protected:
    AnimationTimeline()
    {
        manager->registerAnimation(animation.get());
        timeline.play();
        manager->update(0);
    }

    void runTo(unsigned frame) { manager->update((frame + 0.5) / 25); }
    float value() const { return channel->getTargetTyped()->getValue(); }

    ref_ptr<FloatLinearChannel> channel = channelOf<FloatLinearChannel>("", "", {0, 25});
    ref_ptr<Animation> animation = animationOf({channel.get()});
    ref_ptr<TimelineAnimationManager> manager = new TimelineAnimationManager;
    Timeline& timeline = *manager->getTimeline();
    ref_ptr<FrameLog> log = new FrameLog;
};

TEST_F(AnimationTimeline, FadesAStripInAndOutAroundItsRuns)
{
    const ref_ptr<ActionStripAnimation> strip = new ActionStripAnimation(animation.get(), 0.13, 0.13);
    strip->setLoop(2);
    timeline.addActionAt(10u, strip.get());
    runTo(11);
    EXPECT_FLOAT_EQ(animation->getWeight(), 0.5f);
    runTo(40);
    EXPECT_FLOAT_EQ(animation->getWeight(), 1);
    EXPECT_NEAR(value(), 5, 1e-4);
    runTo(58);
    EXPECT_FLOAT_EQ(animation->getWeight(), 0.25f);
    runTo(60);
    EXPECT_FALSE(timeline.isActive(strip.get()));
}

TEST_F(AnimationTimeline, RunsTheCallbacksOfEveryFrameThatHasPassed)
{
    const ref_ptr<Action> first = new Action, second = new Action;
    second->setNumFrames(3);
    second->setLoop(2);
    second->setCallback(0u, log.get());
    first->setCallback(4u, new RunAction(second.get()));
    timeline.addActionAt(2u, first.get());
    runTo(50);
    EXPECT_EQ(log->frames, (std::vector<unsigned>{7, 10}));
}

TEST_F(AnimationTimeline, LetsTheHigherLayerWin)
{
    auto* other = channelOf<FloatLinearChannel>("", "", {100, 100});
    other->setTarget(channel->getTarget());
    const ref_ptr<Animation> higher = animationOf({other});
    timeline.addActionAt(1u, new ActionStripAnimation(higher.get(), 0, 0, 0.5), 1);
    timeline.addActionAt(1u, new ActionStripAnimation(animation.get()), 0);
    runTo(11);
    EXPECT_NEAR(value(), 55, 1e-4);
}

TEST_F(AnimationTimeline, StandsStillWhenStoppedOrSetBack)
{
    runTo(5);
    timeline.stop();
    runTo(1000);
    timeline.play();
    runTo(0);
    EXPECT_EQ(timeline.getCurrentFrame(), 5u);
}

TEST_F(AnimationTimeline, ClearsOnlyTheEntriesThatAreOver)
{
    const ref_ptr<Action> action = new Action;
    timeline.addActionAt(5u, action.get());
    timeline.addActionAt(50u, action.get());
    ClearActionVisitor clearer;
    clearer.setFrame(40);
    timeline.accept(clearer);
    ASSERT_EQ(timeline.getActionLayer(0).size(), 1u);
    EXPECT_EQ(timeline.getActionLayer(0)[0].first, 50u);
}

using AnimationStats = test::CanvasTest;
TEST_ON_ALL_PROFILES(AnimationStats);

TEST_P(AnimationStats, ShowAndPrintTheWeights)
{
    const test::CapturedMessages messages;
    const ref_ptr<Animation> walk = animationOf({channelOf<FloatLinearChannel>("", "", {0, 1})});
    walk->setName("walk");
    auto* manager = new TimelineAnimationManager;
    manager->getTimeline()->addActionNow(new ActionStripAnimation(walk.get(), 0, 0, 0.75));
    const ref_ptr<osg::Group> scene = new osg::Group;
    scene->setUpdateCallback(manager);
    canvas.viewer().addEventHandler(new StatsHandler);
    const auto coveredAfter = [&](int key) {
        canvas.viewer().getEventQueue()->keyPress(key);
        for (int frame = 0; frame < 2; ++frame) canvas.draw(scene.get());
        return std::ranges::count_if(canvas.pixels(), [&](osg::Vec4ub pixel) { return pixel != canvas.pixel(0, 0); });
    };
    EXPECT_EQ(coveredAfter('x'), 0);
    // Two rows of the panel.
    EXPECT_NEAR(coveredAfter('a'), 5 * 63, 70);
    EXPECT_EQ(coveredAfter('a'), 0);
    coveredAfter('A');
    EXPECT_TRUE(messages.contains("walk_Strip 0.75"));
}
} // namespace animationTests
