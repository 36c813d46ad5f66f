#include "OptionNames.h"

#include <osgUtil/Optimizer>

#include <algorithm>
#include <string_view>

namespace osgUtil
{
namespace passes
{
namespace
{

struct OptionName
{
    std::string_view name;
    unsigned options;
    /// Accepted, but not offered.
    bool isAlias = false;
};

#define OSGUTIL_NAMED(option)                                                                                          \
    {                                                                                                                  \
#option, Optimizer::option                                                                                     \
    }
constexpr OptionName optionNames[] = {
    {"OFF", 0},
    {"DEFAULT", Optimizer::DEFAULT_OPTIMIZATIONS},
    {"ALL", Optimizer::ALL_OPTIMIZATIONS},
    OSGUTIL_NAMED(BUFFER_OBJECT_SETTINGS),
    OSGUTIL_NAMED(CHECK_GEOMETRY),
    OSGUTIL_NAMED(COMBINE_ADJACENT_LODS),
    OSGUTIL_NAMED(COPY_SHARED_NODES),
    OSGUTIL_NAMED(FLATTEN_BILLBOARDS),
    OSGUTIL_NAMED(FLATTEN_STATIC_TRANSFORMS),
    OSGUTIL_NAMED(FLATTEN_STATIC_TRANSFORMS_DUPLICATING_SHARED_SUBGRAPHS),
    OSGUTIL_NAMED(INDEX_MESH),
    OSGUTIL_NAMED(MAKE_FAST_GEOMETRY),
    OSGUTIL_NAMED(MERGE_GEODES),
    OSGUTIL_NAMED(MERGE_GEOMETRY),
    OSGUTIL_NAMED(OPTIMIZE_TEXTURE_SETTINGS),
    OSGUTIL_NAMED(REMOVE_LOADED_PROXY_NODES),
    OSGUTIL_NAMED(REMOVE_REDUNDANT_NODES),
    OSGUTIL_NAMED(SHARE_DUPLICATE_STATE),
    OSGUTIL_NAMED(SPATIALIZE_GROUPS),
    OSGUTIL_NAMED(STATIC_OBJECT_DETECTION),
    OSGUTIL_NAMED(TESSELLATE_GEOMETRY),
    OSGUTIL_NAMED(TEXTURE_ATLAS_BUILDER),
    OSGUTIL_NAMED(TRISTRIP_GEOMETRY),
    OSGUTIL_NAMED(VERTEX_POSTTRANSFORM),
    OSGUTIL_NAMED(VERTEX_PRETRANSFORM),
    {"DEFAULT_OPTIMIZATIONS", Optimizer::DEFAULT_OPTIMIZATIONS, true},
    {"ALL_OPTIMIZATIONS", Optimizer::ALL_OPTIMIZATIONS, true},
    {"TESSELATE_GEOMETRY", Optimizer::TESSELLATE_GEOMETRY, true},
};
#undef OSGUTIL_NAMED

std::string listOfValidNames()
{
    std::string list;
    for (const OptionName& option : optionNames)
        if (!option.isAlias) (list += list.empty() ? "" : ", ") += option.name;
    return list;
}

} // namespace

std::string nameOfOption(unsigned option)
{
    const auto* named = std::ranges::find(optionNames, option, &OptionName::options);
    return named == std::end(optionNames) ? "" : std::string(named->name);
}

} // namespace passes

bool Optimizer::parseOptions(const std::string& text, unsigned int& options, std::string& error)
{
    using passes::optionNames;
    const char* const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    unsigned added = 0, takenAway = 0;
    std::string unknown;
    for (std::size_t end = 0, start = 0; (start = text.find_first_of(letters, end)) != text.npos;)
    {
        const bool negated = std::string_view(text).substr(end, start - end).find('~') != text.npos;
        end = std::min(text.find_first_not_of(letters, start), text.size());
        const std::string word = text.substr(start, end - start);

        const auto* named = std::ranges::find(optionNames, word, &passes::OptionName::name);
        if (named == std::end(optionNames))
            unknown += (unknown.empty() ? "\"" : ", \"") + word + '"';
        else if (word == "OFF" && !negated)
            takenAway = ~0u;
        else
            (negated ? takenAway : added) |= named->options;
    }

    options = added & ~takenAway;
    error = unknown.empty() ? ""
                            : "The Optimizer has no option " + unknown + ". The valid names are " +
                                  passes::listOfValidNames() + ". A ~ before a name takes it away.";
    return unknown.empty();
}

} // namespace osgUtil
