#include <osgDB/ConvertUTF>

#include <osg/Notify>

#include <bit>
#include <cstring>
#include <cwchar>
#include <iconv.h>

namespace osgDB
{

namespace
{

constexpr const char* nativeUtf16 = std::endian::native == std::endian::little ? "UTF-16LE" : "UTF-16BE";

template<class To, class From> To recode(From source, const char* fromEncoding, const char* toEncoding)
{
    // No unit of either encoding becomes more than three of the other.
    To result(3 * source.size(), 0);
    char* in = reinterpret_cast<char*>(source.data());
    char* out = reinterpret_cast<char*>(result.data());
    std::size_t inLeft = source.size() * sizeof source[0], outLeft = result.size() * sizeof result[0];

    iconv_t converter = iconv_open(toEncoding, fromEncoding);
    if (converter != reinterpret_cast<iconv_t>(-1))
    {
        iconv(converter, &in, &inLeft, &out, &outLeft);
        iconv_close(converter);
    }
    if (inLeft > 0)
        OSG_WARN << "Cannot convert a text from " << fromEncoding << " to " << toEncoding << ": it is malformed"
                 << std::endl;
    result.resize(inLeft > 0 ? 0 : result.size() - outLeft / sizeof result[0]);
    return result;
}

} // namespace

std::string convertUTF16toUTF8(const wchar_t* source, unsigned sourceLength)
{
    // A wide literal holds whole code points where wchar_t has room for them.
    std::u16string units;
    for (const wchar_t c : std::wstring_view(source, sourceLength))
    {
        if (c > 0xFFFF) units += static_cast<char16_t>(0xD800 + ((c - 0x10000) >> 10));
        units += static_cast<char16_t>(c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
    }
    return recode<std::string>(units, nativeUtf16, "UTF-8");
}

std::wstring convertUTF8toUTF16(const char* source, unsigned sourceLength)
{
    const auto units = recode<std::u16string>(std::string(source, sourceLength), "UTF-8", nativeUtf16);
    return {units.begin(), units.end()};
}

std::string convertUTF16toUTF8(const wchar_t* source) { return convertUTF16toUTF8(source, std::wcslen(source)); }
std::string convertUTF16toUTF8(const std::wstring& source) { return convertUTF16toUTF8(source.data(), source.size()); }
std::wstring convertUTF8toUTF16(const char* source) { return convertUTF8toUTF16(source, std::strlen(source)); }
std::wstring convertUTF8toUTF16(const std::string& source) { return convertUTF8toUTF16(source.data(), source.size()); }

} // namespace osgDB
