#pragma once

#include <osg/Export>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

namespace osg
{

/// Places small objects one after another, so that a pool is read from memory in order however fragmented the heap is.
/// An object may outlive the allocator and be freed on any thread. Memory goes when its last object does.
class OSG_EXPORT BlockAllocator
{
public:
    BlockAllocator() = default;
    BlockAllocator(const BlockAllocator&) = delete;
    BlockAllocator& operator=(const BlockAllocator&) = delete;
    ~BlockAllocator() { release(_block); }

    void* allocate(std::size_t size)
    {
        if (_used + size > blockSize) startBlock();
        ++_block->first->users;
        void* place = reinterpret_cast<char*>(_block) + _used;
        _used += size;
        return place;
    }

    static void release(void* object)
    {
        // Blocks are aligned to their size, so an object needs no pointer to its block.
        auto* block = reinterpret_cast<Header*>(reinterpret_cast<std::uintptr_t>(object) & ~(blockSize - 1));
        Header* first = block ? block->first : nullptr;
        if (first && --first->users == 0) ::operator delete(first, std::align_val_t(first->regionSize));
    }

private:
    static constexpr std::size_t blockSize = 32768;

    struct alignas(64) Header
    {
        Header* first; ///< of the blocks that were allocated together. Only its other members count.
        std::size_t regionSize = 0;
        std::atomic<int> users{1};
    };

    void startBlock();

    Header* _block = nullptr;
    std::size_t _numRegions = 0;
    std::size_t _used = blockSize;
};

/// The base of a class that is made with new (allocator) and deleted like any other.
struct BlockAllocated
{
    static void* operator new(std::size_t size, BlockAllocator& allocator) { return allocator.allocate(size); }
    static void operator delete(void* object, BlockAllocator&) { BlockAllocator::release(object); }
    static void operator delete(void* object) { BlockAllocator::release(object); }
};

} // namespace osg
