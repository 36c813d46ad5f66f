#include "LegacyFiles.h"
#include "osg/util/Text.h"

#include <osg/AnimationPath>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osg/ProxyNode>
#include <osg/ShaderAttribute>
#include <osg/StateSetSwitchNode>
#include <osg/Texture2D>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <cmath>
#include <random>

namespace dotosgTest
{

namespace
{

/// The tokens other than braces, each with a space on both sides.
std::string wordsOf(std::string_view text)
{
    std::string joined = " ";
    for (const std::string& word : osg::text::split(text, " \n{}")) joined += word + ' ';
    return joined;
}

/// Takes from a scene what the format has no place for.
struct KeepWhatIsHeld : osg::NodeVisitor
{
    KeepWhatIsHeld() : NodeVisitor(TRAVERSE_ALL_CHILDREN) { setNodeMaskOverride(~0u); }

    void apply(osg::Node& node) override
    {
        if (auto* container = node.getUserDataContainer(); container && container->getNumUserObjects() > 0)
            container->removeUserObject(0);
        if (osg::Camera* camera = node.asCamera())
            camera->getBufferAttachmentMap()[camera->COLOR_BUFFER]._texture->setImage(0, nullptr);
        if (auto* source = dynamic_cast<osg::LightSource*>(&node)) source->setLocalStateSetModes();
        if (osg::StateSet* state = node.getStateSet(); state && state->getAttribute(osg::StateAttribute::MATERIAL))
        {
            state->removeAttribute(osg::StateAttribute::POLYGONSTIPPLE);
            state->getAttributePair(osg::StateAttribute::MATERIAL)->second = osg::StateAttribute::OFF;
            state->getTextureAttribute(1, osg::StateAttribute::TEXTURE)->asTexture()->setImage(0, nullptr);
        }
        traverse(node);
    }
};

osg::ref_ptr<osg::Node> texturedNode(osg::Image* image)
{
    osg::ref_ptr<osg::Node> node = new osg::Node;
    node->getOrCreateStateSet()->setTextureAttribute(0, new osg::Texture2D(image));
    return node;
}

} // namespace

TEST(LegacyRoundTrip, EveryLineOfTheSampleIsWrittenAgainAsItWasRead)
{
    const test::CapturedMessages messages;
    const std::string written = wordsOf(print(*parseAs<osg::Group>(sampleText())));
    for (const std::string& field : osg::text::split(sampleText(), "\n"))
        EXPECT_TRUE(has(written, wordsOf(field))) << field;
    EXPECT_EQ(messages.text(), "");
}

TEST(LegacyRoundTrip, RandomScenesKeepAllThatTheFormatHolds)
{
    for (unsigned int seed = 1; seed <= 8; ++seed)
    {
        const auto scene = nativeTest::sampleScene(seed);
        scene->accept(*osg::ref_ptr(new KeepWhatIsHeld));
        const test::CapturedMessages messages;
        const auto back = reread(scene);
        EXPECT_EQ(messages.text(), "") << "seed " << seed;
        EXPECT_EQ(print(*back), print(*scene)) << "seed " << seed;
        EXPECT_EQ(back->getChild(0)->asGroup()->getChild(0)->getNumParents(), 5u);
        EXPECT_EQ(properties(*back->getChild(0)), properties(*scene->getChild(0))) << "seed " << seed;
    }
}

TEST(LegacyRoundTrip, ANewObjectOfEveryClassComesBackInSilence)
{
    parse("Node {}");
    const test::CapturedMessages messages;
    int classes = 0;
    for (const auto& wrapper :
         osgDB::Registry::instance()->getDeprecatedDotOsgObjectWrapperManager()->getDotOsgWrappers())
    {
        if (!wrapper->getPrototype()) continue;
        const osg::ref_ptr<osg::Object> object = wrapper->getPrototype()->cloneType();
        const auto classOf = [](const osg::Object& instance) { return std::string(typeid(instance).name()); };
        EXPECT_EQ(classOf(*reread(object)), classOf(*object));
        ++classes;
    }
    EXPECT_GT(classes, 80);
    EXPECT_EQ(messages.text(), "");
}

TEST(LegacyRoundTrip, RandomRealsKeepEveryBit)
{
    std::mt19937_64 dice(1);
    const osg::ref_ptr<osg::FloatArray> floats = new osg::FloatArray;
    const osg::ref_ptr<osg::DoubleArray> doubles = new osg::DoubleArray;
    floats->asVector() = {-0.0f, 1e-44f, INFINITY, -INFINITY, NAN, -NAN, FLT_MAX, 7.038531e-26f};
    doubles->asVector() = {-0.0, 1e-310, HUGE_VAL, -HUGE_VAL, NAN, DBL_MAX, 4510023.125};
    for (int i = 0; i < 5000; ++i)
    {
        if (const auto real = std::bit_cast<float>(std::uint32_t(dice())); !std::isnan(real)) floats->push_back(real);
        if (const auto real = std::bit_cast<double>(dice()); !std::isnan(real)) doubles->push_back(real);
    }
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setTexCoordArray(0, floats.get());
    geometry->setTexCoordArray(1, doubles.get());

    const auto back = reread(geometry);
    for (unsigned int unit : {0, 1})
    {
        const osg::Array &before = *geometry->getTexCoordArray(unit), &after = *back->getTexCoordArray(unit);
        ASSERT_EQ(after.getTotalDataSize(), before.getTotalDataSize());
        EXPECT_EQ(std::memcmp(after.getDataPointer(), before.getDataPointer(), before.getTotalDataSize()), 0);
    }
}

TEST(LegacyRoundTrip, TheLocaleMakesNoDifference)
{
    struct German : std::numpunct<char>
    {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(osg::Matrix::translate(1234.5, 0, 0));
    const std::string usual = print(*node);
    const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new German));
    EXPECT_EQ(print(*node), usual);
    EXPECT_EQ(reread(node)->getMatrix(), node->getMatrix());
    std::locale::global(previous);
}

