#include <osgDB/ConvertBase64>

#include <algorithm>
#include <array>
#include <string_view>

namespace osgDB
{

namespace
{

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int base64LineLength = 72;

constexpr std::array<int, 256> base64Values = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < 64; ++value) values[static_cast<unsigned char>(base64Digits[value])] = value;
    return values;
}();

template<class Convert> void convertInParts(std::istream& in, std::ostream& out, int partSize, Convert convert)
{
    std::vector<char> part(partSize), converted(2 * part.size() + 1);
    while (in.read(part.data(), partSize).gcount() > 0)
        out.write(converted.data(), convert(part.data(), static_cast<int>(in.gcount()), converted.data()));
}

} // namespace

Base64encoder::Base64encoder(int bufferSize) : _bufferSize(std::max(1, bufferSize)) {}

int Base64encoder::encode(char value)
{
    return static_cast<unsigned char>(value) < 64 ? base64Digits[static_cast<unsigned char>(value)] : '=';
}

int Base64encoder::encode(const char* bytes, const int length, char* text)
{
    char* out = text;
    for (int i = 0; i < length; ++i)
    {
        _bits = _bits << 8 | static_cast<unsigned char>(bytes[i]);
        for (_bitCount += 8; _bitCount >= 6; ++_column)
        {
            _bitCount -= 6;
            *out++ = base64Digits[_bits >> _bitCount & 63];
        }
        if (_column < base64LineLength) continue;
        *out++ = '\n';
        _column = 0;
    }
    return static_cast<int>(out - text);
}

int Base64encoder::encode_end(char* text)
{
    char* out = text;
    if (_bitCount > 0)
    {
        *out++ = base64Digits[_bits << (6 - _bitCount) & 63];
        out = std::fill_n(out, 3 - _column % 4, '=');
    }
    *out++ = '\n';
    _bitCount = _column = 0;
    return static_cast<int>(out - text);
}

void Base64encoder::encode(std::istream& bytes, std::ostream& text)
{
    _bitCount = _column = 0;
    convertInParts(bytes, text, _bufferSize,
                   [this](const char* in, int length, char* out) { return encode(in, length, out); });
    char end[4];
    text.write(end, encode_end(end));
}

void Base64encoder::encode(const char* bytes, int length, std::string& text)
{
    _bitCount = _column = 0;
    std::string encoded(2 * static_cast<std::size_t>(std::max(length, 0)) + 5, '\0');
    const int body = encode(bytes, length, encoded.data());
    encoded.resize(body + encode_end(encoded.data() + body));
    text = std::move(encoded);
}

Base64decoder::Base64decoder(int bufferSize) : _bufferSize(std::max(1, bufferSize)) {}

int Base64decoder::decode(char character) { return base64Values[static_cast<unsigned char>(character)]; }

int Base64decoder::decode(const char* text, const int length, char* bytes)
{
    int count = 0;
    for (int i = 0; i < length; ++i)
    {
        if (text[i] == '=') _bitCount = 0;
        const int value = decode(text[i]);
        if (value < 0) continue;
        _bits = _bits << 6 | value;
        _bitCount += 6;
        if (_bitCount < 8) continue;
        _bitCount -= 8;
        bytes[count++] = static_cast<char>(_bits >> _bitCount);
    }
    return count;
}

void Base64decoder::decode(std::istream& text, std::ostream& bytes)
{
    _bitCount = 0;
    convertInParts(text, bytes, _bufferSize,
                   [this](const char* in, int length, char* out) { return decode(in, length, out); });
}

char* Base64decoder::decode(const std::vector<std::string>& texts, std::vector<unsigned int>& ends)
{
    std::size_t room = 1;
    for (const std::string& text : texts) room += text.size();
    char* bytes = new char[room]();

    ends.clear();
    unsigned int end = 0;
    for (const std::string& text : texts)
    {
        _bitCount = 0;
        end += decode(text.data(), static_cast<int>(text.size()), bytes + end);
        ends.push_back(end);
    }
    return bytes;
}

} // namespace osgDB
