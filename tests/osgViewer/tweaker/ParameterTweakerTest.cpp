#include <osgGA/ParameterTweaker>

#include "support/CapturedMessages.h"

#include <gtest/gtest.h>

#include <cmath>

namespace parameter_tweaker_test
{
using osgGA::ParameterTweaker;
using Event = osgGA::GUIEventAdapter;

struct RedrawCounter : osgGA::GUIActionAdapter
{
    void requestRedraw() override { ++count; }
    void requestContinuousUpdate(bool) override {}
    void requestWarpPointer(float, float) override {}
    int count = 0;
};

class ParameterTweakerTest : public testing::Test
{
protected:
    ParameterTweakerTest()
    {
        auto& fog = tweaker->addSwitch("fog", true, [this](bool value) { fogIsOn = value; });
        auto& kind = tweaker->addChoice("mode", {{"linear", 10}, {"exp", 20}, {"exp2", 30}},
                                        [this](int value) { mode = value; });
        kind.dependOn(fog);
        tweaker->addNumber("density", 0.3f, {0, 0.5f, 0.1f}, [this](float value) { density = value; })
            .dependOn(kind, {20, 30});
        tweaker->addVector("colour", {1, 0.5f, 0, 7}, 3, {0, 1, 0.25f},
                           [this](const osg::Vec4& value) { color = value; });
        tweaker->setVisible(true);
    }

    bool press(int key, int times = 1, Event::EventType type = Event::KEYDOWN)
    {
        const osg::ref_ptr<Event> event = new Event;
        event->setEventType(type);
        event->setKey(key);
        bool handled = true;
        for (int i = 0; i < times; ++i) handled &= tweaker->handle(*event, redraws);
        return handled;
    }

    ParameterTweaker::Parameter& named(const std::string& name) { return *tweaker->findParameter(name); }

