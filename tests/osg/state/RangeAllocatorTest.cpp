#include "osg/batching/RangeAllocator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

TEST(RangeAllocatorTest, StretchesNeverOverlapAndJoinAgainWhenGivenBack)
{
    constexpr std::uint32_t capacity = 200;
    osg::batching::RangeAllocator allocator(capacity);
    std::vector<bool> used(capacity);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> held;
    std::mt19937 dice(3);
    const auto giveOneBack = [&] {
        std::swap(held[dice() % held.size()], held.back());
        allocator.giveBack(held.back().first, held.back().second);
        std::fill_n(used.begin() + held.back().first, held.back().second, false);
        held.pop_back();
    };
    for (int step = 0; step < 2000; ++step)
    {
        const std::uint32_t size = 1 + dice() % 30;
        const std::optional<std::uint32_t> start = allocator.take(size);
        if (!start)
        {
            ASSERT_EQ(std::search_n(used.begin(), used.end(), size, false), used.end());
            giveOneBack();
            continue;
        }
        for (std::uint32_t i = *start; i < *start + size; ++i) ASSERT_FALSE(used.at(i));
        std::fill_n(used.begin() + *start, size, true);
        held.emplace_back(*start, size);
    }
    while (!held.empty()) giveOneBack();
    EXPECT_EQ(allocator.take(capacity), 0u);
}
