#include "XmlInput.h"

#ifdef OSG_HAVE_PUGIXML

#include "TextInput.h"
#include "osgDB/serialization/Extension.h"

#include <pugixml.hpp>

#include <algorithm>

namespace native
{

namespace
{

/// Turns elements into the tokens of the text format. Only records and extensions get brackets, as XML shows no others.
class Flattener : public pugi::xml_tree_walker
{
public:
    bool for_each(pugi::xml_node& element) override
    {
        if (element.type() != pugi::node_element) return true;
        const int level = depth() - _numLeftOpen;
        closeRecordsFrom(level);
        if (leavesItsParentOpen(element)) ++_numLeftOpen;
        elementOffsets.emplace_back(tokens.size(), element.offset_debug());

        const std::size_t start = tokens.size();
        std::string name = element.name();
        if (const std::size_t scope = name.find("--"); scope != std::string::npos) name.replace(scope, 2, "::");
        if (depth() == 1 && (name == "Version" || name == "Generator" || name == "CustomDomain")) tokens += '#';
        tokens.append(name).append(" ").append(element.attribute("attribute").value()).append(" ");

        const bool namesAClass = tokens.find("::", start) != std::string::npos;
        if (name == osgDB::serialization::extensionMark ||
            (namesAClass && std::string_view(element.first_child().name()) == "UniqueID"))
        {
            tokens += "{ ";
            _recordDepths.push_back(isClosedEarly(element) ? level - 1 : level);
        }
        tokens.append(element.attribute("text").value()).append(" ");
        return true;
    }

    bool end(pugi::xml_node&) override
    {
        closeRecordsFrom(0);
        return true;
    }

    std::string tokens;

    /// Where each element starts, in the tokens and in the XML.
    std::vector<std::pair<std::uint64_t, std::ptrdiff_t>> elementOffsets;

private:
    static bool isAbsent(const pugi::xml_node& element, std::string_view part)
    {
        return element.name() == part && std::string_view(element.attribute("attribute").value()) == "FALSE";
    }

    // OpenSceneGraph does not end the line of a part that a light point lacks, which upsets its nesting in two ways.
    static bool leavesItsParentOpen(const pugi::xml_node& element)
    {
        return isAbsent(element, "BlinkSequence") && !element.attribute("closed");
    }

    static bool isClosedEarly(const pugi::xml_node& record) { return isAbsent(record.parent().parent(), "Sector"); }

    void closeRecordsFrom(int level)
    {
        for (; !_recordDepths.empty() && _recordDepths.back() >= level; _recordDepths.pop_back()) tokens += "} ";
    }

    std::vector<int> _recordDepths;
    int _numLeftOpen = 0;
};

class XmlInput final : public TextInput
{
public:
    XmlInput(InputBuffer& buffer, std::vector<std::pair<std::uint64_t, std::ptrdiff_t>> elementOffsets)
        : TextInput(buffer), _elementOffsets(std::move(elementOffsets))
    {}

    void readMark(osgDB::ObjectMark&) override {}

    /// The writer drops a keyword that follows a value on its line.
    void readProperty(osgDB::ObjectProperty& property) override
    {
        property._mapProperty ? TextInput::readProperty(property) : void(match(property._name));
    }

    std::string getLocation() const override
    {
        const auto after = std::upper_bound(_elementOffsets.begin(), _elementOffsets.end(),
                                            std::pair(_buffer.position(), PTRDIFF_MAX));
        return "offset " + std::to_string(after == _elementOffsets.begin() ? 0 : std::prev(after)->second);
    }

private:
    std::vector<std::pair<std::uint64_t, std::ptrdiff_t>> _elementOffsets;
};

/// The format's own entity for a line feed becomes a standard one.
void standardiseLineFeeds(std::string& xml)
{
    std::string standard;
    standard.reserve(xml.size() + xml.size() / 8);
    std::size_t done = 0;
    for (std::size_t found = xml.find("&nl;"); found != std::string::npos; found = xml.find("&nl;", done))
    {
        standard.append(xml, done, found - done).append("&#10;");
        done = found + 4;
    }
    xml = std::move(standard.append(xml, done));
}

} // namespace

osg::ref_ptr<osgDB::InputIterator> openXmlInput(InputBuffer& buffer, std::string& error)
{
    std::string xml = buffer.takeRest();
    standardiseLineFeeds(xml);
    pugi::xml_document document;
    const auto parsed = document.load_buffer_inplace(xml.data(), xml.size(), pugi::parse_escapes, pugi::encoding_utf8);
    if (!parsed)
    {
        error =
            "offset " + std::to_string(parsed.offset) + ": the XML ends early or is damaged: " + parsed.description();
        return nullptr;
    }
    Flattener flattener;
    document.traverse(flattener);
    buffer.replace(std::move(flattener.tokens));
    return new XmlInput(buffer, std::move(flattener.elementOffsets));
}

} // namespace native

#else

osg::ref_ptr<osgDB::InputIterator> native::openXmlInput(InputBuffer&, std::string& error)
{
    error = "this build cannot read XML, because pugixml was missing";
    return nullptr;
}

#endif
