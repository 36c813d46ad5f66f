#include "TextNumbers.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace native
{

namespace
{

/// Removes any sign, and returns whether it was a minus.
bool takeSign(std::string_view& token)
{
    const bool negative = token.starts_with('-');
    if (negative || token.starts_with('+')) token.remove_prefix(1);
    return negative;
}

bool parseDigits(std::string_view digits, int base, unsigned long long& value)
{
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    return error == std::errc() && stop == digits.data() + digits.size();
}

bool parseHex(std::string_view token, unsigned long long& value)
{
    return (token.starts_with("0x") || token.starts_with("0X")) && parseDigits(token.substr(2), 16, value);
}

bool parseMagnitude(std::string_view token, double& value)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (unsigned long long bits = 0; parseHex(token, bits))
    {
        value = static_cast<double>(bits);
        return true;
    }
    if (token.starts_with("1.#"))
    {
        value = token.starts_with("1.#INF") ? infinity : std::numeric_limits<double>::quiet_NaN();
        return true;
    }
    const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    if (error == std::errc::result_out_of_range) value = token.find('-') == std::string_view::npos ? infinity : 0.0;
    return error != std::errc::invalid_argument && stop == token.data() + token.size() && !token.starts_with('-');
}

} // namespace

bool parseNumber(std::string_view token, long long& value)
{
    const bool negative = takeSign(token);
    unsigned long long magnitude = 0;
    if (!parseHex(token, magnitude) && !parseDigits(token, token.starts_with('0') ? 8 : 10, magnitude))
    {
        double real = 0;
        if (!parseMagnitude(token, real) || !(real < 0x1p63)) return false;
        magnitude = static_cast<unsigned long long>(real);
    }
    value = static_cast<long long>(negative ? 0 - magnitude : magnitude);
    return true;
}

bool parseNumber(std::string_view token, double& value)
{
    const bool negative = takeSign(token);
    if (!parseMagnitude(token, value)) return false;
    if (negative) value = -value;
    return true;
}

} // namespace native
