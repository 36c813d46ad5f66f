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
    char* next = reinterpret_cast<char*>(_block);
    if (_blocksLeft > 0)
    {
        _block = new (next + blockSize) Header{_block->first};
        --_blocksLeft;
    }
    else
    {
        const std::size_t size = _numRegions++ < mostSingleBlocks ? blockSize : hugePageSize;
        void* region = ::operator new(size, std::align_val_t(size));
#if defined(MADV_HUGEPAGE)
        if (size == hugePageSize) madvise(region, size, MADV_HUGEPAGE);
#endif
        release(next);
        _block = new (region) Header{static_cast<Header*>(region), size};
        _blocksLeft = size / blockSize - 1;
    }
    _used = sizeof(Header);
}
} // namespace osg
