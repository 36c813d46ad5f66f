// Follows the ShaderComponents of the applied attributes, and the modes that they take over.
#include "Stacks.h"

#include <osg/ShaderMode>

#include <algorithm>

namespace osg
{
namespace
{
/// Null also for the empty component of a default ShaderAttribute.
const ShaderComponent* sceneComponentOf(const StateAttribute* attribute)
{
    const ShaderComponent* component = attribute ? attribute->getOwnShaderComponent() : nullptr;
    return component && (component->getNumShaders() > 0 || component->asShaderMode()) ? component : nullptr;
}

/// Asks whether any of an attribute's modes is on.
struct ModeQuery : StateAttribute::ModeUsage
{
    ModeQuery(const State& of, unsigned at) : state(of), unit(at) {}
    void usesMode(GLenum mode) override { note(state.getLastAppliedMode(mode)); }
    void usesTextureMode(GLenum mode) override { note(state.getLastAppliedTextureMode(unit, mode)); }
    void note(bool enabled)
    {
        anyMode = true;
        anyEnabled |= enabled;
    }

    const State& state;
    unsigned unit;
    bool anyMode = false, anyEnabled = false;
};
} // namespace

void State::Stacks::noteApplied(AttributeStack& stack, const StateAttribute* attribute)
{
    if (attribute && !stack.global_default_attribute)
        stack.global_default_attribute = attribute->cloneType()->asStateAttribute();
    stack.last_applied_attribute = attribute;
    const ShaderComponent* component = sceneComponentOf(attribute);
    if (!component && !stack.last_applied_shadercomponent) return;
    stack.last_applied_shadercomponent = component;
    std::erase_if(withComponents, [&](const auto& entry) { return entry.first == &stack; });
    if (component) withComponents.emplace_back(&stack, attribute);
    componentsChanged = true;
}

/// How many StateSets lie on the stack up to the last that has the slot's attribute.
std::size_t State::Stacks::depthOf(const AttributeStack& stack) const
{
    for (std::size_t depth = state._stateStateStack.size(); depth > 0; --depth)
    {
        const StateSet* stateset = state._stateStateStack[depth - 1];
        if (!stateset) continue;
        const StateAttribute* held = stack.unit == NO_UNIT
                                         ? stateset->getAttribute(stack.slot.first, stack.slot.second)
                                         : stateset->getTextureAttribute(stack.unit, stack.slot.first);
        if (held && held == stack.last_applied_attribute) return depth;
    }
    return 0;
}

bool State::Stacks::isSwitchedOn(const StateAttribute& attribute, unsigned unit) const
{
    ModeQuery query(state, unit);
    attribute.getModeUsage(query);
    for (const GLenum mode : attribute.getOwnShaderComponent()->getGLModes()) query.usesMode(mode);
    return query.anyEnabled || !query.anyMode;
}

void State::Stacks::collectComponents()
{
    componentsChanged = false;
    components.clear();
    modesToTakeOver.clear();
    if (withComponents.size() > 1)
        std::ranges::sort(withComponents, {}, [this](const auto& entry) {
            return std::tuple(depthOf(*entry.first), entry.first->slot, entry.first->unit);
        });
    for (const auto& [stack, attribute] : withComponents)
    {
        auto* component = const_cast<ShaderComponent*>(attribute->getOwnShaderComponent());
        if (!component || !state._shaderCompositionEnabled) continue;
        const unsigned index = stack->unit == NO_UNIT ? stack->slot.second : stack->unit;
        components.push_back({component, {stack->slot.first, index}, isSwitchedOn(*attribute, stack->unit)});
        modesToTakeOver.insert(modesToTakeOver.end(), component->getGLModes().begin(), component->getGLModes().end());
    }
    state._pipeline->setSceneComponents(components);
    if (modesToTakeOver != takenOverModes) takeOverModes();
}

void State::Stacks::takeOverModes()
{
    takenOverModes.swap(modesToTakeOver);
    for (const std::vector<GLenum>* modes : {&modesToTakeOver, &takenOverModes})
        for (const GLenum mode : *modes)
        {
            ModeStack& stack = state.modeStack(NO_UNIT, mode);
            stack.takenOver = std::ranges::find(takenOverModes, mode) != takenOverModes.end();
            if (stack.known) send(stack);
        }
}
} // namespace osg
