#pragma once

#include <cstddef>
#include <typeinfo>

namespace osg
{

/// Starts to load the cache lines of the first bytes of an object. Any address is safe.
template<std::size_t bytes = 1> inline void prefetch([[maybe_unused]] const void* object)
{
#if defined(__GNUC__)
    for (std::size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(static_cast<const char*>(object) + offset);
#endif
}

/// True only if the object is a T and not a subclass. It compares addresses and never names, so it is quick, and it
/// may miss a T from another shared library: use it only to choose a short cut.
template<class T, class Base> inline bool isExactly(const Base& object) { return &typeid(object) == &typeid(T); }

} // namespace osg
