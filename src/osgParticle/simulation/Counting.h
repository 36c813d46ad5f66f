#pragma once

#include <algorithm>

namespace osgParticle
{
/// The whole part, within what an int holds. Negative numbers and NaN give 0.
inline int wholeCount(double number) { return number > 0 ? int(std::min(number, 2e9)) : 0; }
} // namespace osgParticle
