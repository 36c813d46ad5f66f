#include "SimScenes.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osgDB/ReadFile>
#include <osgDB/WriteFile>
#include <osgSim/DOFTransform>
#include <osgSim/Impostor>
#include <osgSim/LightPointNode>
#include <osgSim/MultiSwitch>
#include <osgSim/ObjectRecordData>
#include <osgSim/OverlayNode>
#include <osgSim/ScalarBar>
#include <osgSim/ShapeAttribute>
#include <osgSim/SphereSegment>
#include <osgSim/VisibilityGroup>

namespace simTest
{
/// The parameter is a file extension.
class SimFiles : public testing::TestWithParam<std::string>
{
protected:
    template<class T> osg::ref_ptr<T> reread(const osg::ref_ptr<T>& node)
    {
        const std::string file = folder.file("scene." + GetParam());
        osg::ref_ptr<T> read = osgDB::writeNodeFile(*node, file) ? osgDB::readRefFile<T>(file) : nullptr;
        if (!read) throw std::runtime_error("no round trip: " + messages.text());
        return read;
    }

    bool isOneOf(std::initializer_list<std::string_view> formats) const
    {
        return std::ranges::find(formats, GetParam()) != formats.end();
    }

    test::TemporaryFolder folder;
    test::CapturedMessages messages;
};
INSTANTIATE_TEST_SUITE_P(In, SimFiles, testing::Values("osgt", "osgb", "osgx", "osg", "ive"),
                         [](const auto& info) { return info.param; });

TEST_P(SimFiles, AJointKeepsItsPoseAndMotion)
{
    const osg::ref_ptr<osgSim::DOFTransform> joint = new osgSim::DOFTransform;
    joint->addChild(new osg::Node);
    joint->setPutMatrix(osg::Matrix::translate(1, 2, 3));
    joint->setInversePutMatrix(osg::Matrix::translate(-1, -2, -3));
    joint->setCurrentScale({1, 2, 3});
    joint->setIncrementHPR({1, 0.5f, 0.25f});
    joint->setMaxHPR({0.125f, 1, 1});
    joint->setMinTranslate({-1, -1, -1});
    joint->setIncrementTranslate({-4, -4, 2});
    joint->setLimitationFlags(0x84000000);
    joint->setHPRMultOrder(joint->RHP);
    joint->setAnimationOn(true);
    const auto read = reread(joint);
    osg::Matrix expected, actual;
    for (const auto& [node, matrix] : {std::pair(joint, &expected), {read, &actual}})
    {
        node->animate(1);
        node->computeLocalToWorldMatrix(*matrix, nullptr);
    }
    EXPECT_CLOSE(actual, expected);
    EXPECT_EQ(read->getLimitationFlags(), 0x84000000);
    EXPECT_EQ(read->getNumChildren(), 1u);
    EXPECT_EQ(messages.text(), "");
}

TEST_P(SimFiles, AMultiSwitchKeepsItsSetsAndTellsOfLostNames)
{
    const osg::ref_ptr<osgSim::MultiSwitch> node = new osgSim::MultiSwitch;
    for (int i = 0; i < 3; ++i) node->addChild(new osg::Node);
    node->setSwitchSetList({{true, false, true}, {false, true, false}});
    node->setActiveSwitchSet(1);
    node->setNewChildDefaultValue(false);
    node->setValueName(1, "burnt \"out\"");
    const auto read = reread(node);
    EXPECT_EQ(read->getSwitchSetList(), node->getSwitchSetList());
    EXPECT_EQ(read->getActiveSwitchSet(), 1u);
    EXPECT_FALSE(read->getNewChildDefaultValue());
    EXPECT_NE(read->getValueName(1) == node->getValueName(1), messages.contains("names"));
}

TEST_P(SimFiles, LightPointsShineAsBefore)
{
    const osg::ref_ptr<osgSim::BlinkSequence> blink = new osgSim::BlinkSequence;
    blink->addPulse(1, red);
    blink->addPulse(2, green);
    blink->setPhaseShift(0.25);
    blink->setSequenceGroup(new osgSim::SequenceGroup(2.0));
    const osg::ref_ptr<osgSim::LightPointNode> node = new osgSim::LightPointNode;
    for (osgSim::Sector* sector : std::initializer_list<osgSim::Sector*>{
             new osgSim::AzimSector(0, 0.2f, 1), new osgSim::ElevationSector(0, 0.2f, 1),
             new osgSim::AzimElevationSector(0, 0.2f, -0.3f, 0, 1), new osgSim::ConeSector(osg::Y_AXIS, 0.2f, 1),
             new osgSim::DirectionalSector(osg::Y_AXIS, 0.2f, 0.4f, 0.3f, 1)})
        node->addLightPoint({false, {1, 2, 3}, blue, 2, 3, sector, blink.get(), osgSim::LightPoint::ADDITIVE});
    node->addLightPoint({});
    node->setMinPixelSize(2);
    node->setPointSprite();
    node->setLightPointSystem(new osgSim::LightPointSystem);

    const auto read = reread(node);
    ASSERT_EQ(read->getNumLightPoints(), 6u);
    const auto plainFields = [](const osgSim::LightPoint& point) {
        return std::tuple(point._on, point._position, point._color, point._intensity, point._radius,
                          point._blendingMode, point._sector.valid(), point._blinkSequence.valid());
    };
    for (unsigned int i = 0; i < 6; ++i)
    {
        const osgSim::LightPoint &actual = read->getLightPoint(i), &expected = node->getLightPoint(i);
        ASSERT_TRUE(plainFields(actual) == plainFields(expected)) << i;
        if (!expected._sector) continue;
        EXPECT_NEAR((*actual._sector)({1, 2, 1}), (*expected._sector)({1, 2, 1}), 1e-4);
        EXPECT_EQ(actual._blinkSequence->color(0, 0.5), blink->color(0, 0.5));
    }
    EXPECT_TRUE(read->getMinPixelSize() == 2 && read->getPointSprite());
    EXPECT_NE(read->getLightPointSystem() != nullptr, messages.contains("LightPointSystem"));
}

TEST_P(SimFiles, ImpostorsAndVisibilityGroupsKeepTheirSettings)
{
    const osg::ref_ptr<osgSim::Impostor> impostor = new osgSim::Impostor;
    impostor->addChild(new osg::Node, 1, 5);
    impostor->setImpostorThreshold(3);
    EXPECT_EQ(reread(impostor)->getImpostorThreshold(), 3);
    EXPECT_EQ(reread(impostor)->getRangeList(), impostor->getRangeList());

    const osg::ref_ptr<osgSim::VisibilityGroup> room = new osgSim::VisibilityGroup;
    room->addChild(new osg::Node);
    EXPECT_EQ(reread(room)->getNumChildren(), 1u) << "with no volume";
    room->setVisibilityVolume(impostor.get());
    room->setVolumeIntersectionMask(0x80000001);
    room->setSegmentLength(4);
    const auto read = reread(room);
    EXPECT_TRUE(dynamic_cast<osgSim::Impostor*>(read->getVisibilityVolume()));
    EXPECT_EQ(std::tuple(read->getNumChildren(), read->getVolumeIntersectionMask(), read->getSegmentLength()),
              std::tuple(1u, 0x80000001, 4.0f));
}

TEST_P(SimFiles, ShapeAttributesStayText)
{
    const osg::ref_ptr<osgSim::ShapeAttributeList> list = new osgSim::ShapeAttributeList;
    list->asVector() = {{"lanes", -2},    {"top speed", 0.1}, {"name", "\"High\" St } \\ <&>"},
                        {"", ""},         {"{", "plain"},     {"Type", "ShapeAttribute"},
                        {"a::b", "c\\d<"}};
    const osg::ref_ptr<osg::Node> node = new osg::Node;
    node->setUserData(list.get());
    const auto read = reread(node);
    const auto* fields = dynamic_cast<osgSim::ShapeAttributeList*>(read->getUserData());
    ASSERT_TRUE(fields);
    EXPECT_EQ(fields->compare(*list), 0);
}

TEST_P(SimFiles, AnOverlayAndItsObjectRecordAreKeptOrReported)
{
    const osg::ref_ptr<osgSim::ObjectRecordData> record = new osgSim::ObjectRecordData;
    record->_flags = record->DONT_DISPLAY_IN_DAYLIGHT;
    record->_effectID2 = -7;
    const osg::ref_ptr<osgSim::OverlayNode> overlay =
        new osgSim::OverlayNode(osgSim::OverlayNode::VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY);
    overlay->setUserData(record.get());
    overlay->setOverlaySubgraph(new osgSim::Impostor);
    overlay->addChild(new osg::Node);
    overlay->setTexEnvMode(GL_MODULATE);
    overlay->setOverlayTextureUnit(3);
    overlay->setOverlayTextureSizeHint(256);
    overlay->setOverlayClearColor(blue);
    overlay->setOverlayBaseHeight(2.5);
    overlay->setContinuousUpdate(true);
    const auto group = reread<osg::Group>(overlay);
    EXPECT_EQ(group->getNumChildren(), 1u);
    if (isOneOf({"ive"})) return [&] { EXPECT_TRUE(messages.contains("OverlayNode")); }();

    const auto settings = [](const osgSim::OverlayNode& node) {
        return std::tuple(node.getOverlayTechnique(), node.getTexEnvMode(), node.getOverlayTextureUnit(),
                          node.getOverlayTextureSizeHint(), node.getOverlayClearColor(), node.getOverlayBaseHeight(),
                          node.getContinuousUpdate(), node.getOverlaySubgraph()->getCompoundClassName());
    };
    EXPECT_TRUE(settings(dynamic_cast<osgSim::OverlayNode&>(*group)) == settings(*overlay));
    const auto& data = dynamic_cast<osgSim::ObjectRecordData&>(*group->getUserData());
    EXPECT_EQ(std::pair(data._flags, data._effectID2), std::pair(record->_flags, record->_effectID2));
}

using SimNativeFiles = SimFiles;
INSTANTIATE_TEST_SUITE_P(In, SimNativeFiles, testing::Values("osgt", "osgb", "osgx"),
                         [](const auto& info) { return info.param; });

TEST_P(SimNativeFiles, BarsAndSegmentsAreRebuilt)
{
    const osg::ref_ptr<osgSim::ScalarBar> bar = new osgSim::ScalarBar(4, 2, new osgSim::ColorRange(1, 3, {red, blue}),
                                                                      "Wind speed", osgSim::ScalarBar::VERTICAL);
    osgSim::ScalarBar::TextProperties text;
    text._fontFile = "My Fonts/a.ttf";
    text._color = green;
    bar->setTextProperties(text);
    const auto read = reread(bar);
    EXPECT_EQ(read->getNumDrawables(), bar->getNumDrawables());
    EXPECT_EQ(read->getScalarsToColors()->getColor(2), (red + blue) / 2);
    EXPECT_EQ(std::tuple(read->getTitle(), read->getOrientation(), read->getTextProperties()._fontFile),
              std::tuple(bar->getTitle(), bar->VERTICAL, text._fontFile));
    EXPECT_EQ(read->getTextProperties()._color, green);
    bar->setScalarsToColors(new osgSim::ScalarsToColors(0, 2));
    EXPECT_EQ(reread(bar)->getScalarsToColors()->getColor(1), osg::Vec4(0.5f, 0.5f, 0.5f, 1));

    const osg::ref_ptr<osgSim::SphereSegment> segment = new osgSim::SphereSegment({1, 2, 3}, 4, 0.5f, 1, 0, 0.25f, 3);
    segment->setSpokeColor(red);
    const auto copy = reread(segment);
    osg::Vec4 area;
    copy->getArea(area[0], area[1], area[2], area[3]);
    EXPECT_EQ(area, osg::Vec4(0.5f, 1, 0, 0.25f));
    EXPECT_CLOSE(copy->getBound(), osg::Vec3d(1, 2, 3), 4);
    EXPECT_TRUE(copy->getDensity() == 3 && copy->getSpokeColor() == red);
}

TEST_P(SimFiles, ManyPlainLampsLeaveWhatFollowsThemInPlace)
{
    const osg::ref_ptr<osgSim::LightPointNode> node = new osgSim::LightPointNode;
    node->setLightPointList(osgSim::LightPointNode::LightPointList(300));
    (node->getLightPoint(1)._blinkSequence = new osgSim::BlinkSequence)->addPulse(1, red);
    node->getLightPoint(2)._sector = new osgSim::ConeSector;
    const auto read = reread(placed(osg::Matrix::translate(1, 2, 3), groupOf({node, new osg::LOD}).get()));
    EXPECT_EQ(read->getMatrix().getTrans(), osg::Vec3d(1, 2, 3));
    EXPECT_EQ(read->getChild(0)->asGroup()->getNumChildren(), 2u);
    EXPECT_LT(folder.read("scene." + GetParam()).size(), 200000u);
}

TEST(SimFilesOfOpenSceneGraph, MisnestedLampsInXmlAreRead)
{
    const std::string lamp = R"(<LightPoint><Position attribute="0 0 0"/><Color attribute="1 1 1 1"/>
        <Attributes attribute="TRUE 1 1 1"/><Sector attribute="FALSE">)";
    const std::string xml = R"(<?xml version="1.0" encoding="UTF-8" ?>
        <Scene><Version attribute="161"/><Generator attribute="OpenSceneGraph 3.6.5"/>
        <osg--Group><UniqueID attribute="1"/><Children attribute="2">
        <osgSim--LightPointNode><UniqueID attribute="2"/><LightPointList attribute="2">)" +
                            lamp + R"(
        <BlinkSequence attribute="TRUE"><osgSim--BlinkSequence><UniqueID attribute="3"/></osgSim--BlinkSequence>
        <PhaseShift attribute="4"/></BlinkSequence></Sector></LightPoint>)" +
                            lamp + R"(
        <BlinkSequence attribute="FALSE"/></Sector></LightPoint></LightPointList>
        <osg--Node><UniqueID attribute="4"/></osg--Node></osgSim--LightPointNode></Children></osg--Group></Scene>)";
    const test::TemporaryFolder folder;
    const auto root = osgDB::readRefFile<osg::Group>(folder.write("lamps.osgx", xml));
    ASSERT_TRUE(root && root->getNumChildren() == 2);
    EXPECT_EQ(
        dynamic_cast<osgSim::LightPointNode&>(*root->getChild(0)).getLightPoint(0)._blinkSequence->getPhaseShift(), 4);
}

