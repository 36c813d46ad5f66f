#include "TextLines.h"
#include "Tidying.h"

#include "osgPlugins/ByteOrder.h"

#include <cmath>

namespace osgPlugins::models
{
namespace
{
constexpr const char* plyEndsEarly = "the file is too short for the counts in its header";

struct PlyProperty
{
    std::size_t countSize; ///< 0 unless it is a list
    std::size_t valueSize;
};

struct PlyElement
{
    std::string name;
    std::size_t count;
    std::string declaration;
    std::vector<PlyProperty> properties;

    /// Assimp loses its place at any other element, and stops at one that is empty.
    bool isKept() const { return count > 0 && (name == "vertex" || name == "face" || name == "tristrips"); }
};

struct PlyHeader
{
    std::string format;
    std::string comments;
    std::vector<PlyElement> elements;

    std::string text() const
    {
        std::string lines = "ply\nformat " + format + " 1.0\n" + comments;
        for (const PlyElement& element : elements)
            if (element.isKept()) lines += element.declaration;
        return lines + "end_header\n";
    }
};

std::size_t sizeOfPlyType(const TextLines& line, std::size_t word)
{
    static const std::map<std::string, std::size_t> sizes = {
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto size = sizes.find(osg::text::lowerCase(line[word]));
    if (size == sizes.end()) line.fail('"' + std::string(line[word].substr(0, 40)) + "\" is not a type");
    return size->second;
}

void addPlyElement(const TextLines& line, PlyHeader& header)
{
    const std::string name = osg::text::lowerCase(line[1]);
    const auto count = osg::text::toNumber<std::uint32_t>(line[2]);
    if (!count) line.fail("the element needs a name and a count");
    if (std::ranges::count(header.elements, name, &PlyElement::name) > 0) line.fail("the element is declared twice");
    header.elements.push_back({name, *count, "element " + name + ' ' + std::to_string(*count) + '\n', {}});
}

void addPlyProperty(const TextLines& line, PlyHeader& header)
{
    const bool isList = osg::text::equalIgnoringCase(line[1], "list");
    if (header.elements.empty() || line.size() != (isList ? 5 : 3)) line.fail("the property is malformed");
    PlyElement& element = header.elements.back();
    element.properties.push_back({isList ? sizeOfPlyType(line, 2) : 0, sizeOfPlyType(line, isList ? 3 : 1)});
    for (std::size_t i = 0; i < line.size(); ++i)
        element.declaration += osg::text::lowerCase(line[i]) + (i + 1 < line.size() ? ' ' : '\n');
}

void checkPlyHeader(const PlyHeader& header)
{
    if (header.format != "ascii" && header.format != "binary_little_endian" && header.format != "binary_big_endian")
        throw ModelError("the header names no known format");
    const auto first = std::ranges::find_if(header.elements, &PlyElement::isKept);
    if (first == header.elements.end() || first->name != "vertex") throw ModelError("the file has no vertices first");
    for (const char* axis : {" x\n", " y\n"})
        if (first->declaration.find(axis) == std::string::npos) throw ModelError("the vertices have no positions");
    for (const PlyElement& element : header.elements)
        if (element.count > 0 && element.properties.empty())
            throw ModelError("the element \"" + element.name + "\" has no properties");
}

PlyHeader readPlyHeader(TextLines& line)
{
    if (!line.next() || line.keyword() != "ply") throw ModelError("the file does not start with \"ply\"");
    PlyHeader header;
    while (line.next() && line.keyword() != "end_header")
    {
        if (line.keyword() == "format") header.format = osg::text::lowerCase(line[1]);
        if (line.keyword() == "element") addPlyElement(line, header);
        if (line.keyword() == "property") addPlyProperty(line, header);
        if (line.keyword() == "comment" && line[1] == "TextureFile" && line.size() > 2)
            header.comments = "comment TextureFile " + line.from(2).substr(0, 1000) + '\n';
    }
    if (line.keyword() != "end_header") throw ModelError("the header has no end");
    checkPlyHeader(header);
    return header;
}

void copyTextRecords(const PlyElement& element, TextLines& line, std::string& text)
{
    for (std::size_t record = 0; record < element.count; ++record)
    {
        if (!line.next()) throw ModelError(plyEndsEarly);
        std::size_t words = 0;
        std::string missingLists;
        for (const PlyProperty& property : element.properties)
        {
            // Some exporters declare a list for the vertices, and never write it.
            if (property.countSize && words == line.size() && element.name == "vertex")
            {
                missingLists += " 0";
                continue;
            }
            const double length = property.countSize ? line.number(words) : 0;
            if (!(length >= 0 && length < double(line.size())) || length != std::floor(length))
                line.fail("the list does not have the length that it states");
            words += 1 + std::size_t(length);
        }
        if (!element.isKept()) continue;
        line.appendNumbers(text, 0, words);
        text += missingLists + '\n';
    }
}

/// Takes the element's records from the front of `body`.
std::string_view takeBinaryRecords(const PlyElement& element, std::endian order, std::string_view& body)
{
    std::size_t at = 0;
    for (std::size_t record = 0; record < element.count; ++record)
        for (const PlyProperty& property : element.properties)
        {
            if (property.countSize > body.size() - at) throw ModelError(plyEndsEarly);
            const std::uint64_t length = property.countSize ? numberIn(body.substr(at, property.countSize), order) : 1;
            at += property.countSize;
            if (length > (body.size() - at) / property.valueSize) throw ModelError(plyEndsEarly);
            at += length * property.valueSize;
        }
    const std::string_view records = body.substr(0, at);
    body.remove_prefix(at);
    return records;
}
} // namespace

std::string tidyPly(std::string bytes, const Job& job)
{
    const std::string source = decodedText(std::move(bytes));
    TextLines line(source, job);
    const PlyHeader header = readPlyHeader(line);
    std::string text = header.text();
    const std::endian order = header.format == "binary_big_endian" ? std::endian::big : std::endian::little;
    std::string_view body = line.remainder();
    for (const PlyElement& element : header.elements)
    {
        if (header.format == "ascii")
            copyTextRecords(element, line, text);
        else if (const auto records = takeBinaryRecords(element, order, body); element.isKept())
            text += records;
    }
    return text;
}
} // namespace osgPlugins::models
