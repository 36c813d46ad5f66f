#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osgDB/ConvertBase64>
#include <osgDB/ConvertUTF>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <gtest/gtest.h>

#include <random>

namespace file_name_test
{

using namespace osgDB;

TEST(FileNames, SplitAtEitherSeparator)
{
    EXPECT_EQ(getFilePath("a\\b/c.tar.GZ"), "a\\b");
    EXPECT_EQ(getStrippedName("a\\c.tar.GZ"), "c.tar");
    EXPECT_EQ(getLowerCaseFileExtension("c.tar.GZ"), "gz");
    EXPECT_EQ(getNameLessAllExtensions("a.b/c.tar.GZ"), "a.b/c");
    EXPECT_EQ(getFileExtension("a.b/c"), "");
    EXPECT_EQ(getFilePath("c"), "");
    EXPECT_EQ(concatPaths("a\\", "b"), "a/b");
    EXPECT_EQ(getPathRelative("/a/b", "/a/c/d.png"), "../c/d.png");
    EXPECT_EQ(getPathRelative("a/b", "a/"), "..");
    EXPECT_TRUE(isAbsolutePath("\\\\server\\share"));
}

TEST(FileNames, SplitAUrl)
{
    const std::string url = "http://example.invalid/maps/a.osgb";
    EXPECT_TRUE(containsServerAddress(url));
    EXPECT_EQ(getServerAddress(url), "example.invalid");
    EXPECT_EQ(getServerFileName(url), "maps/a.osgb");
}

TEST(FileNames, SortNumbersByValue)
{
    const test::TemporaryFolder folder;
    for (const char* name : {"f10.png", "f9.png", "f009b.png", "g.txt"}) folder.write(name, "");
    EXPECT_EQ(expandWildcardsInFilename(folder.file("f*.png")),
              (DirectoryContents{folder.file("f9.png"), folder.file("f009b.png"), folder.file("f10.png")}));
}

TEST(FindDataFile, TakesWindowsPathsAnyCaseAndBareNames)
{
    const test::TemporaryFolder folder;
    const std::string nested = getRealPath(folder.write("Images/Wood.png", "")),
                      top = getRealPath(folder.write("top.png", ""));
    const osg::ref_ptr<Options> options = new Options;
    options->setDatabasePath(folder.path());
    EXPECT_EQ(findDataFile("Images\\Wood.png", options.get()), nested);
    EXPECT_EQ(findDataFile("images/WOOD.PNG", options.get()), "");
    EXPECT_EQ(findDataFile("images/WOOD.PNG", options.get(), CASE_INSENSITIVE), nested);
    EXPECT_EQ(findDataFile("C:\\art\\top.png", options.get()), top);
}

TEST(CopyFile, MakesFoldersAndRefusesToCopyOntoItself)
{
    const test::TemporaryFolder folder;
    const std::string source = folder.write("a", "bytes");
    EXPECT_EQ(copyFile(source, folder.file("x/y/b")), COPY_FILE_OK);
    EXPECT_EQ(folder.read("x/y/b"), "bytes");
    EXPECT_EQ(copyFile(source, folder.file("x/../a")), COPY_FILE_SOURCE_EQUALS_DESTINATION);
    EXPECT_EQ(copyFile(folder.file("none"), source), COPY_FILE_SOURCE_MISSING);
}

TEST(Base64, MatchesKnownTextsAndRoundTripsAnyLength)
{
    std::string text;
    Base64encoder().encode("foob", 4, text);
    EXPECT_EQ(text, "Zm9vYg==\n");
    Base64encoder().encode("fooba", 5, text);
    EXPECT_EQ(text, "Zm9vYmE=\n");

    std::mt19937 random(1);
    for (std::string bytes; bytes.size() < 200; bytes += static_cast<char>(random()))
    {
        std::stringstream in(bytes), encoded, decoded;
        Base64encoder(7).encode(in, encoded);
        Base64decoder(5).decode(encoded, decoded);
        ASSERT_EQ(decoded.str(), bytes);
    }
}

TEST(Utf, RoundTripsAndReportsMalformedText)
{
    const std::string text = "a\xD0\xBC\xF0\x9F\x98\x80";
    EXPECT_EQ(convertUTF8toUTF16(text), (std::wstring{L'a', 0x43C, 0xD83D, 0xDE00}));
    EXPECT_EQ(convertUTF16toUTF8(convertUTF8toUTF16(text)), text);
    EXPECT_EQ(convertUTF16toUTF8(L"a\u043C\U0001F600"), text);

    const test::CapturedMessages messages;
    EXPECT_TRUE(convertUTF8toUTF16("a\xFF").empty());
    EXPECT_EQ(messages.count("malformed"), 1);
}

} // namespace file_name_test
