#include "osgPlugins/osg/TextScanning.h"

#include <gtest/gtest.h>

#include <charconv>
#include <cmath>
#include <random>

namespace
{

/// Whether the shortcut took the number. If it did, the value must be that of the standard library.
template<class T> bool shortcutAgrees(const std::string& number)
{
    const std::string text = number + std::string(24, ' ');
    T quick = 0, exact = 0;
    const char* stop = native::parseShortDecimal(text.data(), text.data() + text.size(), quick);
    if (!stop) return false;
    EXPECT_EQ(stop, std::from_chars(text.data(), text.data() + text.size(), exact).ptr) << number;
    EXPECT_EQ(quick, exact) << number;
    EXPECT_EQ(std::signbit(quick), std::signbit(exact)) << number;
    return true;
}

TEST(TextScanning, ShortDecimalsAreRoundedAsTheStandardLibraryRoundsThem)
{
    std::mt19937 dice(7);
    const auto digits = [&](unsigned most) {
        std::string text(1 + dice() % most, '0');
        for (char& digit : text) digit = char('0' + dice() % 10);
        return text;
    };
    int taken = 0;
    for (int i = 0; i < 20000; ++i)
    {
        const std::string whole = (dice() % 2 ? "-" : "") + digits(i % 2 ? 2 : 10), real = whole + '.' + digits(10);
        taken += shortcutAgrees<float>(real) + shortcutAgrees<double>(real) + shortcutAgrees<int>(whole);
    }
    EXPECT_GT(taken, 30000);
    EXPECT_TRUE(shortcutAgrees<float>("-0"));
}

TEST(TextScanning, OtherSpellingsAreLeftToTheFullParser)
{
    for (const char* text : {"1e5", "0x10", "nan", "-", ".5", "1,5", "1.#INF", "1\xe9", "1:"})
        EXPECT_FALSE(shortcutAgrees<double>(text)) << text;
    EXPECT_FALSE(shortcutAgrees<int>("010"));
}

TEST(TextScanning, OnlyWhiteSpaceEndsAWord)
{
    for (const std::string word : {"a", "12345678", "caf\xc3\xa9-and-more", "with\x01-a-control-character"})
        for (const char space : {' ', '\t', '\r', '\n'})
        {
            const std::string text = word + space + "the next words";
            EXPECT_EQ(native::findSpace(text.data(), text.data() + text.size()), text.data() + word.size());
        }
}

} // namespace