    osg::ref_ptr<ParameterTweaker> tweaker = new ParameterTweaker;
    RedrawCounter redraws;
    bool fogIsOn = false;
    int mode = 0;
    float density = 0;
    osg::Vec4 color;
};

TEST_F(ParameterTweakerTest, GivesEachSetterItsFirstValue)
{
    EXPECT_TRUE(fogIsOn);
    EXPECT_EQ(mode, 10);
    EXPECT_EQ(density, 0.3f);
    EXPECT_EQ(color, osg::Vec4(1, 0.5f, 0, 7));
    EXPECT_EQ(tweaker->findParameter("absent"), nullptr);
}

TEST_F(ParameterTweakerTest, LeavesTheArrowsToOthersWhileHidden)
{
    EXPECT_TRUE(press('u'));
    EXPECT_FALSE(tweaker->getVisible());
    EXPECT_FALSE(press(Event::KEY_Up));
    EXPECT_TRUE(fogIsOn);

    press('u');
    EXPECT_FALSE(press('x'));
    EXPECT_FALSE(press(Event::KEY_Up, 1, Event::KEYUP));
    EXPECT_TRUE(press(Event::KEY_Up));
    EXPECT_FALSE(fogIsOn);
    EXPECT_EQ(redraws.count, 3);
}

TEST_F(ParameterTweakerTest, MarksEachActivePartInTurnAndGoesRound)
{
    EXPECT_EQ(tweaker->getText(), "fog: <on>\nmode: linear\ncolour: 1 0.5 0\n");
    press(Event::KEY_Right, 3);
    EXPECT_EQ(tweaker->getText(), "fog: on\nmode: linear\ncolour: 1 <0.5> 0\n");
    press(Event::KEY_Right, 2);
    EXPECT_EQ(tweaker->getSelectedParameter(), &named("fog"));
    press(Event::KEY_Left);
    EXPECT_EQ(tweaker->getText(), "fog: on\nmode: linear\ncolour: 1 0.5 <0>\n");
    press(Event::KEY_Left, 3);
    EXPECT_EQ(tweaker->getSelectedParameter(), &named("mode"));
}

TEST_F(ParameterTweakerTest, ChangesOnlyTheSelectedPart)
{
    press(Event::KEY_Left, 2);
    press(Event::KEY_Down);
    EXPECT_EQ(color, osg::Vec4(1, 0.25f, 0, 7));
}

TEST_F(ParameterTweakerTest, ChoicesGoRoundBothWays)
{
    press(Event::KEY_Right);
    press(Event::KEY_Down);
    EXPECT_EQ(mode, 30);
    press(Event::KEY_Up, 2);
    EXPECT_EQ(mode, 20);
    named("mode").step(0, -7);
    EXPECT_EQ(mode, 10);
}

TEST_F(ParameterTweakerTest, NumbersStopAtTheEndsAndDoNotDrift)
{
    named("density").step(0, 9);
    EXPECT_EQ(density, 0.5f);

    auto& offset = tweaker->addNumber("offset", -0.7f, {-1, 1, 0.1f}, nullptr);
    for (int i = 0; i < 7; ++i) offset.step(0, 1);
    EXPECT_EQ(offset.format(0), "0");
    offset.setValue({-5, 0, 0, 0});
    EXPECT_EQ(offset.format(0), "-1");
}

TEST_F(ParameterTweakerTest, SkipsWhatDependsOnADisabledParameterAtAnyRemove)
{
    named("mode").step(0, 1);
    EXPECT_TRUE(named("density").isActive());
    press(Event::KEY_Up);
    press(Event::KEY_Right);
    EXPECT_EQ(tweaker->getText(), "fog: off\ncolour: <1> 0.5 0\n");
}

TEST_F(ParameterTweakerTest, SectionsNestAndEnd)
{
    {
        const ParameterTweaker::Section outer(tweaker->addSwitch("outer", false, nullptr));
        const ParameterTweaker::Section inner(named("mode"), {10});
        tweaker->addSwitch("within", true, nullptr);
    }
    EXPECT_TRUE(tweaker->addSwitch("after", true, nullptr).isActive());
    EXPECT_FALSE(named("within").isActive());
    named("outer").step(0, 1);
    EXPECT_TRUE(named("within").isActive());
    named("mode").step(0, 1);
    EXPECT_FALSE(named("within").isActive());
}

TEST_F(ParameterTweakerTest, SelectionRetreatsWhenTheProgramDisablesIt)
{
    press(Event::KEY_Right);
    named("fog").setValue({});
    EXPECT_EQ(tweaker->getText(), "fog: <off>\ncolour: 1 0.5 0\n");
    press(Event::KEY_Up);
    EXPECT_EQ(tweaker->getText(), "fog: <on>\nmode: linear\ncolour: 1 0.5 0\n");
}

TEST_F(ParameterTweakerTest, ALongListScrollsWithTheSelection)
{
    EXPECT_EQ(tweaker->getText(2), "fog: <on>\nmode: linear\n");
    press(Event::KEY_Left);
    EXPECT_EQ(tweaker->getText(2), "mode: linear\ncolour: 1 0.5 <0>\n");
    EXPECT_EQ(tweaker->getText(0), "");
}

TEST_F(ParameterTweakerTest, RefusesBadValuesByName)
{
    const test::CapturedMessages messages;
    EXPECT_FALSE(named("mode").setValue({11, 0, 0, 0}));
    EXPECT_FALSE(named("density").setValue({NAN, 0, 0, 0}));
    EXPECT_EQ(mode, 10);
    EXPECT_EQ(density, 0.3f);
    EXPECT_NE(messages.text().find("\"mode\""), std::string::npos);
    EXPECT_NE(messages.text().find("\"density\""), std::string::npos);
}

TEST_F(ParameterTweakerTest, RefusesADependencyThatCouldFormACycle)
{
    const test::CapturedMessages messages;
    named("fog").dependOn(named("mode"), {20}).dependOn(named("fog"));
    EXPECT_TRUE(named("fog").getConditions().empty());
    EXPECT_NE(messages.text().find("\"fog\" cannot depend on \"mode\""), std::string::npos);
}

TEST_F(ParameterTweakerTest, AnEmptyListTakesNoArrows)
{
    tweaker = new ParameterTweaker;
    press('u');
    EXPECT_FALSE(press(Event::KEY_Right));
    EXPECT_FALSE(press(Event::KEY_Up));
    EXPECT_EQ(tweaker->getText(), "");
}
} // namespace parameter_tweaker_test
