// The records of what OpenSceneGraph 3.6.5 lacks, and the option Compatible.
#include "NativeFiles.h"
#include "support/CapturedMessages.h"

#include <osg/Camera>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/MultiShaderMode>
#include <osg/StateSetSwitchNode>
#include <osgDB/ReadFile>
#include <osgUtil/DeferredRenderer>

#include <cmath>

namespace nativeTest
{

namespace
{

const osg::ShaderAttribute* tintIn(const osg::StateSet& state)
{
    for (const auto& [slot, entry] : state.getAttributeList())
        if (const auto* attribute = dynamic_cast<const osg::ShaderAttribute*>(entry.first.get())) return attribute;
    return nullptr;
}

void expectTint(const osg::ShaderAttribute& attribute)
{
    const auto& mode = dynamic_cast<const osg::MultiShaderMode&>(*attribute.getShaderComponent());
    EXPECT_EQ(mode.getName(), "tint");
    EXPECT_EQ(mode.getIndex(), 3u);
    EXPECT_EQ(mode.getPosition(), 0.25f);
    EXPECT_EQ(mode.getGLModes(), osg::ShaderComponent::GLModes{0x7001});
    EXPECT_EQ(mode.getInputs().at(0).defaultValue, "vec4(1.0, \t0.5, 0.0, 1.0)");
    EXPECT_EQ(mode.getOutputs().at(0).type + ' ' + mode.getOutputs().at(0).name, "vec4 color");
    ASSERT_EQ(mode.getNumShaders(), 1u);
    EXPECT_TRUE(mode.getShader(0)->getCode(osg::Shader::VARS).starts_with("uniform vec3 tint@; // \"}\" <&>"));
    EXPECT_TRUE(mode.getShader(0)->getCode(osg::Shader::MAIN).starts_with("{\n    color.rgb *= tint@;\n}"));
    ASSERT_EQ(attribute.getNumUniforms(), 1u);
    EXPECT_EQ(attribute.getUniform(0)->getName(), "tint3");
}

void expectInjections(const osg::StateAttribute& material)
{
    ASSERT_TRUE(material.getOwnShaderComponent());
    const osg::Shader& shader = *material.getOwnShaderComponent()->getShader(0);
    EXPECT_EQ(shader.getShaderSource(), "void lift()\n{}");
    EXPECT_EQ(shader.getCodeInjectionMap(), (osg::Shader::CodeInjectionMap{{-1, "void lift();\n"}, {0.5f, "lift();"}}));
}

void expectComposedScene(osg::Node& root)
{
    EXPECT_EQ(osg::StateSetSwitchNode::getCameraSlot(*root.asCamera()), 7);
    auto& node = dynamic_cast<osg::StateSetSwitchNode&>(*root.asGroup()->getChild(0));
    EXPECT_EQ(node.getNumSlots(), 8u);
    EXPECT_EQ(node.getMaskShift(), 4u);
    for (unsigned int slot = 0; slot < 8; ++slot)
        ASSERT_EQ(node.getSlotStateSet(slot) != nullptr, slot == 1 || slot == 7);
    EXPECT_EQ(node.getSlotStateSet(1), node.getSlotStateSet(7));

    const osg::ShaderAttribute* tint = tintIn(*node.getSlotStateSet(1));
    ASSERT_TRUE(tint);
    EXPECT_EQ(tint, tintIn(*node.getStateSet()));
    expectTint(*tint);
    expectInjections(*node.getStateSet()->getAttribute(osg::StateAttribute::MATERIAL));

    auto& deferred = dynamic_cast<osgUtil::DeferredRenderer&>(*node.getChild(0));
    EXPECT_EQ(deferred.getLightingStateSet()->getMode(GL_FOG), osg::StateAttribute::ON);
    EXPECT_EQ(deferred.getNumChildren(), 1u);
}

std::string switchWith(const std::string& extensions)
{
    return header + "osg::StateSetSwitchNode { UniqueID 1 " + extensions + " }";
}

} // namespace

class NativeExtensions : public testing::TestWithParam<std::string>
{};

INSTANTIATE_TEST_SUITE_P(Encodings, NativeExtensions, testing::Values(text, xml, binary, "Compressor=zlib SchemaData"),
                         [](const auto& info) { return std::to_string(info.index); });

TEST_P(NativeExtensions, TheNewTypesComeBackWithTheirSharing)
{
    const test::CapturedMessages messages;
    expectComposedScene(*roundTrip(composedScene(), GetParam()));
    EXPECT_EQ(messages.text(), "");
}

TEST_P(NativeExtensions, ShaderSourceKeepsItsLastLineAsItIs)
{
    for (const char* source : {"a", "a\n", "\n", "\n\n", "a\nb", "\nb", "a\r\nb\r\n", "a\n\nb\n\n"})
    {
        const osg::ref_ptr<osg::Shader> shader = new osg::Shader(osg::Shader::VERTEX, source);
        EXPECT_EQ(roundTrip(shader, GetParam())->getShaderSource(), source);
    }
}

TEST_P(NativeExtensions, CompatibleWritesAGroupAndNamesWhatIsLeftOut)
{
    const test::CapturedMessages messages;
    const auto root = roundTrip(composedScene(), GetParam() + " Compatible");
    const osg::Group& group = *root->getChild(0)->asGroup();
    EXPECT_STREQ(group.className(), "Group");
    EXPECT_EQ(group.getName(), "terrain");
    EXPECT_EQ(group.getStateSet()->getAttributeList().size(), 1u);
    EXPECT_TRUE(group.getChild(0)->asGroup()->getChild(0)->asGeometry());
    EXPECT_FALSE(has(write(*root, text), "osg::Extension"));
    for (const char* loss :
         {"'terrain' is written as osg::Group, without its slots", "osg::ShaderAttribute is left out",
          "without its StateSet slot", "without its ShaderComponent", "without its deferred lighting"})
        EXPECT_EQ(messages.count(loss), 1) << loss;
}

TEST(NativeExtensionRecords, TheFrozenSamplesStillRead)
{
    const test::CapturedMessages messages;
    for (const std::string extension : {"osgt", "osgb", "osgx"})
    {
        SCOPED_TRACE(extension);
        const osg::ref_ptr<osg::Node> root =
            osgDB::readRefNodeFile(OSG_TEST_SOURCES "/native/samples/composed." + extension);
        ASSERT_TRUE(root.valid());
        expectComposedScene(*root);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(NativeExtensionRecords, AStandardSceneHasNone)
{
    EXPECT_EQ(write(*sampleScene(1), binary), write(*sampleScene(1), "Compatible"));
    EXPECT_FALSE(has(write(*sampleScene(1), text), "osg::Extension"));
}

TEST(NativeExtensionRecords, AFileWithoutBlockSizesIsCompatibleAndSaysSo)
{
    const test::CapturedMessages messages;
    EXPECT_STREQ(roundTrip(composedScene(), "RobustBinaryFormat=false")->getChild(0)->className(), "Group");
    EXPECT_TRUE(messages.contains("without its slots, since the file has no block sizes"));
}

TEST(NativeExtensionRecords, ThoseOfALaterReleaseArePassedOver)
{
    const test::CapturedMessages messages;
    const auto node = readAs<osg::StateSetSwitchNode>(
        switchWith("osg::Extension Halo 1 { Width 2 } osg::Extension StateSetSwitchNode 2 { NumSlots 4 MaskShift 0 "
                   "Slots 0 { } Fade 1 }"));
    EXPECT_EQ(node->getNumSlots(), 4u);
    EXPECT_EQ(messages.count("unknown extension 'Halo'"), 1);
    EXPECT_EQ(messages.count("version 2"), 1);

    const std::string renamed = replaced(write(*composedScene(), binary), "CameraSlot", "CameraHalo");
    EXPECT_EQ(readAs<osg::Camera>(renamed)->getNumChildren(), 1u);
}

TEST(NativeExtensionRecords, ValuesBeyondTheirLimitsAreRefused)
{
    const std::string start = "osg::Extension StateSetSwitchNode 1 { NumSlots ";
    EXPECT_TRUE(has(read(switchWith(start + "4000000000 MaskShift 0 Slots 0 { } }")).message(), "beyond the limits"));
    EXPECT_TRUE(
        has(read(switchWith(start + "2 MaskShift 0 Slots 1 { Slot 2 { NULL } } }")).message(), "slot 2 is beyond"));
    EXPECT_TRUE(has(read(replaced(write(*composedScene(), text), "Position 0.25", "Position nan")).message(), "NaN"));
}

TEST(NativeLosses, CompatibleKeepsWhatItCanOfAClassWithNoWrapper)
{
    struct Turret : osg::MatrixTransform
    {
        const char* className() const override { return "Turret"; }
    };
    const osg::ref_ptr<osg::MatrixTransform> turret = new Turret;
    turret->setMatrix(osg::Matrix::translate(1, 2, 3));
    const test::CapturedMessages messages;
    EXPECT_EQ(roundTrip(turret, "Compatible")->getMatrix(), turret->getMatrix());
    EXPECT_EQ(messages.count("Turret is written as osg::MatrixTransform"), 1);
}

TEST(NativeLosses, WhatNoRecordCanHoldIsNamed)
{
    struct Spin : osg::NodeCallback
    {};
    const auto geometry = triangle();
    geometry->setUpdateCallback(new Spin);
    geometry->setDrawCallback(new osg::Drawable::DrawCallback);
    geometry->setUserData(new osg::Referenced);
    auto* image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    geometry->getOrCreateStateSet()->setUserData(image);

    const test::CapturedMessages messages;
    write(*geometry, binary);
    for (const char* loss : {"a subclass of osg::NodeCallback", "Geometry is written without its draw callback",
                             "Geometry is written without its user data", "Image is written without its pixels"})
        EXPECT_EQ(messages.count(loss), 1) << loss << '\n' << messages.text();
    EXPECT_EQ(messages.size(), 4u) << messages.text();
}

} // namespace nativeTest
