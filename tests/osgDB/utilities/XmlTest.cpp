#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osgDB/XmlParser>

namespace xmlTest
{
using osgDB::XmlNode;

osg::ref_ptr<XmlNode> parse(const std::string& text)
{
    std::istringstream in(text);
    return osgDB::readXmlStream(in);
}

std::string written(const XmlNode& node)
{
    std::ostringstream out;
    return node.write(out) ? out.str() : "refused";
}

TEST(Xml, EachKindOfNodeIsReadAndWrittenBack)
{
    const std::string text = "<?xml version=\"1.0\"?>\n<!DOCTYPE a>\n<!-- note -->\n<a x=\"&gt;/&quot;\">\n  <b />\n"
                             "  <c></c>\n  <d>1 &lt; 2&nl;</d>\n</a>\n";
    const auto root = parse(text);
    ASSERT_TRUE(root && root->children.size() == 4);
    const XmlNode& a = *root->children[3];
    EXPECT_EQ(a.type, XmlNode::GROUP);
    EXPECT_EQ(a.properties.at("x"), ">/\"");
    EXPECT_EQ(a.children.at(0)->type, XmlNode::ATOM);
    EXPECT_EQ(a.children.at(1)->type, XmlNode::NODE);
    EXPECT_EQ(a.children.at(2)->contents, "1 < 2\n");
    EXPECT_EQ(written(*root), text);
}

TEST(Xml, TakesAMarkLineEndsAndNumberedCharacters)
{
    const auto root = parse("\xEF\xBB\xBF<a k='>'/><b>x\r\n&#65;&#xE9;&other; & <![CDATA[<&lt;]]></b>");
    ASSERT_TRUE(root && root->children.size() == 2);
    EXPECT_EQ(root->children[0]->type, XmlNode::ATOM);
    EXPECT_EQ(root->children[1]->contents, "x\nA\xC3\xA9&other; & <&lt;");
}

TEST(Xml, AnApplicationAddsEntities)
{
    std::istringstream in("<a>&tab;</a>");
    XmlNode::Input input;
    input.addControlToCharacter("&tab;", '\t');
    input.attach(in);
    input.readAllDataIntoBuffer();
    EXPECT_TRUE(input.match("<a") && input.find("&") == 3 && input[1] == 'a' && input[99] == -1);
    const osg::ref_ptr<XmlNode> root = new XmlNode;
    ASSERT_TRUE(root->read(input));
    EXPECT_EQ(root->children.at(0)->contents, "\t");
    EXPECT_FALSE(input);
}

TEST(Xml, BadFilesAreNamedWithTheirCause)
{
    test::TemporaryFolder folder;
    std::string deep;
    for (int i = 0; i < 2000; ++i) deep.insert(0, "<a>").append("</a>");
    const std::pair<std::string, const char*> cases[] = {
        {"<a>\n<b>\n</a>", "line 3"}, {"", "empty"}, {std::string("<\0a\0", 4), "UTF-16"}, {deep, "nested"}};
    for (const auto& [text, cause] : cases)
    {
        const test::CapturedMessages messages;
        EXPECT_EQ(osgDB::readXmlFile(folder.write("bad.xml", text)), nullptr);
        EXPECT_TRUE(messages.text().find("bad.xml") < messages.text().find(cause)) << messages.text();
        EXPECT_NE(messages.text().find(cause), std::string::npos) << messages.text();
    }
}

TEST(Xml, ACommentCannotEndItself)
{
    const test::CapturedMessages quiet;
    const auto root = parse("<!-- a -->");
    root->children.at(0)->contents = "--><b/>";
    EXPECT_EQ(written(*root), "refused");
}
} // namespace xmlTest
