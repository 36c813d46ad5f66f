#include "SimScenes.h"

#include <osg/ShapeDrawable>
#include <osgSim/DOFTransform>
#include <osgSim/GeographicLocation>
#include <osgSim/MultiSwitch>
#include <osgSim/ScalarBar>
#include <osgSim/ShapeAttribute>
#include <osgSim/VisibilityGroup>
#include <osgUtil/UpdateVisitor>

namespace simTest
{
namespace
{
osg::ref_ptr<osgSim::DOFTransform> unitJoint()
{
    osg::ref_ptr<osgSim::DOFTransform> joint = new osgSim::DOFTransform;
    joint->setCurrentScale({1, 1, 1});
    return joint;
}

osg::Matrix matrixOf(const osg::Transform& transform)
{
    osg::Matrix matrix;
    transform.computeLocalToWorldMatrix(matrix, nullptr);
    return matrix;
}

std::string valuesOf(const osgSim::MultiSwitch& node)
{
    std::string text;
    for (const auto& set : node.getSwitchSetList())
    {
        for (const bool value : set) text += value ? '1' : '0';
        text += ' ';
    }
    return text;
}
} // namespace

TEST(SimJoint, TurnsAboutTheOriginOfThePutFrame)
{
    const auto joint = unitJoint();
    joint->setPutMatrix(osg::Matrix::translate(-5, 0, 0));
    joint->setInversePutMatrix(osg::Matrix::translate(5, 0, 0));
    joint->setCurrentHPR({osg::PI_2f, 0, 0});
    joint->setCurrentScale({2, 1, 1});
    joint->setCurrentTranslate({0, 0, 3});
    EXPECT_CLOSE(osg::Vec3d(6, 0, 0) * matrixOf(*joint), osg::Vec3d(5, 2, 3));

    osg::Matrix back;
    ASSERT_TRUE(joint->computeWorldToLocalMatrix(back, nullptr));
    EXPECT_CLOSE(back * matrixOf(*joint), osg::Matrix());
}

TEST(SimJoint, TheOrderNamesTheOutermostRotationFirst)
{
    const auto joint = unitJoint();
    joint->setCurrentHPR({0.25f, 0.5f, 0.75f});
    const std::map<char, osg::Matrix> turns = {{'H', osg::Matrix::rotate(0.25, osg::Z_AXIS)},
                                               {'P', osg::Matrix::rotate(0.5, osg::X_AXIS)},
                                               {'R', osg::Matrix::rotate(0.75, osg::Y_AXIS)}};
    int order = 0;
    for (const std::string name : {"PRH", "PHR", "HPR", "HRP", "RPH", "RHP"})
    {
        joint->setHPRMultOrder(osgSim::DOFTransform::MultOrder(order++));
        EXPECT_CLOSE(matrixOf(*joint), turns.at(name[2]) * turns.at(name[1]) * turns.at(name[0]), 1e-6) << name;
    }
}

TEST(SimJoint, LimitsFollowOpenFlightsOrder)
{
    const auto joint = unitJoint();
    joint->setMaxHPR({1, 1, 1});
    for (const auto& [bit, expected] : {std::pair(28, osg::Vec3(2, 1, 2)), {27, {2, 2, 1}}, {26, {1, 2, 2}}})
    {
        joint->setLimitationFlags(1ul << bit);
        joint->updateCurrentHPR({2, 2, 2});
        EXPECT_EQ(joint->getCurrentHPR(), expected);
    }
    joint->setLimitationFlags(0xff800000);
    joint->updateCurrentScale({2, 2, 2});
    EXPECT_EQ(joint->getCurrentScale(), osg::Vec3(1, 1, 1)) << "equal limits hold the value";
}

TEST(SimJoint, SwingsBetweenItsLimitsOnceAFrame)
{
    const auto joint = unitJoint();
    joint->setMaxTranslate({2.5f, 0, 0});
    joint->setIncrementTranslate({1, 0, 0});
    joint->setLimitationFlags(1ul << 31);
    joint->setAnimationOn(true);
    const osg::ref_ptr<osgSim::DOFTransform> copy = osg::clone(joint.get());
    const auto root = groupOf({copy, copy});

    osgUtil::UpdateVisitor update;
    const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    update.setFrameStamp(stamp.get());
    unsigned int frame = 0;
    for (const float expected : {0.0f, 1.0f, 2.0f, 2.5f, 1.5f, 0.5f, 0.0f, 1.0f})
    {
        stamp->setSimulationTime(frame);
        update.setTraversalNumber(frame++);
        root->accept(update);
        EXPECT_EQ(copy->getCurrentTranslate().x(), expected);
    }
    copy->setAnimationOn(false);
    EXPECT_EQ(root->getNumChildrenRequiringUpdateTraversal(), 0u);
}

TEST(SimMultiSwitch, ValuesStayWithTheirChildren)
{
    const osg::ref_ptr<osgSim::MultiSwitch> node = new osgSim::MultiSwitch;
    for (int i = 0; i < 3; ++i) node->addChild(new osg::Node);
    node->setSingleChildOn(1, 2);
    EXPECT_EQ(valuesOf(*node), "111 001 ");
    node->setNewChildDefaultValue(false);
    node->insertChild(0, new osg::Node);
    EXPECT_EQ(valuesOf(*node), "0111 0001 ");
    node->removeChildren(1, 2);
    EXPECT_EQ(valuesOf(*node), "01 01 ");
    node->removeChild(node->getChild(0));
    EXPECT_EQ(valuesOf(*node), "1 1 ");
    EXPECT_FALSE(node->getValue(7, 0));
    EXPECT_EQ(node->getValueName(7), "");
}

TEST(SimShapeAttribute, ComparesByNameTypeAndValue)
{
    using Field = osgSim::ShapeAttribute;
    const Field rising[] = {{"a", 9}, {"b"}, {"b", 1}, {"b", 2}, {"b", 0.5}, {"b", nullptr}, {"b", ""}, {"b", "x"}};
    for (std::size_t i = 0; i < std::size(rising); ++i)
        for (std::size_t k = 0; k < std::size(rising); ++k) EXPECT_EQ(rising[i].compare(rising[k]), (i > k) - (i < k));

    Field field("name", "its own text");
    field.setValue(field.getString() + 4);
    EXPECT_STREQ(field.getString(), "own text");
}

TEST(SimLocation, AddsAndOrdersByLatitudeFirst)
{
    using osgSim::GeographicLocation;
    EXPECT_EQ(GeographicLocation(1, 2) + GeographicLocation(3, 4), GeographicLocation(4, 6));
    EXPECT_LT(GeographicLocation(1, 9), GeographicLocation(2, 0));
    EXPECT_FALSE(GeographicLocation(0, NAN).valid());
}

TEST(SimColorScale, BlendsWithinItsRangeAndHoldsOutsideIt)
{
    const osgSim::ColorRange range(10, 30, {red, green, blue});
    EXPECT_EQ(range.getColor(15), osg::Vec4(0.5f, 0.5f, 0, 1));
    for (const float low : {10.0f, -1e30f, NAN}) EXPECT_EQ(range.getColor(low), red);
    for (const float high : {30.0f, INFINITY}) EXPECT_EQ(range.getColor(high), blue);
    EXPECT_EQ(osgSim::ScalarsToColors(10, 30).getColor(15), osg::Vec4(0.25f, 0.25f, 0.25f, 1));
    EXPECT_EQ(osg::ref_ptr(new osgSim::ScalarBar::ScalarPrinter)->printScalar(1.0f / 3), "0.333333");
}

using SimNodePictures = test::CanvasTest;
TEST_ON_ALL_PROFILES(SimNodePictures);

TEST_P(SimNodePictures, AMultiSwitchShowsItsActiveSet)
{
    const osg::ref_ptr<osgSim::MultiSwitch> node = new osgSim::MultiSwitch;
    for (const auto& color : {red, green}) node->addChild(unlitQuad(color, 1));
    node->setSingleChildOn(0, 1);
    node->setSingleChildOn(1, 0);
    for (const auto& [set, expected] : {std::pair(0, rgb(green)), {1, rgb(red)}, {2, test::background}})
    {
        node->setActiveSwitchSet(set);
        canvas.draw(node.get());
        EXPECT_PIXEL(canvas, 32, 32, expected);
    }
}

TEST_P(SimNodePictures, AVisibilityGroupShowsOnlyFromInsideItsVolume)
{
    const osg::ref_ptr<osgSim::VisibilityGroup> room = new osgSim::VisibilityGroup;
    room->addChild(unlitQuad(red, 1));
    for (const auto& [side, expected] : {std::pair(30.0f, rgb(red)), {12.0f, test::background}})
    {
        room->setVisibilityVolume(new osg::ShapeDrawable(new osg::Box({1, 2, 0}, side)));
        canvas.draw(room.get());
        EXPECT_PIXEL(canvas, 32, 32, expected);
    }
}

TEST_P(SimNodePictures, AScalarBarHasABandForEachColour)
{
    const osg::ref_ptr<osgSim::ScalarBar> bar = new osgSim::ScalarBar(2, 0, new osgSim::ColorRange(0, 1), "");
    bar->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    bar->setWidth(4);
    canvas.draw(bar.get());
    EXPECT_PIXEL(canvas, 40, 36, osg::Vec3(1, 1, 0));
    EXPECT_PIXEL(canvas, 56, 36, osg::Vec3(0, 1, 1));
    bar->setOrientation(bar->VERTICAL);
    canvas.draw(bar.get());
    EXPECT_PIXEL(canvas, 28, 56, osg::Vec3(0, 1, 1));

    bar->setNumLabels(1);
    EXPECT_TRUE(std::isfinite(bar->getBound().radius()));
}
} // namespace simTest
