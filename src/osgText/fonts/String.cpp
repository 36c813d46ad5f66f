#include <osgText/String>

#include <osg/Notify>

#include <bit>
#include <cerrno>
#include <cwchar>
#include <iconv.h>
#include <langinfo.h>
#include <string_view>

namespace osgText
{
namespace
{
using namespace std::string_view_literals;

constexpr const char* codePointCharset = std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE";

struct Charset
{
    const char* name;
    std::size_t unit = 1;
    std::string_view mark = {};
};

constexpr Charset utf8{"UTF-8", 1, "\xEF\xBB\xBF"sv};
constexpr Charset utf16be{"UTF-16BE", 2, "\xFE\xFF"sv};
constexpr Charset utf16le{"UTF-16LE", 2, "\xFF\xFE"sv};
constexpr Charset utf32be{"UTF-32BE", 4, "\0\0\xFE\xFF"sv};
constexpr Charset utf32le{"UTF-32LE", 4, "\xFF\xFE\0\0"sv};

Charset charsetOf(std::string_view bytes, String::Encoding encoding)
{
    switch (encoding)
    {
    case String::ENCODING_UTF8: return utf8;
    case String::ENCODING_UTF16: return bytes.starts_with(utf16be.mark) ? utf16be : utf16le;
    case String::ENCODING_UTF16_BE: return utf16be;
    case String::ENCODING_UTF16_LE: return utf16le;
    case String::ENCODING_UTF32: return bytes.starts_with(utf32be.mark) ? utf32be : utf32le;
    case String::ENCODING_UTF32_BE: return utf32be;
    case String::ENCODING_UTF32_LE: return utf32le;
    case String::ENCODING_CURRENT_CODE_PAGE: return {nl_langinfo(CODESET)};
    case String::ENCODING_SIGNATURE:
        // The mark of UTF-32LE begins with that of UTF-16LE, so it is tried first.
        for (const Charset& charset : {utf8, utf32be, utf32le, utf16be, utf16le})
            if (bytes.starts_with(charset.mark)) return charset;
        break;
    case String::ENCODING_UNDEFINED: break;
    }
    return {nullptr};
}

/// Converts with iconv. A unit that cannot be converted gives the replacement, which is in the target's charset.
std::string convert(std::string_view bytes, const Charset& from, const char* to, std::string_view replacement)
{
    iconv_t converter = iconv_open(to, from.name);
    if (converter == reinterpret_cast<iconv_t>(-1))
    {
        OSG_WARN << "Cannot convert text from " << from.name << " to " << to << " on this system" << std::endl;
        return {};
    }
    std::string result;
    char* in = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left > 0;)
    {
        char buffer[1024];
        char* out = buffer;
        std::size_t room = sizeof buffer;
        const bool bad = iconv(converter, &in, &left, &out, &room) == std::size_t(-1) && errno != E2BIG;
        result.append(buffer, out);
        if (!bad) continue;
        result += replacement;
        const std::size_t skipped = std::min(left, from.unit);
        in += skipped;
        left -= skipped;
    }
    iconv_close(converter);
    return result;
}

std::string_view bytesOf(const unsigned int* codePoints, std::size_t count)
{
    return {reinterpret_cast<const char*>(codePoints), count * sizeof *codePoints};
}
} // namespace

void String::set(const std::string& bytes)
{
    const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
    assign(first, first + bytes.size());
}

void String::set(const wchar_t* text) { assign(text, text + (text ? std::wcslen(text) : 0)); }

void String::set(const std::string& bytes, Encoding encoding)
{
    const Charset charset = charsetOf(bytes, encoding);
    if (!charset.name) return set(bytes);

    std::string_view body = bytes;
    if (body.starts_with(charset.mark)) body.remove_prefix(charset.mark.size());
    const unsigned int replacement = 0xFFFD;
    const std::string converted = convert(body, charset, codePointCharset, bytesOf(&replacement, 1));
    resize(converted.size() / sizeof(value_type));
    converted.copy(reinterpret_cast<char*>(data()), converted.size());
}

std::string String::createUTF8EncodedString() const
{
    return convert(bytesOf(data(), size()), {codePointCharset, 4}, utf8.name, "\xEF\xBF\xBD");
}
} // namespace osgText
