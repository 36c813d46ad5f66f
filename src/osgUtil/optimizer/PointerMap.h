#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace osgUtil::passes
{

/// A hash table from addresses, in one block of memory. Passes note things about every node of a scene, and one
/// allocation for each note would cost more than the pass's own work.
template<class Value> class PointerMap
{
public:
    /// The pointer is good until the next addition. Null is never a key.
    Value* find(const void* key)
    {
        Slot& slot = slotFor(key);
        return slot.key ? &slot.value : nullptr;
    }

    Value& operator[](const void* key)
    {
        if (_size * 2 >= _slots.size()) grow();
        Slot& slot = slotFor(key);
        _size += !std::exchange(slot.key, key);
        return slot.value;
    }

private:
    struct Slot
    {
        const void* key = nullptr;
        Value value{};
    };

    Slot& slotFor(const void* key)
    {
        for (std::size_t place = reinterpret_cast<std::uintptr_t>(key) * 0x9E3779B97F4A7C15u >> 32;; ++place)
            if (Slot& slot = _slots[place & (_slots.size() - 1)]; slot.key == key || !slot.key) return slot;
    }

    void grow()
    {
        for (const Slot& slot : std::exchange(_slots, std::vector<Slot>(_slots.size() * 2)))
            if (slot.key) slotFor(slot.key) = slot;
    }

    std::vector<Slot> _slots = std::vector<Slot>(8);
    std::size_t _size = 0;
};

} // namespace osgUtil::passes
