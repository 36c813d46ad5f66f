#include "BlockAllocator.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace osg
{
void BlockAllocator::startBlock()
{
    // Draw reads a pool out of order, and in a large one it would wait for the page tables.
    constexpr std::size_t hugePageSize = 2 << 20, mostSingleBlocks = 16;
    // A region is aligned to its size, so it ends at the next multiple of that.
    if (_block && (reinterpret_cast<std::uintptr_t>(_block) + blockSize) % _block->first->regionSize != 0)
        _block = new (reinterpret_cast<char*>(_block) + blockSize) Header{_block->first};
    else
    {
        const std::size_t size = _numRegions++ < mostSingleBlocks ? blockSize : hugePageSize;
        void* region = ::operator new(size, std::align_val_t(size));
#if defined(MADV_HUGEPAGE)
        if (size == hugePageSize) madvise(region, size, MADV_HUGEPAGE);
#endif
        release(_block);
        _block = new (region) Header{static_cast<Header*>(region), size};
    }
    _used = sizeof(Header);
}
} // namespace osg
