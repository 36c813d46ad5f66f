#pragma once

#include <string_view>

namespace native
{

// Numbers in every spelling that writers of these files use, whatever the locale. Each takes a whole token or fails.

/// Decimal, hexadecimal after "0x", octal after "0"; a real is truncated.
bool parseNumber(std::string_view token, long long& value);

/// Also hexadecimal integers, and the C runtimes' words for NaN and infinity. Out of range gives infinity or zero.
bool parseNumber(std::string_view token, double& value);

} // namespace native
