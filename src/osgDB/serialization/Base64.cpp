#include "Base64.h"

#include <array>
#include <cstdint>

namespace osgDB::serialization
{

namespace
{

constexpr std::string_view base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::array<int, 256> base64Values = [] {
    std::array<int, 256> values = {};
    values.fill(-1);
    for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(base64Alphabet[i])] = i;
    return values;
}();

} // namespace

std::string encodeBase64(std::string_view bytes)
{
    constexpr std::size_t bytesPerLine = 54;
    std::string text;
    text.reserve(bytes.size() / bytesPerLine * 73 + 80);
    for (std::size_t start = 0; start < bytes.size(); start += 3)
    {
        const std::string_view group = bytes.substr(start, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) bits |= std::uint32_t(std::uint8_t(group[i])) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= group.size() ? base64Alphabet[(bits >> (18 - 6 * i)) & 63] : '=';
        if ((start + group.size()) % bytesPerLine == 0) text += '\n';
    }
    return text += '\n';
}

void appendDecodedBase64(std::string_view text, std::string& bytes)
{
    const std::size_t start = bytes.size();
    bytes.resize(start + text.size() / 4 * 3 + 3);
    char* next = &bytes[start];
    std::uint32_t bits = 0;
    int held = 0;
    for (char c : text)
    {
        const int value = base64Values[static_cast<unsigned char>(c)];
        if (value < 0) continue;
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *next++ = static_cast<char>(bits >> held);
    }
    bytes.resize(next - bytes.data());
}

} // namespace osgDB::serialization
