#pragma once

#include "FixedFunctionState.h"

#include <string>

namespace osg
{
class State;
}

namespace osg::pipeline
{
/// Where a draw's program expects the fixed-function vertex inputs. Equal layouts are one object, so that vertex array
/// objects can be told apart by its address.
struct VertexLayout
{
    static constexpr std::uint8_t nowhere = 0xFF;

    bool conventional; ///< through glVertexPointer and its kin
    std::array<std::uint8_t, VertexSlotCount> locations;

    /// VertexSlotCount if none is there.
    unsigned slotAt(unsigned location) const;
    /// Moves the slots out of the claimed locations: those in use to free ones, and the others to nowhere. Both
    /// arguments are bit sets.
    void makeRoom(std::uint32_t claimedLocations, unsigned usedSlots);

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
    auto operator<=>(const VertexLayout&) const = default;
};

/// Each input at the location that is its VertexSlot, as composed programs have them.
inline constexpr VertexLayout standardLayout{false, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
inline constexpr VertexLayout conventionalLayout{true, {}};

/// "Vertex", "MultiTexCoord0" and so on.
std::string nameOfSlot(unsigned slot);
VertexLayout layoutOfAliases(const State& state);
/// The one object with this value. It is never deleted.
const VertexLayout& shared(const VertexLayout& layout);

/// Valid once the StateSet has been applied.
const VertexLayout& currentLayout(State& state);
} // namespace osg::pipeline
