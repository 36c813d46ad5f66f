#include "Stacks.h"

#include "LibraryClasses.h"

#include <algorithm>

namespace osg
{
namespace
{
unsigned flagsOf(StateAttribute::GLModeValue value) { return value; }
template<class T> unsigned flagsOf(const std::pair<T, StateAttribute::OverrideValue>& entry) { return entry.second; }

/// The one rule of inheritance, for modes, attributes, uniforms and defines alike.
template<class Entry> void pushEntry(std::vector<Entry>& stack, const Entry& entry)
{
    const bool overridden = !stack.empty() && (flagsOf(stack.back()) & StateAttribute::OVERRIDE) &&
                            !(flagsOf(entry) & StateAttribute::PROTECTED);
    stack.push_back(overridden ? Entry(stack.back()) : entry);
}
} // namespace

State::ModeMap& State::getOrCreateTextureModeMap(unsigned int unit)
{
    if (unit >= _textureModeMapList.size()) _textureModeMapList.resize(unit + 1);
    return _textureModeMapList[unit];
}

State::AttributeMap& State::getOrCreateTextureAttributeMap(unsigned int unit)
{
    if (unit >= _textureAttributeMapList.size()) _textureAttributeMapList.resize(unit + 1);
    return _textureAttributeMapList[unit];
}

State::ModeStack& State::modeStack(unsigned int unit, GLenum mode)
{
    ModeStack& stack = (unit == NO_UNIT ? _modeMap : getOrCreateTextureModeMap(unit))[mode];
    stack.mode = mode;
    stack.unit = unit;
    return stack;
}

State::AttributeStack& State::attributeStack(unsigned int unit, const StateAttribute::TypeMemberPair& slot)
{
    const unsigned row = unit + 1;
    const bool hasShortcut = slot.second == 0 && slot.first < Stacks::shortcutTypes && row <= Stacks::shortcutUnits;
    if (hasShortcut && _stacks->attributeShortcuts[row][slot.first])
        return *_stacks->attributeShortcuts[row][slot.first];

    AttributeStack& stack = (unit == NO_UNIT ? _attributeMap : getOrCreateTextureAttributeMap(unit))[slot];
    stack.slot = slot;
    stack.unit = unit;
    if (hasShortcut) _stacks->attributeShortcuts[row][slot.first] = &stack;
    return stack;
}

State::UniformStack& State::Stacks::uniformStack(const std::string& name)
{
    const auto [position, isNew] = state._uniformMap.try_emplace(name);
    if (isNew) position->second.nameID = Uniform::getNameID(name);
    return position->second;
}

/// Marks the stack of each of the StateSet's entries as changed, and calls visit(the stack's vector, the entry).
template<class Visit> void State::Stacks::forEachEntry(const StateSet& stateset, Visit visit)
{
    const auto visitModes = [&](unsigned unit, const StateSet::ModeList& modes) {
        for (const auto& [mode, value] : modes)
        {
            ModeStack& stack = state.modeStack(unit, mode);
            touch(stack);
            visit(stack.valueVec, value);
        }
    };
    const auto visitAttributes = [&](unsigned unit, const StateSet::AttributeList& attributes) {
        for (const auto& [slot, entry] : attributes)
        {
            AttributeStack& stack = state.attributeStack(unit, slot);
            touch(stack);
            visit(stack.attributeVec, AttributePair(entry.first.get(), entry.second));
        }
    };
    // Textures come first, since the attributes that follow them may ask for their size.
    for (unsigned unit = 0; unit < stateset.getNumTextureAttributeLists(); ++unit)
        visitAttributes(unit, stateset.getTextureAttributeList()[unit]);
    for (unsigned unit = 0; unit < stateset.getNumTextureModeLists(); ++unit)
        visitModes(unit, stateset.getTextureModeList()[unit]);
    visitAttributes(NO_UNIT, stateset.getAttributeList());
    visitModes(NO_UNIT, stateset.getModeList());

    for (const auto& [name, entry] : stateset.getUniformList())
    {
        UniformStack& stack = uniformStack(name);
        touch(stack);
        visit(stack.uniformVec, UniformStack::UniformPair(entry.first.get(), entry.second));
    }
    for (const auto& [name, entry] : stateset.getDefineList())
    {
        DefineStack& stack = state._defineMap.map[name];
        stack.changed = state._defineMap.changed = true;
        visit(stack.defineVec, entry);
    }
}

void State::Stacks::push(const StateSet& stateset)
{
    holdsAppliedDefines = false;
    forEachEntry(stateset, [](auto& stack, const auto& entry) { pushEntry(stack, entry); });
}

void State::Stacks::pop(const StateSet& stateset)
{
    holdsAppliedDefines = false;
    forEachEntry(stateset, [](auto& stack, const auto&) {
        if (!stack.empty()) stack.pop_back();
    });
}

void State::Stacks::applyChanged()
{
    state.initializeExtensionProcs();
    holdsAppliedDefines = false;
    refreshDefines();
    applyChangedAttributes();
    applyChangedModes();
    updateComponents();
    applyChangedUniforms();
    if (state._lastAppliedProgramObject) state._lastAppliedProgramObject->applyUniforms(state);
    state._pipeline->keepApplicationCodeCurrent();
    if (state._checkGLErrors == ONCE_PER_ATTRIBUTE) state.checkGLErrors("State::apply");
}

void State::Stacks::applyChangedDefines()
{
    if (!state._defineMap.updateCurrentDefines()) return;
    state._pipeline->noteNewDefines();
    AttributeStack& programs = state.attributeStack(NO_UNIT, {StateAttribute::PROGRAM, 0});
    programs.last_applied_attribute = nullptr;
    touch(programs);
}

/// What an attribute's apply() itself applies is appended to the list, and stays there for the next time.
void State::Stacks::applyChangedAttributes()
{
    const std::size_t count = changedAttributes.size();
    for (std::size_t i = 0; i < count && i < changedAttributes.size(); ++i)
    {
        AttributeStack& stack = *changedAttributes[i];
        stack.changed = false;
        componentsChanged |= stack.last_applied_shadercomponent != nullptr;
        apply(stack,
              stack.attributeVec.empty() ? stack.global_default_attribute.get() : stack.attributeVec.back().first);
    }
    changedAttributes.erase(changedAttributes.begin(),
                            changedAttributes.begin() + std::min(count, changedAttributes.size()));
}

void State::Stacks::applyChangedModes()
{
    for (ModeStack* stack : changedModes)
    {
        stack->changed = false;
        apply(*stack, stack->valueVec.empty() ? stack->global_default_value
                                              : (stack->valueVec.back() & StateAttribute::ON) != 0);
    }
    changedModes.clear();
}

void State::Stacks::applyChangedUniforms()
{
    for (UniformStack* stack : changedUniforms)
    {
        stack->changed = false;
        state.currentUniform(stack->nameID).fromStateSet =
            stack->uniformVec.empty() ? nullptr : stack->uniformVec.back().first;
    }
    changedUniforms.clear();
}

bool State::Stacks::apply(ModeStack& stack, bool enabled)
{
    if (!stack.valid || (stack.known && stack.last_applied_value == enabled)) return false;
    stack.last_applied_value = enabled;
    componentsChanged |= !withComponents.empty();
    send(stack);
    return true;
}

void State::Stacks::send(ModeStack& stack)
{
    if (pipeline::Route(stack.route) == pipeline::Route::Undecided)
        stack.route = static_cast<unsigned char>(
            pipeline::routeOf(stack.mode, stack.unit != NO_UNIT, *state.get<GLExtensions>()));
    stack.known = true;
    state._pipeline->sendMode(pipeline::Route(stack.route), stack.unit, stack.mode,
                              stack.last_applied_value && !stack.takenOver);
    if (state._checkGLErrors == ONCE_PER_ATTRIBUTE) state.checkGLErrors(stack.mode);
}

bool State::Stacks::apply(AttributeStack& stack, const StateAttribute* attribute)
{
    if (!attribute || attribute == stack.last_applied_attribute) return false;
    if (stack.unit != NO_UNIT && !state.setActiveTextureUnit(stack.unit)) return false;

    const bool mayCallOpenGl = state._glExtensions->isCompatibilityProfile && !isOfLibraryClass(*attribute) &&
                               stack.slot.first != StateAttribute::PROGRAM;
    const bool foreign = mayCallOpenGl && attribute != stack.global_default_attribute.get();
    state._pipeline->countForeignAttributes(int(foreign) - int(stack.foreign));
    stack.foreign = foreign;

    noteApplied(stack, attribute);
    if (mayCallOpenGl)
        state._pipeline->applyForeignAttribute(*attribute);
    else
        attribute->apply(state);
    if (state._checkGLErrors == ONCE_PER_ATTRIBUTE) state.checkGLErrors(attribute);
    return true;
}

void State::Stacks::clear()
{
    state._stateStateStack.clear();
    forEachMode([this](ModeStack& stack) {
        stack.valueVec.clear();
        stack.known = false;
        touch(stack);
    });
    forEachAttribute([this](AttributeStack& stack) {
        stack.attributeVec.clear();
        noteApplied(stack, nullptr);
        touch(stack);
    });
    for (auto& entry : state._uniformMap) entry.second.uniformVec.clear();
    state._currentUniforms.clear();
    state._currentShaderCompositionUniformList.clear();
    holdsAppliedDefines = false;
    state._defineMap.map.clear();
    state._defineMap.changed = true;
    updateComponents();
}

bool State::DefineMap::updateCurrentDefines()
{
    changed = false;
    StateSet::DefineList visible;
    for (auto& [name, stack] : map)
    {
        stack.changed = false;
        if (!stack.defineVec.empty() && (stack.defineVec.back().second & StateAttribute::ON))
            visible.emplace_hint(visible.end(), name, stack.defineVec.back());
    }
    visible.swap(currentDefines);
    return visible != currentDefines;
}
} // namespace osg