TEST(LegacyRoundTrip, NamesAndShadersStayText)
{
    for (const char* text :
         {"a \"b\" \\", "} { }", "one\r\ntwo\r\n", "\n\nblank\n\n", "\t\xD0\xBC\xD0\xB8\xD1\x80 ", "it's", "Use"})
    {
        const osg::ref_ptr<osg::Program> program = new osg::Program;
        program->setName(text);
        program->addBindAttribLocation(text, 1);
        program->addShader(new osg::Shader(osg::Shader::VERTEX, text));
        const auto back = reread(program);
        EXPECT_EQ(back->getName(), text);
        EXPECT_EQ(back->getAttribBindingList(), program->getAttribBindingList());
        EXPECT_EQ(back->getShader(0)->getShaderSource(), text);
    }
}

TEST(LegacyRoundTrip, ChainsOfCallbacksAndTheirSharingSurvive)
{
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(new osg::Node);
    for (const char* name : {"a", "b", "c"})
    {
        osg::NodeCallback* next = *name == 'b' ? new osg::NodeCallback : new osg::AnimationPathCallback;
        next->setName(name);
        root->addUpdateCallback(next);
    }
    root->getChild(0)->setEventCallback(root->getUpdateCallback());

    const auto back = reread(root);
    std::string names;
    for (const osg::Callback* next = back->getUpdateCallback(); next; next = next->getNestedCallback())
        names += next->getName();
    EXPECT_EQ(names, "abc");
    EXPECT_EQ(back->getChild(0)->getEventCallback(), back->getUpdateCallback());
}

TEST(LegacyRoundTrip, ALightSourceKeepsItsStateAndALightModelItsViewer)
{
    const auto source = reread(parseAs<osg::LightSource>(
        "LightSource { StateSet { GL_FOG ON LightModel { localViewer TRUE } } Light { light_num 1 } }"));
    const osg::StateSet& state = *source->getStateSet();
    EXPECT_EQ(state.getModeList(), (osg::StateSet::ModeList{{GL_FOG, 1}, {GL_LIGHT1, 1}}));
    EXPECT_TRUE(
        dynamic_cast<const osg::LightModel&>(*state.getAttribute(osg::StateAttribute::LIGHTMODEL)).getLocalViewer());
}

TEST(LegacyWriting, WhatTheFormatCannotHoldIsNamedOnce)
{
    const osg::ref_ptr<osg::StateSetSwitchNode> root = new osg::StateSetSwitchNode(2);
    root->addChild(nativeTest::sampleScene(1));
    root->addChild(triangle());
    root->getChild(1)->setNodeMask(1);
    root->getOrCreateStateSet()->setDefine("TINTED");
    root->getStateSet()->setAttribute(new osg::ShaderAttribute);

    const test::CapturedMessages messages;
    EXPECT_EQ(parseAs<osg::Group>(print(*root))->getNumChildren(), 2u);
    for (const char* loss :
         {"StateSetSwitchNode is written as Group", "defines, such as TINTED", "osg::ShaderAttribute is left out",
          "PolygonStipple", "user values", "OVERRIDE", "pixels", "node mask of a drawable"})
        EXPECT_EQ(messages.count(loss), 1) << loss << " in\n" << messages.text();
}

