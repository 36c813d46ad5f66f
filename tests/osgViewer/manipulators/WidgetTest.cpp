#include "Cockpit.h"

#include <osg/UserDataContainer>
#include <osgGA/Widget>

namespace steering_test
{

struct LoggingWidget : osgGA::Widget
{
    bool handleImplementation(osgGA::EventVisitor*, osgGA::Event*) override { return !(log += "event ").empty(); }
    void enterImplementation() override { log += "enter "; }
    void leaveImplementation() override { log += "leave "; }
    void createGraphicsImplementation() override
    {
        log += "create ";
        Widget::createGraphicsImplementation();
    }
    std::string log;
};

/// The widget covers the right half of the window.
struct WidgetTest : Cockpit
{
    using Cockpit::computeIntersections;
    bool computeIntersections(const Input& input, const osg::NodePath& path,
                              osgUtil::LineSegmentIntersector::Intersections& hits, osg::Node::NodeMask) override
    {
        if (input.getX() > 0 && path.back() == widget) hits.emplace();
        return !hits.empty();
    }

    std::string logOf(Input::EventType type, int down, float x)
    {
        buttons = down;
        pointer.x() = x;
        osgGA::EventVisitor visitor;
        visitor.setActionAdapter(this);
        const osg::ref_ptr<Input> input = event(type);
        visitor.addEvent(input.get());
        scene->accept(visitor);
        EXPECT_EQ(input->getHandled(), widget->getHasEventFocus());
        return std::exchange(widget->log, {});
    }

    void SetUp() override { scene->addChild(widget); }
    osg::ref_ptr<LoggingWidget> widget = new LoggingWidget;
};

TEST_F(WidgetTest, FocusFollowsThePointerButOutlastsADrag)
{
    EXPECT_EQ(logOf(Input::MOVE, 0, -1), "create ");
    EXPECT_EQ(logOf(Input::MOVE, 0, 1), "enter event ");
    EXPECT_EQ(logOf(Input::DRAG, left, -1), "event ");
    EXPECT_EQ(logOf(Input::RELEASE, 0, -1), "leave ");
}

TEST_F(WidgetTest, FocusCanWaitForAClick)
{
    widget->setFocusBehaviour(osgGA::Widget::CLICK_TO_FOCUS);
    EXPECT_EQ(logOf(Input::MOVE, 0, 1), "create ");
    EXPECT_EQ(logOf(Input::PUSH, left, 1), "enter event ");
    EXPECT_EQ(logOf(Input::MOVE, 0, -1), "event ");
    EXPECT_EQ(logOf(Input::PUSH, left, -1), "leave ");
}

TEST_F(WidgetTest, ANamedCallbackReplacesTheImplementation)
{
    struct Script : osg::CallbackObject
    {
        using CallbackObject::run;
        bool run(osg::Object* object, osg::Parameters&, osg::Parameters&) const override
        {
            return !(dynamic_cast<LoggingWidget&>(*object).log += "script ").empty();
        }
    };
    auto* script = new Script;
    script->setName("enter");
    widget->getOrCreateUserDataContainer()->addUserObject(script);
    EXPECT_EQ(logOf(Input::MOVE, 0, 1), "create script event ");
}

} // namespace steering_test
