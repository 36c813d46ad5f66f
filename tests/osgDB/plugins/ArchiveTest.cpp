#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/ProxyNode>
#include <osg/Texture2D>
#include <osgDB/Archive>
#include <osgDB/ReadFile>

#include <random>

namespace archiveTest
{
using namespace std::string_literals;
using osgDB::Archive;

struct Archives : testing::Test
{
    ~Archives() override { registry.clearArchiveCache(); }

    static osg::ref_ptr<osg::Group> named(const std::string& name)
    {
        osg::ref_ptr<osg::Group> group = new osg::Group;
        group->setName(name);
        return group;
    }

    osg::ref_ptr<Archive> open(Archive::ArchiveStatus status) const
    {
        return osgDB::openArchive(folder.file("a.osga"), status, 64);
    }

    /// The name of the node at this path, or the cause of the failure. It is read afresh.
    std::string nameAt(const std::string& path) const
    {
        registry.clearArchiveCache();
        auto result = registry.readNode(folder.file(path), nullptr);
        return result.validNode() ? result.getNode()->getName() : result.statusMessage();
    }

    /// A zip file with one member, stored as it is.
    static std::string zipFile(const std::string& name, const std::string& bytes)
    {
        const auto word = [](std::size_t n) {
            return std::string{char(n), char(n >> 8), char(n >> 16), char(n >> 24)};
        };
        std::uint32_t crc = ~0u;
        for (const unsigned char byte : bytes)
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc ^ byte >> bit) & 1) * 0xEDB88320;
        const std::string common =
            "\x0A"s + std::string(9, '\0') + word(~crc) + word(bytes.size()) + word(bytes.size()) + word(name.size());
        const std::string member = "PK\3\4" + common + name + bytes;
        const std::string directory = "PK\1\2\0\0"s + common + std::string(14, '\0') + name;
        return member + directory + "PK\5\6\0\0\0\0\1\0\1\0"s + word(directory.size()) + word(member.size()) + "\0\0"s;
    }

    osgDB::Registry& registry = *osgDB::Registry::instance();
    test::TemporaryFolder folder;
};

TEST_F(Archives, OsgaHasTheLayoutOfOpenSceneGraph)
{
    const osg::ref_ptr<osg::Shader> shader = new osg::Shader(osg::Shader::VERTEX, "abc");
    ASSERT_TRUE(open(Archive::CREATE)->writeShader(*shader, "s.vert").success());
    const std::string entry = "\x5C\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\6\0\0\0s.vert"s;
    EXPECT_EQ(folder.read("a.osga"),
              "osga\1\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\0\0\0\0\x1A\0\0\0"s + entry + std::string(38, '\0') + "abc");
    EXPECT_EQ(osgDB::readRefShaderFile(folder.file("a.osga/s.vert"))->getType(), osg::Shader::VERTEX);
}

TEST_F(Archives, MembersAreAddedReplacedListedAndRead)
{
    const auto archive = open(Archive::CREATE);
    for (const char* name : {"top.osgb", "sub/a.osgt", "sub/b.ive", "sub/deep/c.osg", "d.osgx"})
        ASSERT_TRUE(archive->writeNode(*named(name), name).success()) << name;
    archive->close();
    EXPECT_TRUE(archive->writeNode(*named("late"), "late.osgb").error());
    ASSERT_TRUE(open(Archive::WRITE)->writeNode(*named("new"), "sub\\a.osgt").success());

    EXPECT_EQ(nameAt("a.osga"), "top.osgb");
    EXPECT_EQ(nameAt("a.osga/sub/a.osgt"), "new");
    EXPECT_EQ(nameAt("a.osga/./sub/deep/../b.ive"), "sub/b.ive");
    EXPECT_EQ(nameAt("a.osga/sub/deep/c.osg"), "sub/deep/c.osg");
    EXPECT_EQ(nameAt("a.osga/d.osgx"), "d.osgx");
    EXPECT_TRUE(registry.readNode(folder.file("a.osga/late.osgb"), nullptr).notFound());
    EXPECT_EQ(open(Archive::READ)->getDirectoryContents("sub"), (Archive::FileNameList{"a.osgt", "b.ive", "deep"}));
    EXPECT_EQ(open(Archive::READ)->getFileType("sub/deep"), osgDB::DIRECTORY);
}

