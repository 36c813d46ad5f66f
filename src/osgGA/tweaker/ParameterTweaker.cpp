#include <osgGA/ParameterTweaker>

#include <osg/ApplicationUsage>

#include <algorithm>

namespace osgGA
{
namespace
{
template<class T> std::function<void(const osg::Vec4&)> passingX(std::function<void(T)> setter)
{
    if (!setter) return nullptr;
    return [setter = std::move(setter)](const osg::Vec4& value) { setter(static_cast<T>(value.x())); };
}
} // namespace

ParameterTweaker::Section::Section(Parameter& controller, const std::vector<int>& values) : _tweaker(*controller._owner)
{
    _tweaker._openSections.push_back({&controller, values});
}

ParameterTweaker::Section::~Section() { _tweaker._openSections.pop_back(); }

ParameterTweaker::Parameter& ParameterTweaker::append(const std::string& name,
                                                      std::function<void(const osg::Vec4&)> setter)
{
    Parameter& parameter = *_parameters.emplace_back(new Parameter);
    parameter._name = name;
    parameter._owner = this;
    parameter._index = getNumParameters() - 1;
    parameter._setter = std::move(setter);
    parameter._conditions = _openSections;
    return parameter;
}

ParameterTweaker::Parameter& ParameterTweaker::addSwitch(const std::string& name, bool value,
                                                         std::function<void(bool)> setter)
{
    Parameter& parameter = append(name, passingX(std::move(setter)));
    parameter._choices = {{"off", 0}, {"on", 1}};
    parameter.setValue({float(value), 0, 0, 0});
    return parameter;
}

ParameterTweaker::Parameter& ParameterTweaker::addChoice(const std::string& name, const Choices& choices,
                                                         std::function<void(int)> setter)
{
    Parameter& parameter = append(name, choices.empty() ? nullptr : passingX(std::move(setter)));
    parameter._choices = choices.empty() ? Choices{{"(no choices)", 0}} : choices;
    parameter.setValue({float(parameter._choices.front().value), 0, 0, 0});
    return parameter;
}

ParameterTweaker::Parameter& ParameterTweaker::addNumber(const std::string& name, float value, const Range& range,
                                                         std::function<void(float)> setter)
{
    return addVector(name, {value, 0, 0, 0}, 1, range, passingX(std::move(setter)));
}

ParameterTweaker::Parameter& ParameterTweaker::addVector(const std::string& name, const osg::Vec4& value,
                                                         unsigned int numParts, const Range& range,
                                                         std::function<void(const osg::Vec4&)> setter)
{
    Parameter& parameter = append(name, std::move(setter));
    parameter._numParts = std::clamp(numParts, 1u, 4u);
    parameter._range = range;
    parameter.setValue(value);
    return parameter;
}

ParameterTweaker::Parameter* ParameterTweaker::findParameter(const std::string& name)
{
    const auto found = std::ranges::find(_parameters, name, [](const auto& parameter) { return parameter->getName(); });
    return found == _parameters.end() ? nullptr : found->get();
}

/// If the program has made the selected parameter inactive, the nearest active one before it stands in.
ParameterTweaker::Parameter* ParameterTweaker::getSelectedParameter() const
{
    if (_parameters.empty()) return nullptr;
    unsigned index = _selected;
    while (!_parameters[index]->isActive()) --index;
    return _parameters[index].get();
}

unsigned int ParameterTweaker::getSelectedPart() const
{
    return !_parameters.empty() && _parameters[_selected]->isActive() ? _part : 0;
}

void ParameterTweaker::moveSelection(int direction)
{
    const Parameter* from = getSelectedParameter();
    if (!from) return;
    _part = getSelectedPart();
    _selected = from->_index;
    if (direction == 0) return;

    const bool forwards = direction > 0;
    if (forwards ? _part + 1 < from->getNumParts() : _part > 0)
    {
        _part += forwards ? 1 : -1;
        return;
    }
    const unsigned count = getNumParameters();
    do _selected = (_selected + (forwards ? 1 : count - 1)) % count;
    while (!_parameters[_selected]->isActive());
    _part = forwards ? 0 : _parameters[_selected]->getNumParts() - 1;
}

std::string ParameterTweaker::getText(unsigned int maxLines) const
{
    std::vector<const Parameter*> active;
    for (const osg::ref_ptr<Parameter>& parameter : _parameters)
        if (parameter->isActive()) active.push_back(parameter.get());

    const Parameter* selected = getSelectedParameter();
    const std::ptrdiff_t shown = std::min<std::ptrdiff_t>(maxLines, std::ssize(active));
    const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(
        std::ranges::find(active, selected) - active.begin() - shown / 2, 0, std::ssize(active) - shown);

    std::string text;
    for (std::ptrdiff_t line = first; line < first + shown; ++line)
    {
        const Parameter& parameter = *active[line];
        text.append(parameter.getName()) += ':';
        for (unsigned part = 0; part < parameter.getNumParts(); ++part)
        {
            const bool marked = &parameter == selected && part == getSelectedPart();
            text.append(marked ? " <" : " ").append(parameter.format(part)).append(marked ? ">" : "");
        }
        text += '\n';
    }
    return text;
}

bool ParameterTweaker::handle(const GUIEventAdapter& event, GUIActionAdapter& action)
{
    if (event.getHandled() || event.getEventType() != GUIEventAdapter::KEYDOWN) return false;
    const int key = event.getKey();
    const int across = (key == GUIEventAdapter::KEY_Right) - (key == GUIEventAdapter::KEY_Left);
    const int up = (key == GUIEventAdapter::KEY_Up) - (key == GUIEventAdapter::KEY_Down);

    if (key == 'u')
        _visible = !_visible;
    else if (!_visible || _parameters.empty() || (across == 0 && up == 0))
        return false;
    else
    {
        // Even with no move, this settles the selection on what the list shows.
        moveSelection(across);
        if (up != 0) _parameters[_selected]->step(_part, up);
    }
    action.requestRedraw();
    return true;
}

void ParameterTweaker::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("u", "Show or hide the parameters");
    usage.addKeyboardMouseBinding("Left, Right", "Choose a parameter, or a part of one");
    usage.addKeyboardMouseBinding("Up, Down", "Change the chosen parameter");
}

} // namespace osgGA
