// Files made field by field in each version's layout, in both byte orders.
#include "HandMadeFile.h"
#include "IveFiles.h"

#include <osg/AutoTransform>
#include <osg/BlendEquation>
#include <osg/Camera>
#include <osg/ClipNode>
#include <osg/PagedLOD>
#include <osg/Program>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/ShapeDrawable>
#include <osg/Switch>
#include <osg/TexGen>
#include <osg/TexMat>

namespace iveTest
{

namespace
{

using u8 = HandMadeFile::u8;
using u16 = std::uint16_t;
const osg::Vec3 one(1, 1, 1), far(4, 5, 6);
const osg::Vec4 unturned(0, 0, 0, 1), red(1, 0, 0, 1), green(0, 1, 0, 1);

/// `make` adds one node, with its id. A second child shows that the reader has kept its place.
template<class T, class Make, class Check> void inEveryVersion(Make make, Check check)
{
    for (int version = 1; version <= 45 && !testing::Test::HasFailure(); ++version)
        for (std::endian order : {std::endian::little, std::endian::big})
        {
            SCOPED_TRACE("version " + std::to_string(version));
            HandMadeFile file(version, order);
            make(file.put(0).group(2));
            const auto root = readAs(file.child("last").bytes());
            EXPECT_EQ(root->getChild(1)->getName(), "last");
            EXPECT_EQ(root->getChild(1)->getNodeMask(), 0x1234u);
            EXPECT_EQ(root->getDataVariance(), osg::Object::DYNAMIC);
            check(as<T>(root->getChild(0)), version);
        }
}

/// A node whose StateSet goes on with the list of attributes.
HandMadeFile& stateStart(HandMadeFile& file)
{
    return file.id().nodeStart("").put(true).id().put(0x5).object().put(u8(3), 7, "RenderBin", 0);
}

void squareWithOldIndices(HandMadeFile& file)
{
    file.geometry().put(1).drawArrays(GL_TRIANGLES, 6);
    file.put(true, u8(7), 4, osg::Vec3(0, 0, 0), osg::Vec3(1, 0, 0), osg::Vec3(1, 1, 0), osg::Vec3(0, 1, 0));
    file.put(true, u8(2), 6, u16(0), u16(1), u16(2), u16(0), u16(2), u16(3));
    file.put(true, u8(1)).since(13, u8(7)).put(1, far, false); // one normal for all
    file.put(true, u8(2), u8(8), 2, red, green, false);        // a colour for each primitive
    file.put(false, false, false, false, 0, 0);
}

void texture(HandMadeFile& file)
{
    file.id().put(0x122, 0x120).object().put(GL_REPEAT, GL_CLAMP, GL_CLAMP, GL_NEAREST, GL_LINEAR, 2.0f, red, 1);
    file.since(8, GL_RGBA8).since(9, 0, true, false, false, false).since(14, GL_RGB, GL_FLOAT);
    file.since(43, true, GL_GEQUAL, GL_ALPHA).since(29, 0x7).put(u8(1), true, 0x7).object().put("dot.png").since(32, 1);
    file.put(1, 1, 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, 1, 0, 0, true, "rgba");
}

void dofTransform(HandMadeFile& file)
{
    file.id().put(0x22, 0x13).group(1, "kit").child("kept").put(0, osg::Matrixd());
    file.zeros(12 * sizeof(osg::Vec3)).since(11, u8(0)).put(0, false);
}

void lightPoints(HandMadeFile& file)
{
    file.id().put(0x100007).node().put(1.0f, 2.0f, 3.0f).since(24, true).put(1, 0x100006, true, far, red, 1.0f, 1.0f);
    file.put(true, 0x100005, far, 1.0f, 0.0f, true, 0x100001).object().put(1, 0.5, red, 0.0, 0.0, 0);
}

void volumeTile(HandMadeFile& file)
{
    file.id().put(0x300001).group(1, "kit").child("kept").put(0, 0x300002).object().put(osg::Matrixd());
    file.put(0, 0x300004, 0x300003).object().put(0, 0, 0x300011).object().put(2, 1, 0x300018, 2, 0x300014, 0x300012);
    // OpenSceneGraph writes a stray byte after this technique.
    file.object().put(0.5f, u8(0), "voxels.dds", true, 0x300009, u8(0));
}

} // namespace

TEST(IveVersions, IndexArraysAndColoursPerPrimitiveAreExpanded)
{
    inEveryVersion<osg::Geode>(squareWithOldIndices, [](osg::Geode& geode, int version) {
        auto& geometry = as<osg::Geometry>(geode.getChild(0));
        const std::vector<osg::Vec3> corners = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}};
        EXPECT_EQ(verticesOf(&geometry).asVector(), corners);
        EXPECT_EQ(as<osg::Vec4Array>(geometry.getColorArray()).asVector(),
                  std::vector({red, red, red, green, green, green}));
        EXPECT_EQ(geometry.getColorArray()->getBinding(), osg::Array::BIND_PER_VERTEX);
        EXPECT_EQ(as<osg::Vec3Array>(geometry.getNormalArray()).asVector(), std::vector({far}));
        EXPECT_EQ(geometry.getPrimitiveSet(0)->getNumInstances(), version >= 38 ? 2 : 0);
    });
}

