#include "TextLines.h"
#include "Tidying.h"

#include "osgPlugins/ByteOrder.h"

namespace osgPlugins::models
{
namespace
{
constexpr std::size_t stlHeaderSize = 84, stlFacetSize = 50;

/// The size that the file should have if it is binary.
std::uint64_t binaryStlSize(std::string_view bytes)
{
    if (bytes.size() < stlHeaderSize) return stlHeaderSize;
    return stlHeaderSize + numberIn(bytes.substr(stlHeaderSize - 4, 4)) * stlFacetSize;
}

/// Assimp takes text for binary if it has upper-case keywords or accented names, and takes a cut file for a whole one.
std::string tidyStlText(std::string text)
{
    const std::string start = osg::text::lowerCase(osg::text::trimmed(text).substr(0, 5));
    if (start != "solid")
        throw ModelError(
            R"(the file is neither binary STL of the length that it states, nor text that starts with "solid")");
    if (text.find("vertex") == text.npos || !osg::text::trimmed(text).starts_with(start))
        text = osg::text::lowerCase(text);
    std::ranges::replace_if(
        text, [](unsigned char c) { return c > 127; }, '_');

    const std::size_t lastFacet = text.rfind("endloop");
    if (lastFacet == text.npos) throw ModelError("the file has no facets");
    if (text.find("endsolid", lastFacet) == text.npos) throw ModelError("the file ends too early");
    return text;
}
} // namespace

std::string tidyStl(std::string bytes)
{
    // A binary file may start with "solid" too, but text in the place of the count would mean millions of facets.
    const std::uint64_t size = binaryStlSize(bytes);
    const bool countIsText = size > std::uint64_t{1 << 24} * stlFacetSize;
    const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (size != bytes.size() && (size > bytes.size() || countIsText || isUtf16))
        return tidyStlText(decodedText(std::move(bytes)));
    if (size == stlHeaderSize) throw ModelError("the file has no facets");
    // Assimp refuses the padding that some programs add.
    bytes.resize(size);
    return bytes;
}
} // namespace osgPlugins::models
