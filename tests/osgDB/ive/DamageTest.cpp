#include "HandMadeFile.h"
#include "IveFiles.h"

#include <random>

namespace iveTest
{

namespace
{

using Byte = HandMadeFile::u8;

osg::ref_ptr<osg::Group> chainOfGroups(int levels)
{
    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (osg::Group* last = root.get(); --levels > 0; last = last->getChild(0)->asGroup())
        last->addChild(new osg::Group);
    return root;
}

testing::AssertionResult isRefused(const std::string& bytes, const char* cause)
{
    const ReadResult result = read(bytes);
    if (result.error() && has(result.message(), "offset ") && has(result.message(), cause))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << result.message();
}

/// A textured node, up to its image's mode, and after its image.
HandMadeFile upToImage()
{
    HandMadeFile file;
    file.id().nodeStart("").put(true).id().put(0x5).object().put(Byte(0), 0, "", 0, 0, 0, 1, 1);
    file.id().put(0x122, 0x120).object().put(GL_CLAMP, GL_CLAMP, GL_CLAMP, GL_LINEAR, GL_LINEAR, 1.0f, osg::Vec4());
    return file.zeros(4 + 4 + 8 + 8 + 1).put(GL_LEQUAL, GL_ALPHA, 0x7);
}

std::string afterImage(HandMadeFile& file) { return file.put(1, 0).nodeEnd().bytes(); }

std::string withStatedSize(std::string compressed, std::uint32_t size)
{
    return compressed.replace(12, sizeof(size), reinterpret_cast<const char*>(&size), sizeof(size));
}

} // namespace

TEST(IveDamage, EveryCutFileIsRefusedWithNoWarning)
{
    const test::CapturedMessages messages;
    for (const char* options : {"", "compressed"})
    {
        const std::string small = write(*triangle(), options), large = write(*storableScene(2), options);
        for (std::size_t size = 0; size < small.size(); ++size)
            EXPECT_TRUE(isRefused(small.substr(0, size), "ends early")) << options << " cut at " << size;
        for (std::size_t size = 0; size < large.size(); size += 41)
            EXPECT_TRUE(isRefused(large.substr(0, size), "ends early")) << options << " cut at " << size;
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(IveDamage, AChangedByteGivesASceneOrAnErrorWithItsOffset)
{
    const test::CapturedMessages messages;
    std::mt19937 dice(1);
    const std::string whole = write(*storableScene(3));
    for (int round = 0; round < 150; ++round)
    {
        std::string damaged = whole;
        damaged[dice() % whole.size()] = static_cast<char>(dice());
        ReadResult result = read(damaged);
        if (result.validNode()) result.getNode()->getBound();
        EXPECT_TRUE(result.validNode() || has(result.message(), "offset ")) << result.message();
    }
}

TEST(IveDamage, AnotherKindOfFileIsRefused) { EXPECT_TRUE(isRefused("#Ascii Scene", "does not start as an .ive")); }

TEST(IveDamage, AnUnknownTagIsNamedWithItsOffsetAndRecord)
{
    EXPECT_EQ(read(HandMadeFile().put(0).group(1).put(1, 0x4F).bytes()).message(),
              "offset 60: the tag 0x4f is unknown or out of place (in osg::Group)");
}

TEST(IveDamage, CountsAreCheckedBeforeAnythingIsAllocated)
{
    constexpr int huge = 2000000000;
    EXPECT_TRUE(isRefused(HandMadeFile().put(0).group(huge).bytes(), "2000000000 does not fit"));
    EXPECT_TRUE(isRefused(HandMadeFile().put(0, 0x2, 0x1, huge).bytes(), "2000000000 does not fit"));
    EXPECT_TRUE(isRefused(HandMadeFile().geometry().put(0, true, Byte(7), huge).bytes(), "2000000000 does not fit"));
    EXPECT_TRUE(isRefused(HandMadeFile().put(0).group(-1).bytes(), "does not fit"));
}

TEST(IveDamage, CodesThatMeanNothingAreRefused)
{
    EXPECT_TRUE(isRefused(HandMadeFile().geometry().put(0, true, Byte(19)).bytes(), "no array type 19"));
    EXPECT_TRUE(isRefused(HandMadeFile().geometry().put(0, false, false, true, Byte(5)).bytes(), "no binding 5"));
    EXPECT_TRUE(isRefused(upToImage().put(Byte(4)).bytes(), "no image mode 4"));
}

TEST(IveDamage, IndicesAreCheckedAgainstTheVertices)
{
    const auto withOneVertex = [](HandMadeFile& file) {
        return file.put(true, Byte(7), 1, osg::Vec3()).zeros(9 + 8).bytes();
    };
    EXPECT_TRUE(
        isRefused(withOneVertex(HandMadeFile().geometry().put(1).drawArrays(GL_LINES, 2)), "index 1 is beyond"));
    HandMadeFile indexed;
    indexed.geometry().put(1, 0x10004, 0x10000).object().put(0, GL_POINTS, 1, 4000000000u);
    EXPECT_TRUE(isRefused(withOneVertex(indexed), "index 4000000000 is beyond the 1 vertices"));
}

TEST(IveDamage, AnImageLargerThanItsDataIsRefused)
{
    HandMadeFile file = upToImage();
    file.put(Byte(1), true, 0x7).object().put("", 0, 65536, 65536, 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, 1, 0, 0);
    EXPECT_TRUE(isRefused(afterImage(file.put(true, "rgba")), "does not fit its 4 bytes"));
}

TEST(IveDamage, CyclesAreRefused)
{
    EXPECT_TRUE(isRefused(HandMadeFile().put(0).group(1).put(1).group(1).put(0).bytes(), "cycle"));
    EXPECT_TRUE(isRefused(HandMadeFile().put(0, 0x2, 0x1, "", Byte(0), true, 0x2, 0).bytes(), "cycle"));
}

TEST(IveDamage, NestingIsLimitedAboveAThousandLevels)
{
    EXPECT_EQ(roundTrip(chainOfGroups(1200))->getNumChildren(), 1u);
    HandMadeFile deep;
    for (int level = 0; level < 3000; ++level) deep.id().group(1);
    EXPECT_TRUE(isRefused(deep.bytes(), "nested more than 2500"));
}

TEST(IveDamage, SharingCannotBuildADeeperGraph)
{
    HandMadeFile file;
    file.put(0).group(3000).put(1).group(0);
    for (int id = 2; id <= 3000; ++id) file.put(id).group(1).put(id - 1);
    EXPECT_TRUE(isRefused(file.bytes(), "nested more than 2500"));
}

TEST(IveDamage, FilesWithinFilesCountTowardsTheNesting)
{
    // Each is an image whose user data is a node, with a texture that embeds the next.
    std::string inner = write(*smallImage());
    for (int level = 0; level < 130; ++level)
    {
        const std::string node = afterImage(upToImage().put(Byte(2), "inner.ive", inner)).substr(12);
        inner = HandMadeFile().put(true, 0x7, 0x1, "", Byte(0), true, 0x2).bytes() + node + std::string(45, '\0');
    }
    const test::CapturedMessages messages;
    EXPECT_TRUE(read(inner).validImage());
    EXPECT_TRUE(messages.contains("nested more than 2500")) << messages.text();
}

TEST(IveDamage, TheUnpackedSizeIsLimited)
{
    const osg::ref_ptr<osg::Node> node = new osg::Node;
    const std::string small = write(*node, "compressed");
    EXPECT_TRUE(read(withStatedSize(small, 0)).validNode());
    EXPECT_TRUE(isRefused(withStatedSize(small, 3000000000u), "limit of 2 GiB"));

    node->setName(std::string(17 << 20, 'a'));
    EXPECT_TRUE(isRefused(withStatedSize(write(*node, "compressed"), 100), "the 100 bytes that are stated"));
}

TEST(IveDamage, AWrongChecksumIsRefused)
{
    std::string damaged = write(*triangle(), "compressed");
    damaged[damaged.size() - 6] ^= 1;
    EXPECT_TRUE(isRefused(damaged, "the compressed body is damaged"));
}

} // namespace iveTest