TEST(SimFilesOfOpenSceneGraph, ShapeAttributesWithoutQuotesAreRead)
{
    const test::TemporaryFolder folder;
    const auto list = osgDB::readRefFile<osgSim::ShapeAttributeList>(folder.write("fields.osgt", R"(#Ascii Object
        #Version 161
        #Generator OpenSceneGraph 3.6.5
        osgSim::ShapeAttributeList { UniqueID 1 Attributes 2 {
            ShapeAttribute note Type 3
            ShapeAttribute street name Type 3 High Street
        } })"));
    ASSERT_TRUE(list);
    EXPECT_TRUE(list->asVector() ==
                std::vector<osgSim::ShapeAttribute>({{"note", ""}, {"street name", "High Street"}}));
}

TEST(SimDamagedFiles, NumbersThatWouldExhaustMemoryAreErrors)
{
    const std::string head = "#Ascii Scene\n#Version 161\n#Generator test 1\n";
    const std::tuple<const char*, std::string, const char*> files[] = {
        {"a.osgt", head + "osgSim::OverlayNode { UniqueID 1 OverlayTextureUnit 4000000000 }", "texture unit"},
        {"b.osgt", head + "osgSim::SphereSegment { UniqueID 1 Area 0 1 0 1 Density 99999 }", "density"},
        {"c.osgt", head + "osgSim::ScalarBar { UniqueID 1 NumColors 2000000000 }", "colours"},
        {"d.osg", "osgSim::MultiSwitch { ValueList 4000000000 { 1 } }", "switch set"},
        {"e.osg", "osgSim::OverlayNode { texture_unit 4000000000 }", "texture unit"}};
    const test::TemporaryFolder folder;
    for (const auto& [name, text, cause] : files)
    {
        const test::CapturedMessages messages;
        EXPECT_FALSE(osgDB::readRefNodeFile(folder.write(name, text))) << name;
        EXPECT_TRUE(messages.contains(cause) && messages.contains(name)) << messages.text();
    }
}
} // namespace simTest
