#pragma once

#include <mutex>

namespace osgSim
{
/// Locks every list of impostor sprites. Sprites move between the Impostors of a context, which several threads may
/// cull.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lockSprites();
} // namespace osgSim
