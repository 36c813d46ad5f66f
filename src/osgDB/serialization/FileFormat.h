#pragma once

#include <osgDB/Options>

#include <charconv>
#include <cstdint>
#include <map>
#include <sstream>
#include <string>

namespace osgDB::serialization
{

/// The version that OpenSceneGraph 3.6.5 writes.
constexpr int currentVersion = 161;

// The first versions that have each feature.
constexpr int imageClassNamesVersion = 95;
constexpr int instanceCountsVersion = 97;
constexpr int blockSizesVersion = 99;
constexpr int arraysAsObjectsVersion = 112;
constexpr int bareFlagsVersion = 123;
constexpr int wideBlockSizesVersion = 149;

/// The attribute bits of a binary header.
enum HeaderBits : unsigned int
{
    HasDomains = 1,
    HasSchema = 2,
    HasBlockSizes = 4
};

/// Records are read and written by recursion, so their depth is bounded well within a thread's stack.
constexpr std::size_t maximumNesting = 2500;
constexpr std::uint64_t maximumUnpackedSize = std::uint64_t(4) << 30;

/// The words of the content types, in the order of their numbers.
constexpr const char* contentTypeNames[] = {"Unknown", "Scene", "Image", "Object"};

/// The decimal number that the text starts with, or 0.
inline int leadingNumber(std::string_view text)
{
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// The value of "key=value" in the plugin data or the option string; "true" for a bare key, empty for none.
inline std::string optionValue(const Options* options, const std::string& key)
{
    if (!options) return {};
    if (std::string value = options->getPluginStringData(key); !value.empty()) return value;
    if (options->getOptionString().find(key) == std::string::npos) return {};
    std::istringstream words(options->getOptionString());
    for (std::string word; words >> word;)
    {
        if (word == key) return "true";
        if (word.starts_with(key + '=')) return word.substr(key.size() + 1);
    }
    return {};
}

/// The versions that the option "CustomDomains=name:version;..." gives.
inline std::map<std::string, int> customDomains(const Options* options)
{
    std::map<std::string, int> versions;
    const std::string list = optionValue(options, "CustomDomains");
    if (list.empty()) return versions;
    std::istringstream entries(list);
    for (std::string entry; std::getline(entries, entry, ';');)
        if (const std::size_t colon = entry.rfind(':'); colon != std::string::npos)
            versions[entry.substr(0, colon)] = leadingNumber(entry.substr(colon + 1));
    return versions;
}

/// Text from a file, quoted and made fit for a message.
inline std::string excerpt(std::string_view text)
{
    constexpr std::size_t longest = 60;
    std::string shown(text.substr(0, longest));
    for (char& c : shown)
        if (static_cast<unsigned char>(c) < ' ') c = '?';
    return '\'' + shown + (text.size() > longest ? "...'" : "'");
}

} // namespace osgDB::serialization
