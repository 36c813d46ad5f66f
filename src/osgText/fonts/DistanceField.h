#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace osgText
{
/// How many texels outside a glyph of this resolution its outline, and its distance field, may reach.
inline int effectReach(unsigned int fontHeight) { return std::max(static_cast<int>(fontHeight / 6), 2); }

/// The empty texels round a glyph that its rectangle shows, which keep it whole in the smaller mipmaps.
inline int filterMargin(int width, int height) { return std::max(std::max(width, height) / 4, 2); }

/// Turns rows of coverage into distances from the outline: 0 at reach texels outside it, 255 at as many inside.
std::vector<std::uint8_t> distanceField(const std::vector<std::uint8_t>& coverage, int width, int reach);
} // namespace osgText
