// State's functions for StateSets, modes, attributes, uniforms and defines.
#include "Stacks.h"

namespace osg
{
namespace
{
/// The stack for a key in the map of a unit, or null.
template<class Map>
const typename Map::mapped_type* findStack(const Map& plain, const std::vector<Map>& units, unsigned unit,
                                           const typename Map::key_type& key)
{
    if (unit != State::NO_UNIT && unit >= units.size()) return nullptr;
    const Map& map = unit == State::NO_UNIT ? plain : units[unit];
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}
} // namespace

void State::pushStateSet(const StateSet* stateset)
{
    _stateStateStack.push_back(stateset);
    if (stateset) _stacks->push(*stateset);
}

void State::popStateSet()
{
    if (_stateStateStack.empty()) return;
    if (const StateSet* stateset = _stateStateStack.back()) _stacks->pop(*stateset);
    _stateStateStack.pop_back();
}

void State::popStateSetStackToSize(unsigned int size)
{
    while (_stateStateStack.size() > size) popStateSet();
}

void State::popAllStateSets()
{
    popStateSetStackToSize(0);
    applyProjectionMatrix(nullptr);
    applyModelViewMatrix(nullptr);
}

void State::insertStateSet(unsigned int position, const StateSet* stateset)
{
    const StateSetStack above(_stateStateStack.begin() + std::min(position, getStateSetStackSize()),
                              _stateStateStack.end());
    popStateSetStackToSize(position);
    pushStateSet(stateset);
    for (const StateSet* next : above) pushStateSet(next);
}

void State::removeStateSet(unsigned int position)
{
    if (position >= _stateStateStack.size()) return;
    const StateSetStack above(_stateStateStack.begin() + position + 1, _stateStateStack.end());
    popStateSetStackToSize(position);
    for (const StateSet* next : above) pushStateSet(next);
}

void State::captureCurrentState(StateSet& stateset) const
{
    stateset.clear();
    _stacks->forEachMode([&](const ModeStack& stack) {
        if (stack.valueVec.empty()) return;
        if (stack.unit == NO_UNIT)
            stateset.setMode(stack.mode, stack.valueVec.back());
        else
            stateset.setTextureMode(stack.unit, stack.mode, stack.valueVec.back());
    });
    _stacks->forEachAttribute([&](const AttributeStack& stack) {
        if (stack.attributeVec.empty()) return;
        auto* attribute = const_cast<StateAttribute*>(stack.attributeVec.back().first);
        if (stack.unit == NO_UNIT)
            stateset.setAttribute(attribute);
        else
            stateset.setTextureAttribute(stack.unit, attribute);
    });
}

void State::apply(const StateSet* stateset)
{
    pushStateSet(stateset);
    _stacks->applyChanged();
    popStateSet();
    _stacks->holdsAppliedDefines = true;
}

void State::apply() { _stacks->applyChanged(); }

bool State::applyTextureMode(unsigned int unit, StateAttribute::GLMode mode, bool enabled)
{
    ModeStack& stack = modeStack(unit, mode);
    _stacks->touch(stack);
    if (!_stacks->apply(stack, enabled)) return false;
    _stacks->updateComponents();
    _pipeline->keepApplicationCodeCurrent();
    return true;
}

bool State::applyTextureAttribute(unsigned int unit, const StateAttribute* attribute)
{
    if (!attribute) return false;
    initializeExtensionProcs();
    AttributeStack& stack = attributeStack(unit, attribute->getTypeMemberPair());
    _stacks->touch(stack);
    if (!_stacks->apply(stack, attribute)) return false;
    _stacks->updateComponents();
    _pipeline->keepApplicationCodeCurrent();
    return true;
}

void State::setGlobalDefaultTextureModeValue(unsigned int unit, StateAttribute::GLMode mode, bool enabled)
{
    ModeStack& stack = modeStack(unit, mode);
    stack.global_default_value = enabled;
    _stacks->touch(stack);
}

void State::setGlobalDefaultTextureAttribute(unsigned int unit, const StateAttribute* attribute)
{
    AttributeStack& stack = attributeStack(unit, attribute->getTypeMemberPair());
    // The old default may be deleted here, and its address given to another attribute.
    if (stack.global_default_attribute.get() != attribute &&
        stack.global_default_attribute.get() == stack.last_applied_attribute)
        stack.last_applied_attribute = nullptr;
    stack.global_default_attribute = attribute;
    _stacks->touch(stack);
}

const StateAttribute* State::getGlobalDefaultTextureAttribute(unsigned int unit, StateAttribute::Type type,
                                                              unsigned int member)
{
    return attributeStack(unit, {type, member}).global_default_attribute.get();
}

void State::haveAppliedTextureMode(unsigned int unit, StateAttribute::GLMode mode, StateAttribute::GLModeValue value)
{
    // The pipeline's own record has to follow too, so the value is sent once more.
    haveAppliedTextureMode(unit, mode);
    if (_extensionProcsInitialized) applyTextureMode(unit, mode, value & StateAttribute::ON);
}

void State::haveAppliedTextureMode(unsigned int unit, StateAttribute::GLMode mode)
{
    ModeStack& stack = modeStack(unit, mode);
    stack.known = false;
    _stacks->touch(stack);
    _pipeline->forgetNativeMode(unit, mode);
}

void State::haveAppliedTextureAttribute(unsigned int unit, const StateAttribute* attribute)
{
    if (!attribute) return;
    AttributeStack& stack = attributeStack(unit, attribute->getTypeMemberPair());
    _stacks->noteApplied(stack, attribute);
    _stacks->touch(stack);
    _stacks->updateComponents();
}

void State::haveAppliedTextureAttribute(unsigned int unit, StateAttribute::Type type, unsigned int member)
{
    AttributeStack& stack = attributeStack(unit, {type, member});
    stack.last_applied_attribute = nullptr;
    _stacks->touch(stack);
}

void State::dirtyAllModes()
{
    _stacks->forEachMode([this](ModeStack& stack) {
        stack.known = false;
        _stacks->touch(stack);
    });
    _pipeline->forgetContextState();
}

void State::dirtyAllAttributes()
{
    _stacks->forEachAttribute([this](AttributeStack& stack) {
        stack.last_applied_attribute = nullptr;
        _stacks->touch(stack);
    });
    _pipeline->forgetContextState();
}

bool State::getLastAppliedTextureMode(unsigned int unit, StateAttribute::GLMode mode) const
{
    const ModeStack* stack = findStack(_modeMap, _textureModeMapList, unit, mode);
    return stack && stack->last_applied_value;
}

const StateAttribute* State::getLastAppliedTextureAttribute(unsigned int unit, StateAttribute::Type type,
                                                            unsigned int member) const
{
    const AttributeStack* stack = findStack(_attributeMap, _textureAttributeMapList, unit, {type, member});
    return stack ? stack->last_applied_attribute : nullptr;
}

const Viewport* State::getCurrentViewport() const
{
    return static_cast<const Viewport*>(getLastAppliedAttribute(StateAttribute::VIEWPORT));
}

State::CurrentUniform& State::currentUniform(unsigned int nameID)
{
    if (nameID >= _currentUniforms.size()) _currentUniforms.resize(nameID + 1);
    return _currentUniforms[nameID];
}

void State::applyShaderCompositionUniform(const Uniform* uniform, StateAttribute::OverrideValue value)
{
    if (!uniform || uniform->getName().empty()) return;
    CurrentUniform& current = currentUniform(uniform->getNameID());
    if (current.fromAttribute.get() == uniform) return;
    current.fromAttribute = uniform;
    _currentShaderCompositionUniformList[uniform->getName()] = {const_cast<Uniform*>(uniform), value};
}

std::string State::getDefineString(const ShaderDefines& names)
{
    if (names.empty()) return {};
    _stacks->refreshDefines();
    std::string lines;
    for (const std::string& name : names)
    {
        const auto found = _defineMap.currentDefines.find(name);
        if (found == _defineMap.currentDefines.end()) continue;
        const std::string& text = found->second.first;
        lines.append("#define ").append(name).append(text.empty() || text.front() == '(' ? "" : " ").append(text) +=
            '\n';
    }
    return lines;
}

bool State::supportsShaderRequirement(const std::string& name)
{
    _stacks->refreshDefines();
    return _defineMap.currentDefines.contains(name);
}

bool State::supportsShaderRequirements(const ShaderDefines& names)
{
    return std::ranges::all_of(names, [this](const std::string& name) { return supportsShaderRequirement(name); });
}
} // namespace osg
