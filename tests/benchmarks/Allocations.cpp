#include "Allocations.h"

#include <cstdlib>
#include <new>

namespace
{
thread_local std::size_t allocations = 0;
}

std::size_t benchmarks::allocationCount() { return allocations; }

// Once inlined, these would look to the compiler like free() on memory from new.
[[gnu::noinline]] void* operator new(std::size_t size)
{
    ++allocations;
    if (void* memory = std::malloc(size ? size : 1)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