TEST(LegacyWriting, ArraysWithNoTypeOfTheirOwnBecomeReals)
{
    const auto geometry = triangle();
    const osg::Vec3ub red(255, 0, 0);
    geometry->setColorArray(new osg::Vec3ubArray(1, &red), osg::Array::BIND_OVERALL);
    const test::CapturedMessages messages;
    EXPECT_EQ(dynamic_cast<osg::Vec3Array&>(*reread(geometry)->getColorArray())[0], osg::Vec3(1, 0, 0));
    EXPECT_TRUE(messages.contains("Vec3ubArray"));
}

TEST(LegacyWriting, OptionsRoundRealsAndReplaceNaN)
{
    EXPECT_TRUE(has(print(*triangle({1.23456f, 0, 0}), "precision 3"), "1.23 0 0"));
    const test::CapturedMessages messages;
    EXPECT_TRUE(has(print(*triangle({7, NAN, 8}), "Compatible"), "7 0 8"));
    EXPECT_TRUE(messages.contains("NaN"));
}

TEST(LegacyWriting, ImagesAndShadersCanBeSavedBesideTheFile)
{
    const test::TemporaryFolder folder;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(osg::Vec4(1, 0, 1, 1), 0);
    const auto node = texturedNode(image.get());
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "void main() {}"));
    node->getStateSet()->setAttribute(program);

    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("OutputTextureFiles OutputShaderFiles");
    ASSERT_TRUE(osgDB::writeNodeFile(*node, folder.file("my scene.osg"), options.get()));
    EXPECT_EQ(folder.read("my scene.glsl"), "void main() {}");
    EXPECT_TRUE(has(folder.read("my scene.osg"), "file \"my scene.osgb\""));

    const osg::ref_ptr<osg::StateSet> state = osgDB::readRefNodeFile(folder.file("my scene.osg"))->getStateSet();
    const osg::Image* back = state->getTextureAttribute(0, osg::StateAttribute::TEXTURE)->asTexture()->getImage(0);
    ASSERT_TRUE(back);
    EXPECT_EQ(back->getColor(0), osg::Vec4(1, 0, 1, 1));
    const auto& shaded = dynamic_cast<osg::Program&>(*state->getAttribute(osg::StateAttribute::PROGRAM));
    EXPECT_EQ(shaded.getShader(0)->getShaderSource(), "void main() {}");
}

TEST(LegacyWriting, AProxysChildrenAreStoredOnlyOnRequest)
{
    const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->addChild(triangle(), "part.osg");
    EXPECT_FALSE(has(print(*proxy), "Geometry"));
    EXPECT_EQ(parseAs<osg::Group>(print(*proxy, "includeExternalReferences"))->getNumChildren(), 1u);
}

TEST(LegacyWriting, AFailedWriteKeepsTheOldFile)
{
    const test::TemporaryFolder folder;
    const std::string path = folder.write("scene.osg", "old");
    const auto broken = triangle();
    broken->addPrimitiveSet(new osg::DrawArrays(GL_POINTS, 0, 4));
    const WriteResult result = legacyFormat().writeNode(*broken, path);
    EXPECT_TRUE(has(result.message(), path + ": the index 3 is beyond the 3 vertices")) << result.message();
    EXPECT_EQ(folder.read("scene.osg"), "old");
}

TEST(LegacyWriting, AFullStreamIsAFailure)
{
    struct Full : std::streambuf
    {
    } full;
    std::ostream out(&full);
    EXPECT_FALSE(legacyFormat().writeNode(*triangle(), out).success());
}

TEST(LegacyWriting, CyclesAreRefusedOrCut)
{
    const osg::ref_ptr<osg::CompositeShape> shape = new osg::CompositeShape;
    shape->setShape(shape.get());
    EXPECT_TRUE(has(print(*shape), "cycle"));
    shape->setShape(nullptr);

    const osg::ref_ptr<osg::Node> node = new osg::Node;
    node->setUserData(node.get());
    const test::CapturedMessages messages;
    EXPECT_FALSE(reread(node)->getUserData());
    EXPECT_TRUE(messages.contains("contains its owner"));
    node->setUserData(nullptr);
}

} // namespace dotosgTest
