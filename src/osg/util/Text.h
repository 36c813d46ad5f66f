#pragma once

// Text handling that gives the same result in any locale.

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace osg::text
{

inline constexpr std::string_view whitespace = " \t\r\n";

inline char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower) c = lowerCase(c);
    return lower;
}

inline bool equalIgnoringCase(std::string_view a, std::string_view b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

inline std::string_view trimmed(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(whitespace);
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(whitespace) + 1 - first);
}

/// The non-empty runs between any of the separators.
inline std::vector<std::string> split(std::string_view text, std::string_view separators = whitespace)
{
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();)
    {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (end > start) parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

/// The whole text as a decimal or 0x number that fits the type.
template<class Number> std::optional<Number> toNumber(std::string_view text)
{
    if (text.starts_with('+')) text.remove_prefix(1);
    const char* end = text.data() + text.size();
    Number value{};
    std::from_chars_result result{};
    if (!text.starts_with("0x") && !text.starts_with("0X"))
        result = std::from_chars(text.data(), end, value);
    else if constexpr (std::is_integral_v<Number>)
        result = std::from_chars(text.data() + 2, end, value, 16);
    else
        result = std::from_chars(text.data() + 2, end, value, std::chars_format::hex);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return value;
}

} // namespace osg::text
