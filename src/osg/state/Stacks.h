#pragma once

#include "osg/pipeline/Pipeline.h"

namespace osg
{
/// The work on State's stacks. Pushes and pops list the stacks that they touch, and apply() visits only those.
struct State::Stacks
{
    explicit Stacks(State& owner) : state(owner) {}

    void push(const StateSet& stateset);
    void pop(const StateSet& stateset);
    void applyChanged();
    void applyChangedDefines();
    /// For the shaders that are compiled now, which may be before any apply().
    void refreshDefines()
    {
        if (state._defineMap.changed && !holdsAppliedDefines) applyChangedDefines();
    }
    void clear();

    bool apply(ModeStack& stack, bool enabled);
    bool apply(AttributeStack& stack, const StateAttribute* attribute);
    /// Records an attribute as the one in effect.
    void noteApplied(AttributeStack& stack, const StateAttribute* attribute);
    /// Tells the pipeline which of the scene's components are on, if that may have changed.
    void updateComponents()
    {
        if (componentsChanged) collectComponents();
    }

    void touch(ModeStack& stack) { list(stack, changedModes); }
    void touch(AttributeStack& stack) { list(stack, changedAttributes); }
    void touch(UniformStack& stack) { list(stack, changedUniforms); }

    template<class Visit> void forEachMode(Visit visit) { forEach(state._modeMap, state._textureModeMapList, visit); }
    template<class Visit> void forEachAttribute(Visit visit)
    {
        forEach(state._attributeMap, state._textureAttributeMapList, visit);
    }

    State& state;
    bool componentsChanged = false;
    /// After apply(stateset), that StateSet's defines hold until the stack is next pushed, popped or applied.
    bool holdsAppliedDefines = false;

    /// Shortcuts past the maps, for the slots that nearly every StateSet uses. Null until a slot is first used.
    static constexpr unsigned shortcutTypes = 64, shortcutUnits = 4;
    AttributeStack* attributeShortcuts[1 + shortcutUnits][shortcutTypes] = {};

private:
    template<class Stack> static void list(Stack& stack, std::vector<Stack*>& changed)
    {
        if (!stack.changed) changed.push_back(&stack);
        stack.changed = true;
    }

    template<class Map, class Visit> static void forEach(Map& plain, std::vector<Map>& units, Visit visit)
    {
        for (auto& entry : plain) visit(entry.second);
        for (Map& unit : units)
            for (auto& entry : unit) visit(entry.second);
    }

    template<class Visit> void forEachEntry(const StateSet& stateset, Visit visit);
    UniformStack& uniformStack(const std::string& name);
    void applyChangedAttributes();
    void applyChangedModes();
    void applyChangedUniforms();
    void send(ModeStack& stack);
    void collectComponents();
    std::size_t depthOf(const AttributeStack& stack) const;
    bool isSwitchedOn(const StateAttribute& attribute, unsigned unit) const;
    void takeOverModes();

    std::vector<ModeStack*> changedModes;
    std::vector<AttributeStack*> changedAttributes;
    std::vector<UniformStack*> changedUniforms;

    /// The slots whose applied attribute has a component of its own, with that attribute kept alive.
    std::vector<std::pair<AttributeStack*, ref_ptr<const StateAttribute>>> withComponents;
    pipeline::SceneComponents components;
    std::vector<GLenum> takenOverModes, modesToTakeOver;
};
} // namespace osg
