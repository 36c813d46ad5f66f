#pragma once

#include <osgParticle/Particle>

#include <cstdint>

namespace osgParticle
{
/// For loops over many particles: starts to load the first bytes of one that the loop will soon reach.
template<std::size_t Bytes> void prefetchAhead(const Particle& current)
{
    constexpr std::size_t distance = 32, cacheLine = 64;
    // As a number, since it may lie past the end. A prefetch never faults.
    const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(&current) + distance * sizeof(Particle);
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < Bytes; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const void*>(ahead + offset));
}
} // namespace osgParticle
