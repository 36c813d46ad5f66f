#include <osg/Math>

#include <charconv>
#include <cstring>
#include <string_view>

namespace osg
{

double asciiToDouble(const char* str)
{
    if (!str) return 0.0;

    std::string_view text(str + std::strspn(str, " \t"));
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);

    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);

    double value = 0.0;
    std::from_chars(text.data(), text.data() + text.size(), value,
                    hexadecimal ? std::chars_format::hex : std::chars_format::general);
    return negative ? -value : value;
}

double findAsciiToDouble(const char* str) { return str ? asciiToDouble(std::strpbrk(str, "0123456789")) : 0.0; }

} // namespace osg
