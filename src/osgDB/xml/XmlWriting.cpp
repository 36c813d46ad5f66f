#include <osgDB/XmlParser>

#include <osg/Notify>

namespace osgDB
{

namespace
{

/// Text between these marks has no escapes, so it must not hold the closing one.
bool writeMarked(std::ostream& out, const std::string& opening, const std::string& text, const char* closing)
{
    if (text.find(closing) == text.npos) return bool(out << opening << text << closing << '\n');
    OSG_WARN << "Cannot write the XML text \"" << text << "\": " << closing << " would end it early" << std::endl;
    return false;
}

} // namespace

bool XmlNode::write(std::ostream& out, const std::string& indent) const { return write(ControlMap(), out, indent); }

bool XmlNode::write(const ControlMap& controls, std::ostream& out, const std::string& indent) const
{
    if (type == UNASSIGNED)
    {
        OSG_WARN << "Cannot write the XML node \"" << name << "\": its type is UNASSIGNED" << std::endl;
        return false;
    }
    if (type == ROOT) return writeChildren(controls, out, indent);
    if (type == COMMENT) return writeMarked(out, indent + "<!--", contents, "-->");
    if (type == INFORMATION && contents.starts_with("!DOCTYPE")) return bool(out << indent << '<' << contents << ">\n");
    if (type == INFORMATION) return writeMarked(out, indent + "<?", contents, "?>");

    out << indent << '<' << name;
    writeProperties(controls, out);
    if (type == ATOM) return bool(out << " />\n");

    out << '>';
    writeString(controls, out, type == NODE ? contents : getTrimmedContents());
    if (type == GROUP && !(writeChildren(controls, out << '\n', indent + "  ") && out << indent)) return false;
    return bool(out << "</" << name << ">\n");
}

bool XmlNode::writeString(const ControlMap& controls, std::ostream& out, const std::string& text) const
{
    for (const char character : text)
    {
        const auto control = controls._characterToControlMap.find(character);
        control == controls._characterToControlMap.end() ? out << character : out << control->second;
    }
    return bool(out);
}

bool XmlNode::writeChildren(const ControlMap& controls, std::ostream& out, const std::string& indent) const
{
    return std::ranges::all_of(children, [&](const auto& child) { return child->write(controls, out, indent); });
}

bool XmlNode::writeProperties(const ControlMap& controls, std::ostream& out) const
{
    for (const auto& [key, value] : properties)
    {
        writeString(controls, out << ' ' << key << "=\"", value);
        out << '"';
    }
    return bool(out);
}

} // namespace osgDB
