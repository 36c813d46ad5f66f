#include <osgGA/ParameterTweaker>

#include <osg/Notify>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace osgGA
{
namespace
{
auto findChoice(const ParameterTweaker::Choices& choices, float value)
{
    return std::ranges::find(choices, value,
                             [](const ParameterTweaker::Choice& choice) { return float(choice.value); });
}
} // namespace

bool ParameterTweaker::Parameter::Condition::holds() const
{
    return parameter->isActive() &&
           std::ranges::any_of(values, [this](int value) { return float(value) == parameter->getValue().x(); });
}

bool ParameterTweaker::Parameter::setValue(const osg::Vec4& value)
{
    if (value.isNaN() || (!_choices.empty() && findChoice(_choices, value.x()) == _choices.end()))
    {
        OSG_WARN << "Parameter \"" << _name << "\" keeps its value: the new one is "
                 << (value.isNaN() ? "not a number" : "not one of its choices") << std::endl;
        return false;
    }
    _value = value;
    if (_choices.empty())
        for (unsigned part = 0; part < _numParts; ++part)
            _value[part] = osg::clampBetween(value[part], _range.minimum, _range.maximum);
    if (_setter) _setter(_value);
    return true;
}

void ParameterTweaker::Parameter::step(unsigned int part, int steps)
{
    if (part >= _numParts) return;
    osg::Vec4 value = _value;
    if (_choices.empty())
    {
        value[part] += steps * _range.step;
        // Repeated sums drift, which would miss exact values such as 0.
        const float multiple = std::round(value[part] / _range.step) * _range.step;
        if (std::abs(value[part] - multiple) < 0.001f * _range.step) value[part] = multiple + 0.0f;
    }
    else
    {
        const std::ptrdiff_t count = std::ssize(_choices), index = findChoice(_choices, value.x()) - _choices.begin();
        value.x() = float(_choices[(index + steps % count + count) % count].value);
    }
    setValue(value);
}

ParameterTweaker::Parameter& ParameterTweaker::Parameter::dependOn(Parameter& earlier, const std::vector<int>& values)
{
    // Looking only backwards rules out cycles, and keeps the first parameter active.
    if (earlier._owner == _owner && earlier._index < _index)
        _conditions.push_back({&earlier, values});
    else
        OSG_WARN << "Parameter \"" << _name << "\" cannot depend on \"" << earlier._name
                 << "\", which does not come before it in the same tweaker" << std::endl;
    return *this;
}

bool ParameterTweaker::Parameter::isActive() const { return std::ranges::all_of(_conditions, &Condition::holds); }

std::string ParameterTweaker::Parameter::format(unsigned int part) const
{
    if (part >= _numParts) return {};
    if (!_choices.empty()) return findChoice(_choices, _value.x())->name;
    char text[32];
    return {text, std::to_chars(text, std::end(text), _value[part], std::chars_format::general, 5).ptr};
}

} // namespace osgGA
