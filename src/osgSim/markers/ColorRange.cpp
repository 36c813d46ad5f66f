#include <osgSim/ColorRange>

#include <algorithm>

namespace osgSim
{
namespace
{
/// From 0 to 1. An empty range and NaN give 0.
float placeInRange(const ScalarsToColors& range, float scalar)
{
    if (!(scalar > range.getMin())) return 0;
    return scalar >= range.getMax() ? 1 : std::min(1.0f, (scalar - range.getMin()) / (range.getMax() - range.getMin()));
}
} // namespace

ScalarsToColors::ScalarsToColors(float scalarMin, float scalarMax) : _min(scalarMin), _max(scalarMax) {}

float ScalarsToColors::getMin() const { return _min; }

float ScalarsToColors::getMax() const { return _max; }

osg::Vec4 ScalarsToColors::getColor(float scalar) const
{
    const float grey = placeInRange(*this, scalar);
    return {grey, grey, grey, scalar < _min ? 0.0f : 1.0f};
}

ColorRange::ColorRange(float min, float max)
    : ColorRange(min, max, {{1, 0, 0, 1}, {1, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}, {0, 0, 1, 1}})
{}

ColorRange::ColorRange(float min, float max, const std::vector<osg::Vec4>& colors)
    : ScalarsToColors(min, max), _colors(colors)
{}

void ColorRange::setColors(const std::vector<osg::Vec4>& colors) { _colors = colors; }

osg::Vec4 ColorRange::getColor(float scalar) const
{
    if (_colors.empty()) return {1, 1, 1, 1};
    const std::size_t last = _colors.size() - 1;
    const double place = double(placeInRange(*this, scalar)) * double(last);
    const auto below = static_cast<std::size_t>(place);
    const osg::Vec4 step = _colors[std::min(below + 1, last)] - _colors[below];
    return _colors[below] + step * static_cast<float>(place - double(below));
}
} // namespace osgSim
