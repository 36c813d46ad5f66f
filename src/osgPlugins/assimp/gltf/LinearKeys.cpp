#include "LinearKeys.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace osgPlugins::models
{
namespace
{
/// One component of a cubic Hermite curve, over the range from 0 to 1.
struct Arc
{
    float start, startSlope, rise, endSlope;

    float at(float t) const { return start + t * (startSlope + t * (squareTerm() + t * cubeTerm())); }
    float reach() const { return std::max({std::abs(rise), std::abs(startSlope), std::abs(endSlope)}); }
    /// The largest second derivative, which is at one end.
    float bend() const { return 2 * std::max(std::abs(squareTerm()), std::abs(squareTerm() + 3 * cubeTerm())); }

    float squareTerm() const { return 3 * rise - 2 * startSlope - endSlope; }
    float cubeTerm() const { return startSlope + endSlope - 2 * rise; }
};

/// For each stretch between two keys, one for each component.
std::vector<Arc> arcsOf(const Keys& spline, std::size_t width)
{
    std::vector<Arc> arcs;
    for (std::size_t key = 0; key + 1 < spline.times.size(); ++key)
    {
        const float duration = spline.times[key + 1] - spline.times[key];
        for (std::size_t component = 0; component < width; ++component)
        {
            const auto row = [&](std::size_t i) { return spline.values[(3 * key + i) * width + component]; };
            arcs.push_back({row(1), row(2) * duration, row(4) - row(1), row(3) * duration});
        }
    }
    return arcs;
}

/// A chord over a length h is off by at most bend * h * h / 8.
int chordsFor(std::span<const Arc> arcs, float tolerance)
{
    constexpr float mostChords = 40;
    const float needed = std::sqrt(std::ranges::max(arcs, {}, &Arc::bend).bend() / (8 * tolerance));
    return needed > 1 ? int(std::ceil(std::min(needed, mostChords))) : 1;
}
} // namespace

Keys linearKeysOfSteps(const Keys& steps)
{
    const std::size_t count = steps.times.size(), width = steps.values.size() / count;
    Keys linear;
    const auto add = [&](float time, std::size_t key) {
        const auto values = std::span(steps.values).subspan(key * width, width);
        linear.times.push_back(time);
        linear.values.insert(linear.values.end(), values.begin(), values.end());
    };
    add(steps.times.front(), 0);
    for (std::size_t key = 1; key < count; ++key)
    {
        // A little early, so that a frame at the key's own time has the new value however the two were rounded.
        const float time = std::max(linear.times.back(), steps.times[key] * 0.999999f);
        add(time, key - 1);
        add(time, key);
    }
    add(steps.times.back(), count - 1);
    return linear;
}

Keys linearKeysOfSpline(const Keys& spline)
{
    const std::size_t count = spline.times.size(), width = spline.values.size() / count / 3;
    const std::vector<Arc> arcs = arcsOf(spline, width);
    const float tolerance = arcs.empty() ? 0 : std::ranges::max(arcs, {}, &Arc::reach).reach() / 1000;
    Keys linear;
    for (std::size_t key = 0; key + 1 < count; ++key)
    {
        const auto stretch = std::span(arcs).subspan(key * width, width);
        const int chords = tolerance > 0 ? chordsFor(stretch, tolerance) : 1;
        for (int chord = 0; chord < chords; ++chord)
        {
            const float part = float(chord) / float(chords);
            linear.times.push_back(std::lerp(spline.times[key], spline.times[key + 1], part));
            for (const Arc& arc : stretch) linear.values.push_back(arc.at(part));
        }
    }
    const auto last = std::span(spline.values).last(2 * width).first(width);
    linear.times.push_back(spline.times.back());
    linear.values.insert(linear.values.end(), last.begin(), last.end());
    return linear;
}
} // namespace osgPlugins::models
