#include <osgTerrain/ValidDataOperator>

#include <algorithm>

namespace osgTerrain
{
namespace
{
template<class Vec> bool acceptsEach(const ValidDataOperator& test, const Vec& value)
{
    return std::ranges::all_of(value._v, [&](float component) { return test(component); });
}
} // namespace

bool ValidDataOperator::operator()(const osg::Vec2& value) const { return acceptsEach(*this, value); }

bool ValidDataOperator::operator()(const osg::Vec3& value) const { return acceptsEach(*this, value); }

bool ValidDataOperator::operator()(const osg::Vec4& value) const { return acceptsEach(*this, value); }

bool ValidRange::operator()(float value) const { return _minValue <= value && value <= _maxValue; }

void ValidRange::setRange(float lowest, float highest)
{
    _minValue = lowest;
    _maxValue = highest;
}

bool NoDataValue::operator()(float value) const { return value != _value; }
} // namespace osgTerrain
