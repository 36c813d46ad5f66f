// The inner loops of reading text. They take eight bytes at a time, which spares the mispredicted branch that ends a
// loop over single characters.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

namespace native
{

inline bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

constexpr std::uint64_t inEachByte(unsigned byte) { return byte * 0x0101010101010101u; }

/// With the first in the lowest bits.
inline std::uint64_t eightBytesAt(const char* text)
{
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text, sizeof bytes);
    return std::endian::native == std::endian::little ? bytes : __builtin_bswap64(bytes);
}

inline int firstNonZeroByte(std::uint64_t bytes) { return std::countr_zero(bytes) / 8; }

/// May stop early near the end.
inline const char* afterIndentation(const char* next, const char* end)
{
    for (; end - next >= 8; next += 8)
        if (const std::uint64_t others = eightBytesAt(next) ^ inEachByte(' ')) return next + firstNonZeroByte(others);
    return next;
}

[[gnu::always_inline]] inline const char* afterSpace(const char* next, const char* end, std::uint64_t& line)
{
    while (next != end && isSpace(*next))
    {
        if (*next++ != '\n') continue;
        ++line;
        next = afterIndentation(next, end);
    }
    return next;
}

inline const char* findSpace(const char* next, const char* end)
{
    for (; end - next >= 8; next += 8)
    {
        const std::uint64_t bytes = eightBytesAt(next);
        if (const std::uint64_t notAboveBlank = (bytes - inEachByte(' ' + 1)) & ~bytes & inEachByte(0x80))
        {
            next += firstNonZeroByte(notAboveBlank);
            break;
        }
    }
    while (next != end && !isSpace(*next)) ++next;
    return next;
}

/// Takes up to eight digits and returns their value. Eight bytes must be readable.
[[gnu::always_inline]] inline std::uint64_t takeDigits(const char*& next)
{
    std::uint64_t digits = eightBytesAt(next) ^ inEachByte('0');
    const int count = firstNonZeroByte((digits | (digits + inEachByte(0x80 - 10))) & inEachByte(0x80));
    if (count == 0) return 0;
    next += count;
    // Neighbours are joined into pairs, then fours, then one number.
    digits <<= 64 - 8 * count;
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    return (digits * 10000 + (digits >> 32)) & 0xffffffff;
}

/// A shortcut for numbers like 12 and -0.577. Returns the space after the number, or null for anything else. The
/// digits and the power of ten are both exact in T, so the one division rounds as std::from_chars does.
template<typename T>
[[gnu::always_inline]] inline const char* parseShortDecimal(const char* next, const char* end, T& value)
{
    constexpr int longest = 1 + 8 + 1 + 8;
    if (end - next <= longest) return nullptr;
    const bool negative = *next == '-';
    next += negative;
    const char* const first = next;
    std::uint64_t digits = takeDigits(next);
    if (next == first) return nullptr;

    if constexpr (std::is_floating_point_v<T>)
    {
        static constexpr std::uint32_t powersOfTen[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
        std::uint32_t scale = 1;
        if (*next == '.')
        {
            const char* const point = next++;
            const std::uint64_t fraction = takeDigits(next);
            scale = powersOfTen[next - point - 1];
            digits = digits * scale + fraction;
        }
        if (digits >> std::numeric_limits<T>::digits) return nullptr;
        static constexpr T signs[] = {1, -1};
        value = signs[negative] * T(std::int64_t(digits)) / T(scale);
    }
    else
    {
        const bool isOctal = *first == '0' && next - first > 1;
        if (isOctal) return nullptr;
        value = static_cast<T>(negative ? 0 - digits : digits);
    }
    return isSpace(*next) ? next : nullptr;
}

} // namespace native
