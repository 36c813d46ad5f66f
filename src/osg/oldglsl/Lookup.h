#pragma once

#include <osg/Shader>

#include <algorithm>
#include <optional>
#include <string_view>

namespace osg::oldglsl
{
struct SamplerShape
{
    std::string_view name;
    unsigned axes;        ///< of a gradient
    unsigned coordinates; ///< without projection or comparison
};

/// An old function's name, taken apart.
struct Lookup
{
    std::string_view verb;
    SamplerShape shape{};
    bool projects = false, hasLod = false, hasGradients = false, hasOffset = false;

    bool compares() const { return verb == "shadow"; }
    bool isRectangle() const { return shape.name == "2DRect"; }
    bool isMissingOnEs() const { return shape.name == "1D" || isRectangle(); }
    bool takesBias(Shader::Type stage) const
    {
        return stage == Shader::FRAGMENT && !hasLod && !hasGradients && !isRectangle() && shape.name != "2DArray";
    }
    /// One for each overload.
    std::set<unsigned> coordinateSizes() const
    {
        const unsigned plain = compares() ? std::max(3u, shape.coordinates + 1) : shape.coordinates;
        return projects ? std::set{plain + 1, 4u} : std::set{plain};
    }
    std::string newName() const
    {
        return std::string(compares() ? "texture" : verb) + (projects ? "Proj" : "") + (hasLod ? "Lod" : "") +
               (hasGradients ? "Grad" : "") + (hasOffset ? "Offset" : "");
    }
};

/// Nothing unless it is a name such as texture2DProj or shadow1DLod.
std::optional<Lookup> readLookup(std::string_view name);

/// "float", "vec2" and so on.
std::string floatType(unsigned size);
} // namespace osg::oldglsl
