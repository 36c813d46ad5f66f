#include "NativeFiles.h"
#include "support/CapturedMessages.h"

#include <osg/Camera>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/PrimitiveSetIndirect>
#include <osg/Texture2D>
#include <osg/TransferFunction>
#include <osgDB/ObjectWrapper>

#include <cmath>

namespace nativeTest
{

class NativeRoundTrip : public testing::TestWithParam<std::string>
{};

INSTANTIATE_TEST_SUITE_P(Encodings, NativeRoundTrip,
                         testing::Values(text, xml, binary, "Compressor=zlib", "Compressor=null SchemaData",
                                         "RobustBinaryFormat=false"),
                         [](const auto& info) { return std::to_string(info.index); });

TEST_P(NativeRoundTrip, RandomScenesComeBackTheSameAndInSilence)
{
    const test::CapturedMessages messages;
    for (unsigned int seed = 1; seed <= 5; ++seed)
    {
        const auto scene = sampleScene(seed);
        EXPECT_EQ(write(*roundTrip(scene, GetParam()), text), write(*scene, text)) << "seed " << seed;
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_P(NativeRoundTrip, ANewObjectOfEveryClassComesBack)
{
    osgDB::ObjectWrapperManager& manager = *osgDB::Registry::instance()->getObjectWrapperManager();
    ASSERT_TRUE(manager.findWrapper("osg::Node"));
    int classes = 0;
    for (const auto& [name, wrapper] : manager.getWrapperMap())
    {
        const osg::ref_ptr<osg::Object> object = wrapper->createInstance();
        if (!object || object->getCompoundClassName() != name) continue;
        // Without block sizes there are no extensions.
        if (has(GetParam(), "Robust") && has(write(*object, text), "osg::Extension")) continue;
        // Reading sets the light, and so turns it on.
        if (auto* source = dynamic_cast<osg::LightSource*>(object.get())) source->setLocalStateSetModes();
        EXPECT_EQ(write(*roundTrip(object, GetParam()), binary), write(*object, binary)) << name;
        ++classes;
    }
    EXPECT_GT(classes, 150);
}

TEST_P(NativeRoundTrip, IndirectCommandsAndTheOtherRareClassesComeBack)
{
    const test::CapturedMessages messages;
    const auto back = roundTrip(computingScene(), GetParam());
    EXPECT_EQ(write(*back, text), write(*computingScene(), text));
    auto& elements = dynamic_cast<osg::DrawElementsIndirect&>(*back->getChild(0)->asGeometry()->getPrimitiveSet(2));
    EXPECT_EQ(elements.getIndirectCommandArray()->baseInstance(0), 7u);
    EXPECT_EQ(dynamic_cast<osg::TransferFunction1D&>(*back->getUserData()).getPixelValue(0), osg::Vec4(1, 0, 0, 1));
    EXPECT_EQ(messages.text(), "");
}

TEST_P(NativeRoundTrip, SharingSurvives)
{
    const auto root = roundTrip(sampleScene(1), GetParam());
    ASSERT_EQ(root->getNumChildren(), 5u);
    EXPECT_EQ(root->getChild(0)->asGroup()->getChild(0)->getNumParents(), 5u);
}

TEST_P(NativeRoundTrip, RealsKeepEveryBit)
{
    const osg::ref_ptr<osg::MatrixTransform> transform =
        new osg::MatrixTransform(osg::Matrix::translate(4510023.125, 0.1, 1e-310));
    transform->addChild(triangle({std::nextafter(1.0f, 2.0f), -0.0f, 1e-44f}));
    transform->addChild(triangle({NAN, INFINITY, -INFINITY}));

    const auto back = roundTrip(transform, GetParam());
    EXPECT_EQ(back->getMatrix(), transform->getMatrix());
    const osg::Vec3 small = verticesOf(back->getChild(0))[1], special = verticesOf(back->getChild(1))[1];
    EXPECT_EQ(small, verticesOf(transform->getChild(0))[1]);
    EXPECT_TRUE(std::signbit(small.y()));
    EXPECT_TRUE(std::isnan(special.x()));
    EXPECT_EQ(special.y(), INFINITY);
    EXPECT_EQ(special.z(), -INFINITY);
}

TEST_P(NativeRoundTrip, AnyNameStaysText)
{
    for (const char* name :
         {"a \"b\" \\", "} { }", "one\r\ntwo\n", "\t\xD0\xBC\xD0\xB8\xD1\x80 ", "<&nl;&amp;'>", "osg::Node"})
    {
        const osg::ref_ptr<osg::Node> node = new osg::Node;
        node->setName(name);
        EXPECT_EQ(roundTrip(node, GetParam())->getName(), name);
    }
}

TEST_P(NativeRoundTrip, ZeroIsKeptWhereANewObjectHasAnotherValue)
{
    const osg::ref_ptr<osg::Light> light = new osg::Light;
    light->setDiffuse(osg::Vec4());
    EXPECT_EQ(roundTrip(light, GetParam())->getDiffuse(), osg::Vec4());
}

TEST_P(NativeRoundTrip, FlagsKeepBitsThatHaveNoName)
{
    const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setInheritanceMask(0x40000005);
    camera->setImplicitBufferAttachmentRenderMask(3);
    const auto back = roundTrip(camera, GetParam());
    EXPECT_EQ(back->getInheritanceMask(), 0x40000005);
    EXPECT_EQ(back->getImplicitBufferAttachmentRenderMask(), 3);
}

TEST_P(NativeRoundTrip, ImagesKeepTheirMipmaps)
{
    unsigned char pixels[21];
    for (unsigned char i = 0; i < 21; ++i) pixels[i] = i * 12;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setImage(4, 4, 1, GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE, pixels, osg::Image::NO_DELETE);
    image->setMipmapLevels({16, 20});

    const auto back = roundTrip(osg::ref_ptr<osg::Texture2D>(new osg::Texture2D(image.get())), GetParam());
    ASSERT_TRUE(back->getImage());
    ASSERT_EQ(back->getImage()->getMipmapLevels(), image->getMipmapLevels());
    EXPECT_EQ(std::memcmp(back->getImage()->data(), pixels, sizeof(pixels)), 0);
}

TEST_P(NativeRoundTrip, ArraysAndNamesLongerThanTheReadBufferSurvive)
{
    const auto geometry = triangle();
    auto& vertices = static_cast<osg::Vec3Array&>(*geometry->getVertexArray());
    for (int i = 0; i < 12000; ++i) vertices.push_back(osg::Vec3(i, i / 7.0f, -i));
    geometry->setName(std::string(150000, 'n'));
    const auto back = roundTrip(geometry, GetParam());
    EXPECT_TRUE(verticesOf(back.get()).asVector() == vertices.asVector());
    EXPECT_TRUE(back->getName() == geometry->getName());
}

TEST(NativeVersions, OlderLayoutsAreWrittenAndReadBack)
{
    for (const std::string& encoding : {text, binary})
        for (int version : {69, 78, 92, 100, 111, 112, 131, 148, 155})
        {
            const std::string options = encoding + " TargetFileVersion=" + std::to_string(version);
            const std::string first = write(*sampleScene(2), options);
            const auto back = readAs<osg::Group>(first);
            EXPECT_EQ(back->getNumChildren(), 5u);
            EXPECT_EQ(write(*back, options), first) << options;
        }
}

TEST(NativeStreams, ScenesFollowOneAnother)
{
    for (const std::string& encoding : {text, binary})
    {
        std::istringstream in(write(*triangle({1, 1, 1}), encoding) + write(*triangle({2, 2, 2}), encoding));
        for (float value : {1.0f, 2.0f})
        {
            ReadResult result = plugin().readNode(in);
            ASSERT_TRUE(result.validNode()) << result.message();
            EXPECT_EQ(verticesOf(result.getNode())[1].x(), value);
        }
    }
}

TEST(NativeStreams, ThePrecisionOptionRoundsReals)
{
    EXPECT_TRUE(has(write(*triangle({1.23456f, 0, 0}), text + " precision 3"), "1.23 0 0"));
}

} // namespace nativeTest
