// The records that OpenSceneGraph lacks.
#include "HandMadeFile.h"
#include "IveFiles.h"

#include <osg/Camera>
#include <osg/Material>
#include <osg/MultiShaderMode>
#include <osg/StateSetSwitchNode>

#include <fstream>

namespace iveTest
{

namespace
{

osg::ShaderMode* tintMode()
{
    auto* tint = new osg::MultiShaderMode("tint", 3);
    tint->addInput("vec4", "color", "vec4(1.0)");
    tint->addOutput("vec4", "color");
    tint->setPosition(0.75f);
    tint->addGLMode(0x12345);
    tint->addCode(osg::Shader::FRAGMENT, osg::Shader::VARS, "uniform vec3 tint@;");
    tint->addCode(osg::Shader::UNDEFINED, osg::Shader::MAIN, "color.rgb *= tint@; // \"}\"");
    return tint;
}

/// The scene of newTypes.ive.
osg::ref_ptr<osg::Group> sceneOfNewTypes()
{
    const osg::ref_ptr<osg::ShaderMode> tint = tintMode();
    auto* tinted = new osg::ShaderAttribute(tint);
    tinted->addUniform(new osg::Uniform("tint3", osg::Vec3(1, 0, 0)));
    auto* injected = new osg::Shader(osg::Shader::VERTEX);
    injected->addCodeInjection(-1, "float f;");
    injected->addCodeInjection(0.5f, "f = 1.0;");
    auto* material = new osg::Material;
    material->setShaderComponent(new osg::ShaderComponent);
    material->getShaderComponent()->addShader(injected);

    auto* node = new osg::StateSetSwitchNode(8);
    node->setMaskShift(4);
    node->getOrCreateStateSet()->setAttribute(material);
    node->getStateSet()->setAttribute(tinted);
    node->getOrCreateSlotStateSet(1)->setAttribute(new osg::ShaderAttribute(tint));
    node->setSlotStateSet(6, node->getSlotStateSet(1));
    node->setSlotStateSet(7, node->getStateSet());
    node->addChild(geodeWith(triangle().get()).get());

    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    osg::StateSetSwitchNode::setCameraSlot(*camera, 6);
    camera->addChild(node);
    return camera;
}

osg::ShaderAttribute& shaderAttributeIn(osg::StateSet* state)
{
    return as<osg::ShaderAttribute>(as<osg::StateSet>(state).getAttributeList().rbegin()->second.first.get());
}

void expectTintMode(osg::ShaderComponent* component)
{
    auto& tint = as<osg::MultiShaderMode>(component);
    EXPECT_EQ(tint.getName(), "tint");
    EXPECT_EQ(tint.getIndex(), 3u);
    EXPECT_EQ(tint.getPosition(), 0.75f);
    EXPECT_EQ(tint.getInputs().at(0).defaultValue, "vec4(1.0)");
    EXPECT_EQ(tint.getOutputs().at(0).name, "color");
    EXPECT_EQ(tint.getGLModes(), std::vector<GLenum>({0x12345}));
    ASSERT_EQ(tint.getNumShaders(), 2u);
    EXPECT_TRUE(has(tint.getShader(0)->getCode(osg::Shader::VARS), "uniform vec3 tint@;"));
    EXPECT_EQ(tint.getShader(1)->getType(), osg::Shader::UNDEFINED);
    EXPECT_TRUE(has(tint.getShader(1)->getCode(osg::Shader::MAIN), "color.rgb *= tint@; // \"}\""));
}

void expectNewTypes(osg::Group& root)
{
    EXPECT_EQ(osg::StateSetSwitchNode::getCameraSlot(as<osg::Camera>(&root)), 6);
    auto& node = as<osg::StateSetSwitchNode>(root.getChild(0));
    EXPECT_EQ(node.getNumSlots(), 8u);
    EXPECT_EQ(node.getMaskShift(), 4u);
    EXPECT_EQ(node.getSlotStateSet(0), nullptr);
    EXPECT_EQ(node.getSlotStateSet(6), node.getSlotStateSet(1));
    EXPECT_EQ(node.getSlotStateSet(7), node.getStateSet());

    osg::ShaderAttribute& tinted = shaderAttributeIn(node.getStateSet());
    expectTintMode(tinted.getShaderComponent());
    EXPECT_TRUE(tinted.findUniform("tint3"));
    EXPECT_EQ(shaderAttributeIn(node.getSlotStateSet(1)).getShaderComponent(), tinted.getShaderComponent());
    const auto& injections = attributeOf<osg::Material>(node).getShaderComponent()->getShader(0)->getCodeInjectionMap();
    ASSERT_EQ(injections.size(), 2u);
    EXPECT_EQ(injections.rbegin()->first, 0.5f);
    EXPECT_TRUE(has(injections.rbegin()->second, "f = 1.0;"));
}

std::string frozenSample()
{
    std::ostringstream bytes;
    bytes << std::ifstream(OSG_TEST_SOURCES "/ive/newTypes.ive", std::ios::binary).rdbuf();
    return bytes.str();
}

/// Our tags are 0x200000NN, which no other field of these scenes looks like.
bool hasOwnTag(const std::string& bytes) { return has(bytes, std::string("\0\0\x20", 3)); }

} // namespace

TEST(IveNewTypes, ComeBackWithTheirSharingAndInSilence)
{
    const test::CapturedMessages messages;
    expectNewTypes(*roundTrip(sceneOfNewTypes()));
    EXPECT_EQ(messages.text(), "");
}

TEST(IveNewTypes, TheFrozenSampleIsStillReadAndWritten)
{
    expectNewTypes(*readAs(frozenSample()));
    EXPECT_TRUE(write(*sceneOfNewTypes()) == frozenSample());
}

TEST(IveNewTypes, EveryCutOfTheFrozenSampleIsRefused)
{
    const std::string whole = frozenSample();
    ASSERT_GT(whole.size(), 1000u);
    for (std::size_t size = 0; size < whole.size(); size += 7)
        EXPECT_TRUE(has(read(whole.substr(0, size)).message(), "ends early")) << size;
}

TEST(IveNewTypes, ASwitchNodeIsReadInBothByteOrdersAndChecked)
{
    const auto file = [](std::endian order, int shift) {
        return HandMadeFile(45, order).put(0, 0x20000001).group(0).put(shift, 2, false, false).bytes();
    };
    EXPECT_EQ(readAs<osg::StateSetSwitchNode>(file(std::endian::big, 5))->getMaskShift(), 5u);
    const test::CapturedMessages messages;
    EXPECT_TRUE(has(read(file(std::endian::little, 32)).message(), "cannot be shifted by 32"));
}

TEST(IveNewTypes, CompatibleWritesTheNearestStandardClassesAndSaysSo)
{
    const test::CapturedMessages messages;
    const std::string bytes = write(*sceneOfNewTypes(), "Compatible");
    EXPECT_TRUE(hasOwnTag(frozenSample()));
    EXPECT_FALSE(hasOwnTag(bytes));
    for (const char* words : {"StateSetSwitchNode is written as osg::Group for Compatible", "a camera's StateSet slot",
                              "Compatible leaves out an osg::ShaderAttribute", "an attribute's ShaderComponent"})
        EXPECT_EQ(messages.count(words), 1) << words << " in: " << messages.text();

    const auto root = readAs(bytes);
    auto& group = as<osg::Group>(root->getChild(0));
    EXPECT_STREQ(group.className(), "Group");
    EXPECT_EQ(group.getNumChildren(), 1u);
    EXPECT_EQ(group.getStateSet()->getAttributeList().size(), 1u);
}

TEST(IveNewTypes, ASceneWithoutThemNeedsNoOption)
{
    EXPECT_TRUE(write(*storableScene(4)) == write(*storableScene(4), "Compatible"));
}

} // namespace iveTest
