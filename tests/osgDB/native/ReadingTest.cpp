#include "NativeFiles.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osg/ProxyNode>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <filesystem>
#include <random>

namespace nativeTest
{

namespace
{

std::string geometryWith(const std::string& vertices)
{
    return header + "osg::Geometry {\nUniqueID 1\nVertexArray TRUE {\nosg::Vec3Array {\nUniqueID 2\nvector " +
           vertices + "\n}\n}\n}\n";
}

osg::ref_ptr<osg::Group> nested(int levels)
{
    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (osg::Group* last = root.get(); --levels > 0; last = last->getChild(0)->asGroup())
        last->addChild(new osg::Group);
    return root;
}

struct DecimalComma : std::numpunct<char>
{
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace

TEST(NativeText, FilesAsEditorsSaveThemReadLikeCleanOnes)
{
    const std::string clean = write(*sampleScene(3), text);
    const std::string crlf = replaced(clean, "\n", "\r\n");
    for (const std::string& variant :
         {crlf, "\xEF\xBB\xBF" + crlf, replaced(clean, "  ", "\t"), "\n\n" + replaced(clean, "{\n", "{\n\n")})
        EXPECT_EQ(write(*readAs<osg::Group>(variant), text), clean);
}

TEST(NativeXml, FilesAsEditorsSaveThemReadLikeCleanOnes)
{
    const std::string clean = write(*sampleScene(3), xml);
    const std::string crlf = replaced(clean, "\n", "\r\n");
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + crlf, replaced(clean, "  ", "\t"), "\n" + replaced(clean, ">\n", ">\n\n")})
        EXPECT_EQ(write(*readAs<osg::Group>(variant), xml), clean);
}

TEST(NativeText, TheLocaleChangesNothing)
{
    for (const std::string& encoding : {text, xml})
    {
        const std::string clean = write(*triangle({1234.5f, 0, 0}), encoding);
        const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
        const std::string again = write(*readAs<osg::Geometry>(clean), encoding);
        std::locale::global(previous);
        EXPECT_EQ(again, clean);
        EXPECT_TRUE(has(clean, "1234.5 "));
    }
}

TEST(NativeText, OtherSpellingsOfNumbersAreUnderstood)
{
    const auto geometry = readAs<osg::Geometry>(geometryWith("0x2 { +1.5 0x10 -1.#INF 1e999 1e-999 .5 }"));
    EXPECT_EQ(verticesOf(geometry.get())[0], osg::Vec3(1.5f, 16, -INFINITY));
    EXPECT_EQ(verticesOf(geometry.get())[1], osg::Vec3(INFINITY, 0, 0.5f));
}

TEST(NativeText, AWordAmongNumbersIsNamedWithItsLineAndProperty)
{
    const std::string message = read(geometryWith("1 { 1 2,5 3 }")).message();
    EXPECT_TRUE(has(message, "line 9: expected a number, but found '2,5'")) << message;
    EXPECT_TRUE(has(message, "osg::Vec3Array vector")) << message;
}

TEST(NativeText, ACountIsCheckedBeforeAnythingIsAllocated)
{
    EXPECT_TRUE(has(read(geometryWith("4000000000 { 1 2 3 }")).message(), "4000000000 items do not fit"));
}

TEST(NativeText, OldIndexArraysAreExpanded)
{
    const auto geometry = readAs<osg::Geometry>(
        replaced(header, "161", "80") +
        "osg::Geometry { UniqueID 1 PrimitiveSetList 1 { DrawArrays GL_TRIANGLES 0 3 } "
        "VertexData { Array TRUE ArrayID 1 Vec3fArray 2 { 0 0 0 5 6 7 } Indices TRUE ArrayID 2 UByteArray 3 { 1 0 1 } "
        "Binding BIND_PER_VERTEX Normalize 0 } }");
    ASSERT_EQ(verticesOf(geometry.get()).size(), 3u);
    EXPECT_EQ(verticesOf(geometry.get())[2], osg::Vec3(5, 6, 7));
}

TEST(NativeText, OldColoursPerPrimitiveAreGivenToTheirVertices)
{
    const auto geometry = readAs<osg::Geometry>(
        replaced(header, "161", "80") + "osg::Geometry { UniqueID 1 PrimitiveSetList 1 { DrawArrays GL_LINES 0 4 } "
                                        "VertexData { Array TRUE ArrayID 1 Vec2fArray 4 { 0 0 1 1 2 2 3 3 } Indices "
                                        "FALSE Binding BIND_PER_VERTEX Normalize 0 } "
                                        "ColorData { Array TRUE ArrayID 2 Vec3fArray 2 { 1 0 0 0 1 0 } Indices FALSE "
                                        "Binding BIND_PER_PRIMITIVE Normalize 0 } }");
    const osg::Vec3 red(1, 0, 0), green(0, 1, 0);
    EXPECT_TRUE(dynamic_cast<osg::Vec3Array&>(*geometry->getColorArray()).asVector() ==
                std::vector({red, red, green, green}));
}

TEST(NativeText, AnUnknownPropertyIsNamed)
{
    const test::CapturedMessages messages;
    EXPECT_EQ(readAs<osg::Node>(header + "osg::Node { UniqueID 1 Name \"a\" Colour \"}\" }")->getName(), "a");
    EXPECT_EQ(messages.count("'Colour'"), 1);
}

TEST(NativeUnknownClasses, InTextTheirChildrenAreKeptWithOneWarning)
{
    const test::CapturedMessages messages;
    const auto root = readAs<osg::Group>(
        header + "osg::Group { UniqueID 1 Children 2 { "
                 "kit::Effect { UniqueID 2 Name \"fx\" Children 1 { osg::Node { UniqueID 3 } } Width 2 } "
                 "kit::Effect { UniqueID 4 Label \"{\" } } }");
    ASSERT_EQ(root->getNumChildren(), 1u);
    EXPECT_EQ(root->getChild(0)->getName(), "fx");
    EXPECT_EQ(root->getChild(0)->asGroup()->getNumChildren(), 1u);
    EXPECT_EQ(messages.count("kit::Effect"), 1);
}

TEST(NativeUnknownClasses, InBinaryTheyArePassedOverAndSwitchValuesStayInPlace)
{
    const osg::ref_ptr<osg::Switch> root = new osg::Switch;
    root->addChild(new osg::Geode, false);
    root->addChild(triangle().get(), true);
    const test::CapturedMessages messages;
    const auto back = readAs<osg::Switch>(replaced(write(*root, binary), "osg::Geode", "kit::Geode"));
    ASSERT_EQ(back->getNumChildren(), 2u);
    EXPECT_TRUE(back->getChild(1)->asGeometry() && back->getValue(1));
    EXPECT_EQ(messages.count("kit::Geode"), 1);
    EXPECT_TRUE(read(replaced(write(*root, "RobustBinaryFormat=false"), "osg::Geode", "kit::Geode")).error());
}

TEST(NativeBinary, TheOtherByteOrderIsRead)
{
    std::string bytes;
    const auto add = [&](std::initializer_list<unsigned int> words, const std::string& raw) {
        for (unsigned int word : words)
            for (int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
        bytes += raw;
    };
    add({0x6C910EA1, 0x1AFB4545, 3, 161, 0, 1}, "0");
    add({20}, "osg::UIntValueObject");
    add({1, 0, 2}, std::string(1, '\0'));
    add({0x01020304}, "");
    EXPECT_TRUE(has(write(*readAs<osg::Object>(bytes), text), "Value 16909060"));
}

TEST(NativeDamage, EveryCutFileIsRefused)
{
    const test::CapturedMessages messages;
    for (const std::string& options :
         {text, xml, binary, std::string("Compressor=zlib"), std::string("TargetFileVersion=80")})
    {
        const std::string whole = write(*sampleScene(4), options);
        for (std::size_t size = 8; size + 3 < whole.size(); size += whole.size() / 61)
            EXPECT_TRUE(has(read(whole.substr(0, size)).message(), "ends early")) << options << " cut at " << size;
    }
}

TEST(NativeDamage, ACutGivesItsErrorAndNoWarning)
{
    const test::CapturedMessages messages;
    for (const auto& [whole, step] : {std::pair(write(*triangle(), text), 1), {write(*composedScene(), text), 7}})
        for (std::size_t size = header.size(); size < whole.rfind('}'); size += step)
            EXPECT_TRUE(read(whole.substr(0, size)).error()) << "cut at " << size;
    EXPECT_EQ(messages.text(), "");
}

TEST(NativeDamage, AChangedByteGivesASceneOrAnErrorWithItsPlace)
{
    const test::CapturedMessages messages;
    std::mt19937 dice(1);
    for (const std::string& options : {text, xml, binary})
    {
        const std::string whole = write(*sampleScene(5), options);
        for (int round = 0; round < 100; ++round)
        {
            std::string damaged = whole;
            damaged[8 + dice() % (whole.size() - 8)] = static_cast<char>(dice());
            ReadResult result = read(damaged);
            EXPECT_TRUE(result.validObject() || has(result.message(), "line ") || has(result.message(), "offset "))
                << result.message();
        }
    }
}

TEST(NativeDamage, CyclesAreRefused)
{
    for (const char* body : {"osg::Group { UniqueID 1 Children 1 { osg::Group { UniqueID 1 } } }",
                             "osg::Callback { UniqueID 1 NestedCallback TRUE { osg::Callback { UniqueID 1 } } }",
                             "osg::CompositeShape { UniqueID 1 Children 1 { osg::CompositeShape { UniqueID 1 } } }"})
        EXPECT_TRUE(has(read(header + body).message(), "cycle")) << body;
}

TEST(NativeDamage, ANodeWithinItselfIsRefusedInEveryEncoding)
{
    // addChild() would refuse.
    struct Link : osg::Group
    {
        using Group::_children;
    };
    const osg::ref_ptr<osg::Group> ring = new osg::Group;
    const osg::ref_ptr<Link> link = new Link;
    ring->addChild(link.get());
    link->_children.emplace_back(ring.get());
    for (const std::string& encoding : {text, xml, binary})
        EXPECT_TRUE(has(read(write(*ring, encoding)).message(), "cycle")) << encoding;
    link->_children.clear();
}

TEST(NativeDamage, NestingIsLimitedAboveAThousandLevels)
{
    EXPECT_EQ(roundTrip(nested(1200), binary)->getNumChildren(), 1u);
    std::string deep = header;
    for (int id = 1; id < 3000; ++id) deep += "osg::Group { UniqueID " + std::to_string(id) + " Children 1 { ";
    EXPECT_TRUE(has(read(deep).message(), "nested more than 2500"));
}

TEST(NativeDamage, NestingByWayOfSharedNodesIsLimitedToo)
{
    std::string chain = header + "osg::Group { UniqueID 9999 Children 2600 { osg::Group { UniqueID 0 } ";
    for (int id = 1; id < 2600; ++id)
        chain += "osg::Group { UniqueID " + std::to_string(id) + " Children 1 { osg::Group { UniqueID " +
                 std::to_string(id - 1) + " } } } ";
    EXPECT_TRUE(has(read(chain + "} }").message(), "nested more than 2500"));
}

TEST(NativeDamage, AnImageLargerThanItsDataIsRefused)
{
    const std::string damaged = replaced(write(*sampleScene(1), text), "Size 3 2 1", "Size 3000 2000 1");
    EXPECT_TRUE(has(read(damaged).message(), "does not fit its 18 bytes"));
}

TEST(NativeDamage, AnIndexBeyondTheVerticesIsReported)
{
    const auto geometry = triangle();
    geometry->getVertexArray()->resizeArray(2);
    const test::CapturedMessages messages;
    roundTrip(geometry, binary);
    EXPECT_EQ(messages.count("index beyond"), 1);
}

TEST(NativeFiles, TheExtensionChoosesTheEncodingInAnyCase)
{
    const test::TemporaryFolder folder;
    for (const auto& [name, start] :
         {std::pair("A.OSGT", "#Ascii Scene"), {"\xD0\xBC b.osgx", "<?xml"}, {"c.osgb", "\xA1\x0E"}})
    {
        ASSERT_TRUE(osgDB::writeNodeFile(*triangle(), folder.file(name)));
        EXPECT_TRUE(folder.read(name).starts_with(start));
        EXPECT_TRUE(osgDB::readRefNodeFile(folder.file(name)).valid());
    }
}

TEST(NativeFiles, AnErrorNamesTheFile)
{
    const test::TemporaryFolder folder;
    const std::string path = folder.write("cut.osgt", header + "osg::Node { UniqueID 1 Name \"unfini");
    EXPECT_TRUE(has(plugin().readNode(path).message(), path + ": line 4: the file ends early"));
}

TEST(NativeFiles, AFailedWriteKeepsTheOldFile)
{
    const test::TemporaryFolder folder;
    const std::string path = folder.write("scene.osgb", "old");
    EXPECT_TRUE(has(plugin().writeNode(*nested(2600), path).message(), "nested"));
    EXPECT_EQ(folder.read("scene.osgb"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(NativeFiles, AFullDiskIsReported)
{
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "This system has no device that is always full.";
    const test::TemporaryFolder folder;
    for (const char* name : {"a.osgt", "a.osgb", "a.osgx"})
    {
        std::filesystem::create_symlink("/dev/full", folder.file(name));
        EXPECT_TRUE(plugin().writeNode(*triangle(), folder.file(name)).error()) << name;
    }
}

TEST(NativeFiles, AMissingImageThatIsUsedTwiceGivesOneWarning)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setFileName("absent.png");
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (unsigned int i : {0, 1})
    {
        root->addChild(triangle().get());
        root->getChild(i)->getOrCreateStateSet()->setTextureAttribute(0, new osg::Texture2D(image.get()));
    }
    for (const std::string& encoding : {text, xml, binary})
    {
        const test::CapturedMessages messages;
        EXPECT_EQ(roundTrip(root, encoding)->getNumChildren(), 2u);
        EXPECT_EQ(messages.count("absent.png"), 1) << encoding;
    }
}

TEST(NativeFiles, AProxyLoadsItsNeighbourButNotItself)
{
    const test::TemporaryFolder folder;
    const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->setFileName(0, "part.osgb");
    proxy->setFileName(1, "self.osgt");
    ASSERT_TRUE(osgDB::writeNodeFile(*triangle(), folder.file("part.osgb")));
    ASSERT_TRUE(osgDB::writeNodeFile(*proxy, folder.file("self.osgt")));

    const test::CapturedMessages messages;
    const osg::ref_ptr<osg::Node> back = osgDB::readRefNodeFile(folder.file("self.osgt"));
    ASSERT_TRUE(back.valid());
    EXPECT_EQ(back->asGroup()->getNumChildren(), 1u);
    EXPECT_TRUE(messages.contains("the file refers to itself")) << messages.text();
}

TEST(NativeFiles, ImagesAreFoundBesideTheSceneOrInsideIt)
{
    const test::TemporaryFolder folder;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE);
    *image->data() = 77;
    image->setFileName("dot.osgb");
    ASSERT_TRUE(osgDB::writeImageFile(*image, folder.file("dot.osgb")));
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());

    const std::string external = write(*texture, "WriteImageHint=UseExternal");
    ReadResult beside = plugin().readObject(folder.write("texture.osgb", external));
    ASSERT_TRUE(beside.validObject());
    EXPECT_EQ(*dynamic_cast<osg::Texture2D&>(*beside.getObject()).getImage()->data(), 77);
    EXPECT_EQ(*roundTrip(texture, "WriteImageHint=IncludeFile")->getImage()->data(), 77);

    const test::CapturedMessages messages;
    EXPECT_EQ(readAs<osg::Texture2D>(external)->getImage(), nullptr);
    EXPECT_TRUE(messages.contains("dot.osgb"));
}

} // namespace nativeTest
