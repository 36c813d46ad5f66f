#pragma once

#include <osg/Transform>

#include <cstddef>
#include <cstdint>
#include <typeinfo>

namespace osg
{

/// Starts to load the cache lines of an object's bytes from `begin` up to `end`. Any address is safe.
template<std::size_t end = 1, std::size_t begin = 0> inline void prefetch([[maybe_unused]] const void* object)
{
#if defined(__GNUC__)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + begin));
    // Objects are not aligned to lines, so the last word may lie on one more.
    if constexpr (begin + 8 < end) prefetch<end, (begin + 64 < end ? begin + 64 : end - 1)>(object);
    // Without this, GCC finds that a function which only prefetches has no effect, and removes the calls to it.
    asm volatile("");
#endif
}

/// Asks for a node's type and the last members of Node, and for the children and matrix that may follow them.
template<std::size_t end = sizeof(Transform) + 8 + sizeof(Matrix)> inline void prefetchPlacement(const Node* node)
{
    prefetch<sizeof(Referenced)>(node);
    prefetch<end, sizeof(Node) - 48>(node);
}

/// True only if the object is a T and not a subclass. It compares addresses and never names, so it is quick, and it
/// may miss a T from another shared library: use it only to choose a short cut.
template<class T, class Base> inline bool isExactly(const Base& object) { return &typeid(object) == &typeid(T); }

} // namespace osg
