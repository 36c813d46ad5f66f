#include "Lookup.h"

namespace osg::oldglsl
{
namespace
{
/// Longer names come first.
constexpr SamplerShape samplerShapes[] = {{"1DArray", 1, 2}, {"2DArray", 2, 3}, {"2DRect", 2, 2}, {"Buffer", 1, 1},
                                          {"Cube", 3, 3},    {"1D", 1, 1},      {"2D", 2, 2},     {"3D", 3, 3}};
} // namespace

std::optional<Lookup> readLookup(std::string_view name)
{
    const auto take = [&name](std::string_view part) {
        const bool found = name.starts_with(part);
        if (found) name.remove_prefix(part.size());
        return found;
    };
    Lookup lookup;
    for (const std::string_view verb : {"textureSize", "texture", "texelFetch", "shadow"})
        if (lookup.verb.empty() && take(verb)) lookup.verb = verb;
    const auto shape = std::ranges::find_if(samplerShapes, take, &SamplerShape::name);
    if (lookup.verb.empty() || shape == std::end(samplerShapes)) return std::nullopt;
    lookup.shape = *shape;
    lookup.projects = take("Proj");
    lookup.hasLod = take("Lod");
    lookup.hasGradients = take("Grad");
    lookup.hasOffset = take("Offset");
    return name.empty() || name == "ARB" || name == "EXT" ? std::optional(lookup) : std::nullopt;
}

std::string floatType(unsigned size) { return size == 1 ? "float" : "vec" + std::to_string(size); }
} // namespace osg::oldglsl