TEST(IveVersions, Shapes)
{
    const auto make = [](HandMadeFile& file) {
        file.id().put(0x6).node().put(1).id().put(0x1002);
        (file.has(4) ? file.drawable() : file.object())
            .put(red, true)
            .id()
            .put(0x2002)
            .object()
            .put(far, one, unturned);
    };
    inEveryVersion<osg::Geode>(make, [](osg::Geode& geode, int) {
        EXPECT_EQ(as<osg::ShapeDrawable>(geode.getChild(0)).getColor(), red);
        EXPECT_EQ(geode.getBound().center(), far);
    });
}

TEST(IveVersions, LevelsOfDetail)
{
    const auto make = [](HandMadeFile& file) {
        file.id().put(0x11).group(1).id().put(0x21).node().since(6, "tiles").put(8.0f, 0).since(41, true);
        file.put(0, 1, far, 0, 1, 0.0f, 9.0f, 1, "a.ive").since(15, 1, 2.0f, 1, 3.0f);
        file.since(3, 5.0f).put(1, one).since(3, 1).put(1, 2.0f, 7.0f);
    };
    inEveryVersion<osg::LOD>(make, [](osg::LOD& lod, int version) {
        EXPECT_EQ(lod.getRadius(), version >= 3 ? 5 : -1);
        EXPECT_EQ(lod.getMaxRange(0), 7);
        auto& paged = as<osg::PagedLOD>(lod.getChild(0));
        EXPECT_EQ(paged.getFileName(0), "a.ive");
        EXPECT_EQ(paged.getDatabasePath(), version >= 6 ? "tiles/" : "");
        EXPECT_EQ(paged.getPriorityScale(0), version >= 15 ? 3 : 1);
        EXPECT_EQ(paged.getDisableExternalChildrenPaging(), version >= 41);
    });
}

TEST(IveVersions, SequencesClipNodesAndProxies)
{
    const auto make = [](HandMadeFile& file) {
        file.id().put(0x12).group(2).id().put(0x26).group(0).since(37, 1).put(0);
        file.id().put(0x27).node().put(1.0f, 1, far).since(45, 2).put(0, 0);
        file.since(22, 2.0f).put(2, 3.0f, 4.0f).since(22, 5.0f).put(1, 0, 1, 1.0f, -1, 1).since(22, 1, 1);
    };
    inEveryVersion<osg::Sequence>(make, [](osg::Sequence& sequence, int version) {
        EXPECT_EQ(sequence.getTime(1), 4);
        EXPECT_EQ(sequence.getClearOnStop(), version >= 22);
        EXPECT_EQ(as<osg::ClipNode>(sequence.getChild(0)).getReferenceFrame(), version >= 37 ? 1 : 0);
        EXPECT_EQ(as<osg::ProxyNode>(sequence.getChild(1)).getLoadingExternalReferenceMode(), version >= 45 ? 2 : 0);
    });
}

TEST(IveVersions, AutoTransforms)
{
    const auto make = [](HandMadeFile& file) {
        file.id().put(0x30).transform().put(far, one, 0.0f, 1, false).since(25, 0.5f, 9.0f, 0.25f).put(unturned, one);
    };
    inEveryVersion<osg::AutoTransform>(make, [](osg::AutoTransform& transform, int version) {
        EXPECT_EQ(transform.getPosition(), osg::Vec3d(far));
        EXPECT_EQ(transform.getMinimumScale(), version >= 25 ? 0.5 : 0);
    });
}

TEST(IveVersions, CameraBuffersAreRenumbered)
{
    const auto make = [](HandMadeFile& file) {
        file.id().put(0x28).transform().put(red, 0, false, false, 0, osg::Matrixd(), osg::Matrixd(), 0, 0, 3, 0, 0);
        file.put(1, file.has(36) ? 3 : 2, GL_RGBA, false, false, 0, 0, false);
    };
    inEveryVersion<osg::Camera>(make, [](osg::Camera& camera, int) {
        EXPECT_EQ(camera.getBufferAttachmentMap()[camera.COLOR_BUFFER]._internalFormat, GLenum(GL_RGBA));
    });
}

