// Assimp interpolates all keys linearly. These give it keys that then follow glTF's other two kinds of curve.
#pragma once

#include <vector>

namespace osgPlugins::models
{
/// There is at least one time, and each has the same number of values.
struct Keys
{
    std::vector<float> times, values;
};

Keys linearKeysOfSteps(const Keys& steps);

/// Each time has its in-tangents, values and out-tangents, in that order. The result is off by about a thousandth of
/// the largest change between two keys.
Keys linearKeysOfSpline(const Keys& spline);
} // namespace osgPlugins::models
