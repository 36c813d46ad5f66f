#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

namespace osg
{

/// Places small objects one after another, so that a pool is read from memory in order however fragmented the heap is.
/// An object may outlive the allocator and be freed on any thread. A block goes when its last object does.
class BlockAllocator
{
public:
    BlockAllocator() = default;
    BlockAllocator(const BlockAllocator&) = delete;
    BlockAllocator& operator=(const BlockAllocator&) = delete;
    ~BlockAllocator() { release(_block); }

    void* allocate(std::size_t size)
    {
        if (_used + size > blockSize)
        {
            Header* fresh = new (::operator new(blockSize, std::align_val_t(blockSize))) Header;
            release(_block);
            _block = fresh;
            _used = sizeof(Header);
        }
        ++_block->users;
        void* place = reinterpret_cast<char*>(_block) + _used;
        _used += size;
        return place;
    }

    static void release(void* object)
    {
        // Blocks are aligned to their size, so an object needs no pointer to its block.
        auto* block = reinterpret_cast<Header*>(reinterpret_cast<std::uintptr_t>(object) & ~(blockSize - 1));
        if (block && --block->users == 0) ::operator delete(block, std::align_val_t(blockSize));
    }

private:
    static constexpr std::size_t blockSize = 32768;

    struct alignas(64) Header
    {
        std::atomic<int> users{1};
    };

    Header* _block = nullptr;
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