TEST(IveVersions, TexturesAndTheirCoordinates)
{
    const auto make = [](HandMadeFile& file) {
        texture(stateStart(file).put(0, 0, 1, 3));
        file.put(1).id().put(0x127).object().put(GL_EYE_LINEAR);
        for (int plane = 0; plane < 4 && file.has(5); ++plane) file.since(19, osg::Vec4d(green)).before(19, green);
        file.put(1).id().put(0x12C).object().put(red, red, red, green).since(17, true).put(1).since(10, 0).nodeEnd();
    };
    inEveryVersion<osg::Node>(make, [](osg::Node& node, int version) {
        auto& texture = attributeOf<osg::Texture2D>(node);
        EXPECT_EQ(std::string(texture.getImage()->data(), texture.getImage()->data() + 4), "rgba");
        EXPECT_EQ(texture.getResizeNonPowerOfTwoHint(), version < 9);
        EXPECT_EQ(texture.getSourceType(), version >= 14 ? GLenum(GL_FLOAT) : 0);
        EXPECT_EQ(texture.getShadowComparison(), version >= 43);
        EXPECT_EQ(attributeOf<osg::TexGen>(node).getPlane(osg::TexGen::Q)[1], version >= 5 ? 1 : 0);
        EXPECT_EQ(attributeOf<osg::TexMat>(node).getMatrix()(3, 1), 1);
        EXPECT_EQ(node.getStateSet()->getRenderBinMode(), osg::StateSet::USE_RENDERBIN_DETAILS);
    });
}

TEST(IveVersions, ProgramsUniformsAndBlending)
{
    const auto make = [](HandMadeFile& file) {
        stateStart(file).put(2).id().put(0x134).object().put(GL_MIN).since(40, GL_MAX).put(1);
        file.id().put(0x1124).object().since(30, 3, GL_POINTS, GL_POINTS).put(0, 1).id().put(0x1125).object("shader");
        file.before(12, "shader").put(GL_VERTEX_SHADER, "source", 1, 0, 0);
        if (!file.has(10)) return void(file.nodeEnd());
        file.put(1).id().put(0x1126).object("matrix").put(GL_FLOAT_MAT2).before(12, "matrix");
        file.since(16, 1, u8(5), 4).put(green, 1).nodeEnd();
    };
    inEveryVersion<osg::Node>(make, [](osg::Node& node, int version) {
        EXPECT_EQ(attributeOf<osg::BlendEquation>(node).getEquationAlpha(), version >= 40 ? GL_MAX : GL_MIN);
        EXPECT_EQ(attributeOf<osg::Program>(node).getShader(0)->getName(), "shader");
        if (version < 10) return;
        EXPECT_EQ(as<osg::Uniform>(node.getStateSet()->getUniform("matrix")).getFloatArray()->asVector(),
                  std::vector<float>({0, 1, 0, 1}));
    });
}

TEST(IveVersions, AnUnknownVersionIsRefusedByItsNumber)
{
    for (int version : {0, 46})
        EXPECT_TRUE(has(read(HandMadeFile(version).child("").bytes()).message(), "is " + std::to_string(version)));
}

TEST(IveNodeKits, TheirChildrenAreKeptInEveryVersion)
{
    const test::CapturedMessages messages;
    for (auto make : {dofTransform, volumeTile})
        inEveryVersion<osg::Group>(make, [](osg::Group& standIn, int) {
            EXPECT_EQ(standIn.getName(), "kit");
            ASSERT_EQ(standIn.getNumChildren(), 1u);
            EXPECT_EQ(standIn.getChild(0)->getName(), "kept");
        });
    inEveryVersion<osg::Node>(lightPoints, [](osg::Node& standIn, int) { EXPECT_EQ(standIn.getNodeMask(), 0x1234u); });
}

TEST(IveNodeKits, EachClassGivesOneWarning)
{
    HandMadeFile file;
    file.put(0).group(3);
    volumeTile(file);
    for (int i = 0; i < 2; ++i) file.id().put(0x30000A).group(0);
    const test::CapturedMessages messages;
    EXPECT_EQ(readAs(file.bytes())->getNumChildren(), 3u);
    EXPECT_EQ(messages.count("osgVolume::VolumeTile"), 1);
    EXPECT_EQ(messages.size(), 2u);
}

TEST(IveNodeKits, AChildlessMultiSwitchCannotClaimEndlessSets)
{
    HandMadeFile file;
    file.put(0, 0x100008).group(0).put(true, 1, 2000000000);
    EXPECT_TRUE(has(read(file.bytes()).message(), "switch sets"));
}

} // namespace iveTest
