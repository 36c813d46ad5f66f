#include "VertexLayout.h"

#include "Pipeline.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace osg::pipeline
{
unsigned VertexLayout::slotAt(unsigned location) const
{
    return conventional ? VertexSlotCount : unsigned(std::ranges::find(locations, location) - locations.begin());
}

void VertexLayout::makeRoom(std::uint32_t claimedLocations, unsigned usedSlots)
{
    constexpr unsigned promisedLocations = 16;
    const auto isClaimed = [&](unsigned location) { return location < 32 && (claimedLocations >> location & 1); };
    for (unsigned slot = 0; slot < VertexSlotCount; ++slot)
    {
        if (!isClaimed(locations[slot])) continue;
        // An input that is bound to 0 in place of gl_Vertex is given the vertices.
        if (slot == VertexPosition && !(usedSlots & 1)) continue;
        locations[slot] = nowhere;
        for (unsigned location = promisedLocations; (usedSlots >> slot & 1) && location-- > 0;)
        {
            const unsigned holder = slotAt(location);
            if (isClaimed(location) || (usedSlots >> holder & 1)) continue;
            if (holder < VertexSlotCount) locations[holder] = nowhere;
            locations[slot] = location;
            break;
        }
    }
}

std::string nameOfSlot(unsigned slot)
{
    switch (slot)
    {
    case VertexPosition: return "Vertex";
    case VertexNormal: return "Normal";
    case VertexColor: return "Color";
    case VertexSecondaryColor: return "SecondaryColor";
    case VertexFogCoord: return "FogCoord";
    default: return "MultiTexCoord" + std::to_string(slot - VertexTexCoord0);
    }
}

VertexLayout layoutOfAliases(const State& state)
{
    VertexLayout layout{false, {}};
    layout.locations.fill(VertexLayout::nowhere);
    layout.locations[VertexPosition] = state.getVertexAlias()._location;
    layout.locations[VertexNormal] = state.getNormalAlias()._location;
    layout.locations[VertexColor] = state.getColorAlias()._location;
    layout.locations[VertexSecondaryColor] = state.getSecondaryColorAlias()._location;
    layout.locations[VertexFogCoord] = state.getFogCoordAlias()._location;
    for (unsigned unit = 0; unit < std::min<std::size_t>(maxTextureUnits, state.getTexCoordAliasList().size()); ++unit)
        layout.locations[VertexTexCoord0 + unit] = state.getTexCoordAliasList()[unit]._location;
    return layout;
}

const VertexLayout& shared(const VertexLayout& layout)
{
    if (layout == standardLayout) return standardLayout;
    static std::mutex mutex;
    static auto& layouts = *new std::set<VertexLayout>;
    const std::lock_guard lock(mutex);
    return *layouts.insert(layout).first;
}

const VertexLayout& currentLayout(State& state)
{
    if (state.getPipeline().usesConventionalArrays()) return conventionalLayout;
    const Program::PerContextProgram* program = state.getLastAppliedProgramObject();
    return program ? ProgramInputs::of(*program, *state.get<GLExtensions>()).layout() : standardLayout;
}
} // namespace osg::pipeline