TEST_F(Archives, AModelFindsItsTextureBesideIt)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    *image->data() = 77;
    image->setFileName("grey.png");
    image->setWriteHint(osg::Image::EXTERNAL_FILE);
    const auto model = named("model");
    model->getOrCreateStateSet()->setTextureAttribute(0, new osg::Texture2D(image));

    const auto archive = open(Archive::CREATE);
    ASSERT_TRUE(archive->writeImage(*image, "sub/grey.png").success());
    for (const std::string name : {"sub/m.osgt", "sub/m.osg", "sub/m.osgb"})
    {
        ASSERT_TRUE(
            archive->writeNode(*model, name, osg::ref_ptr(new osgDB::Options("WriteImageHint=UseExternal"))).success());
        const auto read = osgDB::readRefNodeFile(folder.file("a.osga/" + name));
        ASSERT_TRUE(read);
        const osg::Image* found =
            read->getStateSet()->getTextureAttribute(0, osg::StateAttribute::TEXTURE)->asTexture()->getImage(0);
        EXPECT_TRUE(found && found->valid() && *found->data() == 77) << name;
    }
}

TEST_F(Archives, AMemberThatRefersToItselfIsCaught)
{
    const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->setFileName(0, "self.osgt");
    ASSERT_TRUE(open(Archive::CREATE)->writeNode(*proxy, "self.osgt").success());
    const test::CapturedMessages messages;
    osgDB::readRefNodeFile(folder.file("a.osga"));
    EXPECT_TRUE(messages.contains("refers to itself")) << messages.text();
}

TEST_F(Archives, ZipIsReadWholeOrByMemberAndChecked)
{
    std::string zip = zipFile("sub/m.osg", "Group { name \"zipped\" }");
    folder.write("a.ZIP", zip);
    EXPECT_EQ(nameAt("a.ZIP"), "zipped");
    EXPECT_EQ(nameAt("a.ZIP/sub/m.osg"), "zipped");
    EXPECT_TRUE(registry.openArchive(folder.file("a.ZIP"), Archive::CREATE, 0, nullptr).error());
    EXPECT_EQ(folder.read("a.ZIP"), zip);

    folder.write("a.ZIP", zip.replace(zip.find("zipped"), 1, "t"));
    EXPECT_EQ(nameAt("a.ZIP"), folder.file("a.ZIP/sub/m.osg: the checksum is wrong"));
}

TEST_F(Archives, CutFilesAreRefusedAndChangedOnesGiveAModelOrACause)
{
    const auto archive = open(Archive::CREATE);
    for (const char* name : {"a.osg", "b.osg", "c.osg"}) ASSERT_TRUE(archive->writeNode(*named("x"), name).success());
    folder.write("a.zip", zipFile("m.osg", "Group { name \"x\" }"));

    const test::CapturedMessages quiet;
    std::mt19937 random(1);
    for (const std::string name : {"a.osga", "a.zip"})
    {
        const std::string whole = folder.read(name);
        // minizip can do without the last few bytes of its closing record.
        for (std::size_t size = 1; size + 8 < whole.size(); size += 5)
        {
            folder.write(name, whole.substr(0, size));
            EXPECT_NE(nameAt(name).find(name + ": "), std::string::npos) << name << " cut at " << size;

            folder.write(name, std::string(whole).replace(random() % whole.size(), 1, 1, char(random())));
            registry.clearArchiveCache();
            auto result = registry.readNode(folder.file(name), nullptr);
            EXPECT_TRUE(result.validNode() || !result.statusMessage().empty());
        }
    }
}
} // namespace archiveTest
