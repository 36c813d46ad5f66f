#pragma once

#include <cstddef>

namespace benchmarks
{
/// How often this thread has called operator new.
std::size_t allocationCount();
} // namespace benchmarks
