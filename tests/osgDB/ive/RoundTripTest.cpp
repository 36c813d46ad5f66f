#include "IveFiles.h"

#include <osg/Camera>
#include <osg/ClipNode>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/OcclusionQueryNode>
#include <osg/PositionAttitudeTransform>
#include <osg/Program>
#include <osg/ShapeDrawable>
#include <osg/Switch>
#include <osgDB/ObjectWrapper>

#include <cmath>

namespace iveTest
{

TEST(IveRoundTrip, RandomScenesComeBackTheSameAndInSilence)
{
    const test::CapturedMessages messages;
    for (unsigned int seed = 1; seed <= 8; ++seed)
    {
        const auto scene = storableScene(seed);
        EXPECT_EQ(dump(*roundTrip(scene, seed % 2 ? "" : "compressed")), dump(*scene)) << "seed " << seed;
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(IveRoundTrip, RicherScenesLoseWhatIsWarnedOfAndNothingTheSecondTime)
{
    for (unsigned int seed = 1; seed <= 5; ++seed)
    {
        test::CapturedMessages messages;
        const auto once = roundTrip(nativeTest::sampleScene(seed));
        EXPECT_TRUE(messages.contains("user values") && messages.contains("VertexProgram's")) << messages.text();
        EXPECT_EQ(once->getChild(0)->asGroup()->getChild(0)->getNumParents(), 5u);
        messages.clear();
        EXPECT_EQ(dump(*roundTrip(once)), dump(*once)) << "seed " << seed;
        EXPECT_EQ(messages.text(), "");
    }
}

TEST(IveRoundTrip, EveryClassOfNodeAndAttributeComesBackOrIsNamedInAWarning)
{
    osgDB::ObjectWrapperManager& manager = *osgDB::Registry::instance()->getObjectWrapperManager();
    ASSERT_TRUE(manager.findWrapper("osg::Node"));
    int kept = 0;
    for (const auto& [name, wrapper] : manager.getWrapperMap())
    {
        const osg::ref_ptr<osg::Object> object = wrapper->createInstance();
        if (!object || object->getCompoundClassName() != name) continue;
        osg::ref_ptr<osg::Node> root = object->asNode();
        if (object->asDrawable()) root = geodeWith(object->asDrawable());
        if (object->asStateAttribute()) root = groupWith(object->asStateAttribute());
        if (!root) continue;

        const test::CapturedMessages messages;
        const bool isKept = has(dump(*readAs<osg::Node>(write(*root))), name + " {");
        EXPECT_TRUE(isKept || messages.contains(name)) << name;
        kept += isKept;
    }
    EXPECT_GT(kept, 60);
}

TEST(IveRoundTrip, AnEmptyGroupHasTheBytesThatOpenSceneGraphWrites)
{
    const char expected[] = "\4\3\2\1\x2d\0\0\0\0\0\0\0\0\0\0\0\3\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\2\0"
                            "\1\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff\0\0\0\0";
    EXPECT_EQ(write(*osg::ref_ptr<osg::Group>(new osg::Group)), std::string(expected, sizeof(expected) - 1));
}

TEST(IveRoundTrip, RealsKeepEveryBit)
{
    const osg::ref_ptr<osg::MatrixTransform> transform =
        new osg::MatrixTransform(osg::Matrix::translate(4510023.125, 612345.0625, 1e-310));
    for (const osg::Vec3& corner : {osg::Vec3(std::nextafter(1.0f, 2.0f), -0.0f, 1e-44f), {NAN, INFINITY, -INFINITY}})
    {
        const osg::ref_ptr<osg::Geode> geode = geodeWith(triangle(corner).get());
        const osg::Vec3 back = verticesOf(roundTrip(geode)->getChild(0))[1];
        using Bits = std::array<std::uint32_t, 3>;
        EXPECT_EQ(std::bit_cast<Bits>(back), std::bit_cast<Bits>(corner));
    }
    EXPECT_EQ(roundTrip(transform)->getMatrix(), transform->getMatrix());
}

TEST(IveRoundTrip, ANanInASinglePrecisionFieldIsNoLoss)
{
    const osg::ref_ptr<osg::PositionAttitudeTransform> transform = new osg::PositionAttitudeTransform;
    transform->setPosition({NAN, INFINITY, 0.5});
    const test::CapturedMessages messages;
    EXPECT_TRUE(std::isnan(roundTrip(transform)->getPosition().x()));
    EXPECT_EQ(messages.text(), "");
}

TEST(IveRoundTrip, TheLocaleChangesNothing)
{
    struct Commas : std::numpunct<char>
    {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::string clean = write(*storableScene(1));
    const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new Commas));
    const std::string again = write(*readAs(clean));
    std::locale::global(previous);
    EXPECT_TRUE(again == clean);
}

TEST(IveRoundTrip, NamesAndShaderTextStayText)
{
    for (const std::string& words : {std::string("a \"b\" \\ } {"), std::string("one\r\ntwo\n\t"),
                                     std::string("\xEF\xBB\xBF\xD0\xBC\xD0\xB8\xD1\x80"), std::string("a\0b", 3)})
    {
        auto* program = new osg::Program;
        program->addShader(new osg::Shader(osg::Shader::VERTEX, words));
        const auto group = groupWith(program);
        group->setName(words);
        const auto back = roundTrip(group);
        EXPECT_EQ(back->getName(), words);
        EXPECT_EQ(attributeOf<osg::Program>(*back).getShader(0)->getShaderSource(), words);
    }
}

TEST(IveRoundTrip, ArraysAndNamesLongerThanTheReadBufferSurvive)
{
    const auto geometry = triangle();
    auto& vertices = static_cast<osg::Vec3Array&>(*geometry->getVertexArray());
    for (int i = 0; i < 12000; ++i) vertices.push_back(osg::Vec3(i, i / 7.0f, -i));
    geometry->setName(std::string(65500, 'n'));
    for (const char* options : {"", "compressed"})
    {
        const auto back = roundTrip(geodeWith(geometry.get()), options);
        EXPECT_TRUE(verticesOf(back->getChild(0)).asVector() == vertices.asVector());
        EXPECT_TRUE(back->getChild(0)->getName() == geometry->getName());
    }
}

TEST(IveRoundTrip, ScenesFollowOneAnotherInAStream)
{
    std::istringstream in(write(*triangle({1, 1, 1})) + write(*triangle({2, 2, 2}), "compressed") +
                          write(*triangle({3, 3, 3})));
    for (float value : {1.0f, 2.0f, 3.0f})
        EXPECT_EQ(verticesOf(as<osg::Geode>(plugin().readNode(in).getNode()).getChild(0))[1].x(), value);
}

TEST(IveRoundTrip, ADrawableUnderAGroupGetsAGeodeThatTakesItsMask)
{
    const auto bare = triangle();
    bare->setNodeMask(0x30);
    const osg::ref_ptr<osg::Switch> root = new osg::Switch;
    root->addChild(bare.get(), false);
    root->addChild(geodeWith(triangle({4, 5, 6}).get()).get(), true);

    const test::CapturedMessages messages;
    const auto back = roundTrip(root);
    EXPECT_EQ(back->getValueList(), root->getValueList());
    EXPECT_EQ(back->getChild(0)->getNodeMask(), 0x30u);
    EXPECT_EQ(verticesOf(as<osg::Geode>(back->getChild(0)).getChild(0))[1], osg::Vec3(1, 2, 3));
    EXPECT_EQ(verticesOf(as<osg::Geode>(back->getChild(1)).getChild(0))[1], osg::Vec3(4, 5, 6));
    EXPECT_EQ(messages.text(), "");
}

TEST(IveRoundTrip, AGeodeWithOtherNodesBecomesAGroupOfThemAll)
{
    const auto geode = geodeWith(triangle().get());
    geode->addChild(new osg::Switch);
    const test::CapturedMessages messages;
    const auto back = readAs(write(*geode));
    ASSERT_EQ(back->getNumChildren(), 2u);
    EXPECT_TRUE(back->getChild(0)->asGeode() && back->getChild(1)->asSwitch());
    EXPECT_TRUE(messages.contains("osg::Geode is written as osg::Group"));
}

TEST(IveRoundTrip, AShapeDrawableWithEditedArraysKeepsThem)
{
    const osg::ref_ptr<osg::ShapeDrawable> box = new osg::ShapeDrawable(new osg::Box);
    static_cast<osg::Vec3Array&>(*box->getVertexArray())[1].set(7, 8, 9);
    const test::CapturedMessages messages;
    EXPECT_EQ(verticesOf(roundTrip(geodeWith(box.get()))->getChild(0))[1], osg::Vec3(7, 8, 9));
    EXPECT_TRUE(messages.contains("is written as osg::Geometry"));
}

TEST(IveRoundTrip, TheFixedRestartIndexIsNotBeyondTheVertices)
{
    const auto strips = triangle();
    strips->getPrimitiveSet(0)->getDrawElements()->addElement(0xFFFF);
    const auto back = roundTrip(geodeWith(strips.get()));
    EXPECT_EQ(as<osg::Geometry>(back->getChild(0)).getPrimitiveSet(0)->index(3), 0xFFFFu);
}

TEST(IveRoundTrip, ANestedCameraGoesOnInheritingItsBuffers)
{
    const test::CapturedMessages messages;
    const int inherited = roundTrip(osg::ref_ptr<osg::Camera>(new osg::Camera))->getInheritanceMask();
    EXPECT_TRUE(inherited & osg::Camera::DRAW_BUFFER);
    EXPECT_TRUE(inherited & osg::Camera::READ_BUFFER);
    EXPECT_EQ(messages.text(), "");
}

TEST(IveRoundTrip, LightsAndClipPlanesThatAreOffStayOff)
{
    const osg::ref_ptr<osg::ClipNode> clipped = new osg::ClipNode;
    clipped->addClipPlane(new osg::ClipPlane(1));
    clipped->setLocalStateSetModes(osg::StateAttribute::OFF);
    EXPECT_EQ(roundTrip(clipped)->getStateSet()->getMode(GL_CLIP_PLANE1), osg::StateAttribute::OFF);

    const osg::ref_ptr<osg::LightSource> lit = new osg::LightSource;
    lit->setLocalStateSetModes(osg::StateAttribute::OFF);
    lit->getStateSet()->setMode(GL_FOG, osg::StateAttribute::ON);
    EXPECT_EQ(roundTrip(lit)->getStateSet()->getModeList(), lit->getStateSet()->getModeList());
}

TEST(IveRoundTrip, AnOcclusionQueryKeepsItsSettings)
{
    const osg::ref_ptr<osg::OcclusionQueryNode> query = new osg::OcclusionQueryNode;
    query->setVisibilityThreshold(77);
    query->setQueryFrameCount(9);
    const auto back = roundTrip(query);
    EXPECT_EQ(back->getVisibilityThreshold(), 77u);
    EXPECT_EQ(back->getQueryFrameCount(), 9u);
}

TEST(IveRoundTrip, UserDataThatIsPartOfTheSceneStaysShared)
{
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(new osg::Node);
    root->setUserData(root->getChild(0));
    const auto back = roundTrip(root);
    EXPECT_EQ(back->getUserData(), back->getChild(0));
}

} // namespace iveTest
