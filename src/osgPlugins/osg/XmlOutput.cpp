#include "XmlOutput.h"

namespace native
{

namespace
{

void appendXmlAttribute(std::string& xml, const char* name, std::string_view value)
{
    value = value.substr(0, value.find_last_not_of(" \n") + 1);
    if (value.empty()) return;
    xml.append(" ").append(name).append("=\"");
    for (char c : value)
    {
        switch (c)
        {
        case '&': xml += "&amp;"; break;
        case '<': xml += "&lt;"; break;
        case '>': xml += "&gt;"; break;
        case '"': xml += "&quot;"; break;
        case '\'': xml += "&apos;"; break;
        case '\n': xml += "&nl;"; break;
        default: xml += c;
        }
    }
    xml += '"';
}

} // namespace

XmlOutput::XmlOutput(std::ostream& stream, int precision)
    : TextOutput(stream, precision, "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n")
{}

void XmlOutput::openElement(std::string_view name, Line line)
{
    std::string& tag = _elements.emplace_back().name = name.substr(name.starts_with('#') ? 1 : 0);
    if (const std::size_t scope = tag.find("::"); scope != std::string::npos) tag.replace(scope, 2, "--");
    _line = line;
}

void XmlOutput::closeElement()
{
    const Element element = std::move(_elements.back());
    _elements.pop_back();
    std::string& xml = _elements.empty() ? _pending : _elements.back().children;
    const std::size_t indent = 2 * _elements.size();
    xml.append(indent, ' ').append("<").append(element.name);
    appendXmlAttribute(xml, "attribute", element.attribute);
    appendXmlAttribute(xml, "text", element.text);
    if (element.closedByBracket) xml += " closed=\"yes\"";
    if (element.children.empty())
        xml += " />\n";
    else
        xml.append(">\n").append(element.children).append(indent, ' ').append("</").append(element.name).append(">\n");
}

void XmlOutput::putKeyword(std::string_view keyword)
{
    if (_line == Line::Data || _line == Line::Close) return;
    if (_line == Line::Start || _line == Line::Open) return openElement(keyword, Line::Named);
    if (_line == Line::Nested) closeElement();
    _lineHasChild = true;
    openElement(keyword, Line::Nested);
}

void XmlOutput::put(Item item, std::string_view token)
{
    // The first word is the content type, which names the root.
    if (_elements.empty()) return openElement(token, Line::Start);
    if (item == Item::Keyword) return putKeyword(token);
    if (item == Item::Name && _line == Line::Start) return openElement(token, Line::Named);
    if (_line == Line::Start) _line = Line::Data;
    (_line == Line::Data ? _elements.back().text : _elements.back().attribute).append(token).push_back(' ');
}

void XmlOutput::writeMark(const osgDB::ObjectMark& mark)
{
    // A bracket on a line of data opened no element, so its partner must not close one.
    if (mark._indentDelta > 0)
    {
        _brackets.push_back(_line != Line::Data && _line != Line::Start);
        if (_brackets.back()) _line = Line::Open;
    }
    else if (!_brackets.empty())
    {
        // OpenSceneGraph leaves the element of an unfinished line open. The mark tells a reader that we did not.
        if (_brackets.back() && _line == Line::Named && !_lineHasChild)
        {
            _elements.back().closedByBracket = true;
            closeElement();
        }
        if (_brackets.back()) _line = Line::Close;
        _brackets.pop_back();
    }
}

void XmlOutput::endLine()
{
    const Line line = std::exchange(_line, Line::Start);
    if (line == Line::Data) _elements.back().text += '\n';
    if (line != Line::Named && line != Line::Nested && line != Line::Close) return;
    for (int left = std::exchange(_lineHasChild, false) ? 2 : 1; left > 0 && _elements.size() > 1; --left)
        closeElement();
}

void XmlOutput::flush()
{
    while (!_elements.empty()) closeElement();
    TextOutput::flush();
}

} // namespace native
