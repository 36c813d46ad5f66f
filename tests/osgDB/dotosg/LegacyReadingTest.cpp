#include "LegacyFiles.h"

#include <osg/Billboard>
#include <osg/Switch>
#include <osgDB/ReadFile>

#include <random>

namespace dotosgTest
{

namespace
{

std::string repeated(const std::string& text, int count)
{
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

} // namespace

TEST(LegacyReading, FilesAsPeopleSaveThemReadLikeCleanOnes)
{
    const auto scene = parseAs<osg::Group>(sampleText());
    scene->setName("two\nlines");
    const std::string clean = print(*scene);
    const test::TemporaryFolder folder;
    const test::CapturedMessages messages;
    for (const std::string& variant :
         {replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean, "\xEF\xBB\xBF\n\n" + clean,
          replaced(clean, "  ", "\t"), replaced(clean, "}\n", "}  \n\n"), replaced(clean, " {\n", "{"),
          clean.substr(0, clean.size() - 1)})
    {
        const auto back = osgDB::readRefNodeFile(folder.write("\xD0\xBC\xD0\xB8\xD1\x80/SCENE.OSG", variant));
        ASSERT_TRUE(back) << messages.text();
        EXPECT_TRUE(print(*back) == clean) << variant.substr(0, 40);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(LegacyReading, SeveralNodesAtTheTopGetAGroup)
{
    const auto root = osgDB::readRefNodeFile("StateSet { UniqueID s } Node { Use s } Geode {}.osgs");
    ASSERT_TRUE(root && root->asGroup());
    EXPECT_EQ(root->getName(), "import group");
    ASSERT_EQ(root->asGroup()->getNumChildren(), 2u);
    EXPECT_TRUE(root->asGroup()->getChild(0)->getStateSet());
}

TEST(LegacyReading, CountsAreOnlyHints)
{
    const auto geometry =
        parseAs<osg::Geometry>("Geometry { PrimitiveSets 99 { DrawElementsUInt POINTS 4000000000 { 1 } }"
                               " VertexArray Vec3Array 4000000000 { 1 2 3 4 5 6 }"
                               " TexCoordArray 0 FloatArray 1 { 1 2 3 } }");
    EXPECT_EQ(geometry->getPrimitiveSet(0)->getNumIndices(), 1u);
    EXPECT_EQ(verticesOf(geometry.get()).size(), 2u);
    EXPECT_EQ(geometry->getTexCoordArray(0)->getNumElements(), 3u);
}

TEST(LegacyReading, AnUnknownNodeGivesOneWarningAndKeepsItsChildren)
{
    const test::CapturedMessages messages;
    const auto root = parseAs<osg::Switch>(R"(Switch { ValueList { 0 0 1 }
        someKit::Lamp { glow 1 2 3 UpdateCallbacks { someKit::Blink { rate 2 } } }
        someKit::Lamp { UniqueID lamp name "held" Curve { 1 2 } StateSet { GL_FOG ON } Geode { name "kept" } }
        Use lamp })");
    EXPECT_EQ(messages.size(), 1u) << messages.text();
    EXPECT_TRUE(messages.contains("line 2: 'someKit::Lamp' is not known"));
    ASSERT_EQ(root->getNumChildren(), 3u);
    const osg::Group& standIn = *root->getChild(1)->asGroup();
    EXPECT_EQ(standIn.getName(), "held");
    EXPECT_TRUE(standIn.getStateSet());
    ASSERT_EQ(standIn.getNumChildren(), 1u);
    EXPECT_EQ(standIn.getChild(0)->getName(), "kept");
    EXPECT_EQ(root->getChild(2), &standIn);
}

TEST(LegacyReading, AnUnknownDrawableLeavesOnlyDrawablesInItsGeode)
{
    const test::CapturedMessages messages;
    const auto board =
        parseAs<osg::Billboard>("Billboard { someKit::Dust {} someKit::Rig { Geometry { name \"source\" } } }");
    ASSERT_EQ(board->getNumDrawables(), 2u);
    EXPECT_TRUE(board->getDrawable(0));
    EXPECT_EQ(board->getDrawable(1)->getName(), "source");
}

TEST(LegacyReading, WhatIsPassedOverIsNamedWithItsLine)
{
    const test::CapturedMessages messages;
    const auto node = parseAs<osg::Node>("Node {\n shine 1 2 3\n nodeMask 5\n Use nothing\n Material {}\n"
                                         "StateSet { someKit::Glow { UniqueID g } Use g } }");
    EXPECT_EQ(node->getNodeMask(), 5u);
    for (const char* words :
         {"line 2: 'shine'", "line 4: the use of 'nothing'", "line 5: 'Material'", "line 6: 'someKit::Glow'"})
        EXPECT_TRUE(messages.contains(words)) << words;
    EXPECT_EQ(messages.size(), 4u) << messages.text();
}

TEST(LegacyReading, AMissingImageIsReportedOnceAndLeavesItsTextureEmpty)
{
    const test::CapturedMessages messages;
    const auto state =
        parseAs<osg::StateSet>("StateSet { Texture2D { file \"absent.png\" }"
                               " textureUnit 1 { Texture2DArray { file absent.png file absent.png } } }");
    EXPECT_EQ(messages.count("absent.png"), 1);
    EXPECT_EQ(state->getTextureAttribute(1, osg::StateAttribute::TEXTURE)->asTexture()->getNumImages(), 2u);
}

TEST(LegacyReading, AProxyLoadsFilesBesideItAndNotItself)
{
    const test::TemporaryFolder folder;
    folder.write("a part.osg", "Geode { name \"part\" }");
    const test::CapturedMessages messages;
    const auto proxy =
        osgDB::readRefNodeFile(folder.write("self.osg", "ProxyNode { FileNameList { self.osg 'a part.osg' } }"));
    ASSERT_TRUE(proxy);
    ASSERT_EQ(proxy->asGroup()->getNumChildren(), 2u);
    EXPECT_EQ(proxy->asGroup()->getChild(1)->getName(), "part");
    EXPECT_TRUE(messages.contains("self.osg\": the file refers to itself")) << messages.text();
}

TEST(LegacyDamage, AnErrorNamesTheFileTheLineAndTheCause)
{
    const test::TemporaryFolder folder;
    const std::string path = folder.write("bad.osg", "Geometry { name \"hull\"\n PrimitiveSets 1 {\n"
                                                     " DrawElementsUShort TRIANGLES 3 { 0 1, 2 } } }");
    EXPECT_EQ(legacyFormat().readNode(path).message(),
              path + ": line 3: expected a 16-bit integer, but found '1,' (in osg::Geometry 'hull')");
}

TEST(LegacyDamage, EachKindOfFaultHasItsMessage)
{
    const test::CapturedMessages messages;
    const std::pair<std::string, const char*> faults[] = {
        {"", "no object"},
        {"\xFF\xFEG", "UTF-16"},
        {"#Ascii Scene osg::Group { }", ".osgt"},
        {"Group { Geode { }", "ends early"},
        {"Group { name \"cut }", "ends early"},
        {"Node {} unknown { 1", "ends early"},
        {"Sphere { Radius 1,5 }", "'1,5'"},
        {"Group { UniqueID loop Group { Use loop } }", "cycle"},
        {"Node { UniqueID loop UserData { Use loop } }", "cycle"},
        {"CompositeShape { UniqueID loop Use loop }", "cycle"},
        {"Node { CullCallbacks { NodeCallback { UniqueID loop } Use loop } }", "cycle"},
        {"Geometry { VertexArray Vec3Array 1 { 1 2 } }", "expected a number, but found '}'"},
        {"Geometry { VertexArray Vec9Array 1 { 1 } }", "no array type"},
        {"Geometry { Primitives 1 { DrawElementsUByte POINTS 1 { 256 } } }", "8-bit"},
        {"Geometry { Primitives 1 { DrawArrays POINTS 0 2 } VertexArray 1 { 0 0 0 } }", "index 1 is beyond"},
        {"Geometry { Primitives 1 { DrawArrays POINTS 0 -1 } VertexArray 1 { 0 0 0 } }", "negative"},
        {"Geometry { VertexArray 1 { 0 0 0 } VertexIndices IntArray 1 { 1 } }", "beyond the 1 elements"},
        {"Geometry { TexCoordArray 4000000000 FloatArray 0 { } }", "no texture unit"},
        {"StateSet { textureUnit 4000000000 { TexEnv {} } }", "no texture unit"},
        {"HeightField { NumColumnsAndRows 60000 60000 Heights { 1 } }", "do not fill"},
        {"Uniform { type vec4 1000000000 FloatArray 1 { 1 } }", "do not fit"},
        {"Projection { Matrix { 1 2 3 } }", "expected a number"}};
    for (const auto& [text, cause] : faults)
        EXPECT_TRUE(has(errorIn(text), cause)) << text << " gives " << errorIn(text);
}

TEST(LegacyDamage, DepthIsLimitedHoweverItArises)
{
    const auto nested = [](int depth) { return repeated("Group {", depth) + repeated("}", depth); };
    EXPECT_EQ(errorIn(print(*parseAs<osg::Group>(nested(1000)))), "");
    EXPECT_TRUE(has(errorIn(nested(100000)), "more than 2500 deep"));
    EXPECT_TRUE(
        has(errorIn("Node { UniqueID a }" + repeated("Group { Use a UniqueID a }", 3000)), "more than 2500 deep"));
    EXPECT_TRUE(
        has(errorIn("Node { UpdateCallbacks {" + repeated("NodeCallback {}", 2600) + "}}"), "more than 2500 deep"));

    const std::string doubling = "Box { UniqueID a }" + repeated("CompositeShape { Use a Use a UniqueID a }", 60);
    EXPECT_TRUE(has(errorIn(doubling + "ShapeDrawable { Use a }"), "parts"));
}

TEST(LegacyDamage, CutsAreRefusedAndChangedBytesDoNoHarm)
{
    const test::CapturedMessages messages;
    const std::string whole = sampleText();
    std::mt19937 dice(1);
    for (int i = 0; i < 40; ++i)
    {
        const std::size_t cut = 7 + dice() % (whole.size() - 7);
        EXPECT_TRUE(has(errorIn(whole.substr(0, cut)), "the file ends early")) << "cut at " << cut;
        std::string changed = whole;
        changed[dice() % changed.size()] = static_cast<char>(dice());
        ReadResult result = parse(changed);
        EXPECT_TRUE(result.validObject() || !result.message().empty());
    }
}

} // namespace dotosgTest
