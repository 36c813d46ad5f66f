#include <osgDB/XmlParser>

#include "osg/util/Text.h"
#include "osgDB/files/StagedFile.h"

#include <osg/Notify>
#include <osgDB/ConvertUTF>
#include <osgDB/FileUtils>

#ifdef OSG_HAVE_PUGIXML
#include <pugixml.hpp>
#endif

namespace osgDB
{

namespace
{

/// Appends what the entity at the start of the text stands for, and returns its length, or 0 if it is unknown.
std::size_t appendEntity(std::string_view text, const XmlNode::ControlMap& controls, std::string& result)
{
    const std::string entity(text.substr(0, text.substr(0, 64).find(';') + 1));
    if (const auto known = controls._controlToCharacterMap.find(entity); known != controls._controlToCharacterMap.end())
    {
        result += static_cast<char>(known->second);
        return entity.size();
    }
    if (!entity.starts_with("&#")) return 0;
    // The leading zero turns "x41" into a hexadecimal number, and leaves a decimal one as it is.
    const unsigned code = osg::text::toNumber<unsigned>('0' + entity.substr(2, entity.size() - 3)).value_or(0);
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return 0;
    result += convertUTF16toUTF8(std::wstring(1, static_cast<wchar_t>(code)));
    return entity.size();
}

#ifdef OSG_HAVE_PUGIXML
/// Copies pugixml's tree into XmlNodes. Entities are replaced here, since an application may add its own.
class XmlCopier
{
public:
    XmlCopier(std::string_view text, const XmlNode::ControlMap& controls) : _text(text), _controls(controls) {}

    /// False if the elements are nested so deeply that walking them could overflow the stack.
    bool copyChildren(const pugi::xml_node& from, XmlNode& to, int depth = 0) const
    {
        if (depth > 1000) return false;
        for (const pugi::xml_node& child : from)
        {
            if (child.type() == pugi::node_pcdata)
            {
                to.contents += unescaped(child.value());
                continue;
            }
            if (child.type() == pugi::node_cdata) to.contents += child.value();
            XmlNode& copy = *to.children.emplace_back(new XmlNode);
            if (child.type() != pugi::node_element)
            {
                copy.type = child.type() == pugi::node_comment ? XmlNode::COMMENT : XmlNode::INFORMATION;
                copy.contents = textOf(child);
                continue;
            }
            if (to.type == XmlNode::NODE) to.type = XmlNode::GROUP;
            copyTag(child, copy);
            if (!copyChildren(child, copy, depth + 1)) return false;
        }
        return true;
    }

private:
    void copyTag(const pugi::xml_node& element, XmlNode& to) const
    {
        to.type = closesItself(element) ? XmlNode::ATOM : XmlNode::NODE;
        to.name = element.name();
        for (const pugi::xml_attribute& attribute : element.attributes())
            to.properties[attribute.name()] = unescaped(attribute.value());
    }

    /// pugixml's tree does not tell <a/> from <a></a>.
    bool closesItself(const pugi::xml_node& element) const
    {
        std::size_t at = _text.find_first_of("\"'>", element.offset_debug());
        while (at != _text.npos && _text[at] != '>')
            at = _text.find_first_of("\"'>", _text.find(_text[at], at + 1) + 1);
        return at != _text.npos && _text[at - 1] == '/';
    }

    static std::string textOf(const pugi::xml_node& node)
    {
        std::string text = node.type() == pugi::node_doctype ? "!DOCTYPE" : node.name();
        if (!text.empty() && *node.value()) text += ' ';
        for (const pugi::xml_attribute& attribute : node.attributes())
            text += ' ' + std::string(attribute.name()) + "=\"" + attribute.value() + '"';
        return text + node.value();
    }

    std::string unescaped(std::string_view text) const
    {
        std::string result;
        while (!text.empty())
        {
            const std::size_t length = text[0] == '&' ? appendEntity(text, _controls, result) : 0;
            if (length == 0) result += text[0];
            text.remove_prefix(std::max<std::size_t>(length, 1));
        }
        return result;
    }

    std::string_view _text;
    const XmlNode::ControlMap& _controls;
};

/// The cause of a failure, or nothing.
std::string parseXml(const std::string& text, XmlNode::Input& input, XmlNode& root)
{
    constexpr unsigned keepEverything = pugi::parse_cdata | pugi::parse_comments | pugi::parse_pi |
                                        pugi::parse_declaration | pugi::parse_doctype | pugi::parse_ws_pcdata |
                                        pugi::parse_eol | pugi::parse_fragment;
    pugi::xml_document document;
    const auto result = document.load_buffer(text.data(), text.size(), keepEverything, pugi::encoding_utf8);
    if (!result)
    {
        const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, result.offset), '\n');
        return "line " + std::to_string(line) + ": " + result.description();
    }
    if (osg::text::equalIgnoringCase(document.first_child().attribute("encoding").value(), "utf-8"))
        input.setEncoding(XmlNode::Input::ENCODING_UTF8);
    return XmlCopier(text, input).copyChildren(document, root) ? "" : "its elements are nested more than 1000 deep";
}
#else
std::string parseXml(const std::string&, XmlNode::Input&, XmlNode&) { return "osgDB was built without pugixml"; }
#endif

XmlNode* readXmlDocument(XmlNode::Input& input)
{
    input.readAllDataIntoBuffer();
    osg::ref_ptr<XmlNode> root = new XmlNode;
    return root->read(input) ? root.release() : nullptr;
}

} // namespace

XmlNode::XmlNode() = default;

bool XmlNode::read(Input& input)
{
    if (type == UNASSIGNED) type = ROOT;
    const std::string text = input.substr(0);
    input += text.size();
    const std::string cause = text.empty()                   ? "it is empty"
                              : text.find('\0') != text.npos ? "it has zero bytes; if it is UTF-16, save it as UTF-8"
                                                             : parseXml(text, input, *this);
    if (!cause.empty()) OSG_WARN << "Cannot read " << input._source << ": " << cause << std::endl;
    return cause.empty();
}

bool XmlNode::readAndReplaceControl(std::string& text, Input& input) const
{
    const std::size_t length = appendEntity(input.substr(0, 64), input, text);
    input += length;
    return length > 0;
}

XmlNode* readXmlFile(const std::string& fileName) { return readXmlFile(fileName, Registry::instance()->getOptions()); }

XmlNode* readXmlFile(const std::string& fileName, const Options* options)
{
    const std::string path = findDataFile(fileName, options);
    if (const std::string obstacle = path.empty() ? "file not found" : files::whyUnreadable(path); !obstacle.empty())
    {
        OSG_WARN << "Cannot read \"" << fileName << "\": " << obstacle << std::endl;
        return nullptr;
    }
    XmlNode::Input input;
    input.open(path);
    return readXmlDocument(input);
}

XmlNode* readXmlStream(std::istream& in)
{
    XmlNode::Input input;
    input.attach(in);
    return readXmlDocument(input);
}

} // namespace osgDB
