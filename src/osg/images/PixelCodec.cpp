#include "PixelCodec.h"

#include "PixelFormats.h"

#include <osg/Image>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <string_view>
#include <type_traits>

namespace osg::pixels
{
namespace
{
struct Half
{
    std::uint16_t bits;
};

double fromHalf(Half half)
{
    const int exponent = half.bits >> 10 & 31, fraction = half.bits & 1023;
    double magnitude = exponent ? std::ldexp(1024 + fraction, exponent - 25) : std::ldexp(fraction, -24);
    if (exponent == 31) magnitude = fraction ? NAN : INFINITY;
    return half.bits & 0x8000 ? -magnitude : magnitude;
}

Half toHalf(double value)
{
    if (std::isnan(value)) return {0x7E00};
    const double magnitude = std::min(std::abs(value), 65536.0);
    const int exponent = std::ilogb(std::max(magnitude, 0x1p-14));
    // A fraction that rounds up to the next power of two carries into the exponent, as it should.
    const long bits = ((exponent + 14L) << 10) + std::lround(std::ldexp(magnitude, 10 - exponent));
    return {static_cast<std::uint16_t>(bits | (std::signbit(value) ? 0x8000 : 0))};
}

double roundedWithin(double value, double low, double high)
{
    return value > low ? std::floor(std::min(value, high) + 0.5) : low;
}

template<class T> double toNumber(T stored, bool normalized)
{
    if constexpr (std::is_same_v<T, Half>)
        return fromHalf(stored);
    else if constexpr (std::is_floating_point_v<T>)
        return stored;
    else
        return normalized ? std::max(-1.0, stored / double(std::numeric_limits<T>::max())) : stored;
}

template<class T> T toStored(double value, bool normalized)
{
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, Half>)
        return toHalf(value);
    else if constexpr (std::is_floating_point_v<T>)
        return static_cast<T>(value);
    else
        return static_cast<T>(roundedWithin(normalized ? value * Limits::max() : value, Limits::min(), Limits::max()));
}

/// Calls the function with a value of the C++ type that stands for the OpenGL one.
template<class Function> void withComponentType(GLenum type, Function function)
{
    switch (type)
    {
    case GL_UNSIGNED_BYTE: return function(GLubyte());
    case GL_BYTE: return function(GLbyte());
    case GL_UNSIGNED_SHORT: return function(GLushort());
    case GL_SHORT: return function(GLshort());
    case GL_UNSIGNED_INT: return function(GLuint());
    case GL_INT: return function(GLint());
    case GL_HALF_FLOAT: return function(Half());
    case GL_FLOAT: return function(GLfloat());
    default: return function(GLdouble());
    }
}

template<class Function> void withWordType(const PackedType& packed, Function function)
{
    if (packed.bytes == 1)
        function(GLubyte());
    else if (packed.bytes == 2)
        function(GLushort());
    else
        function(GLuint());
}

unsigned shiftOfField(const PackedType& packed, unsigned component)
{
    unsigned before = 0;
    for (unsigned i = 0; i < component; ++i) before += packed.bits[i];
    return packed.firstIsLowest ? before : packed.bytes * 8 - before - packed.bits[component];
}

const char* channelsOf(GLenum format)
{
    switch (withoutInteger(Image::computePixelFormat(format)))
    {
    case GL_RGBA: return "rgba";
    case GL_RGB: return "rgb";
    case GL_BGRA: return "bgra";
    case GL_BGR: return "bgr";
    case GL_RG: return "rg";
    case GL_RED: return "r";
    case GL_GREEN: return "g";
    case GL_BLUE: return "b";
    case GL_ALPHA: return "a";
    case GL_LUMINANCE:
    case GL_STENCIL_INDEX:
    case GL_DEPTH_COMPONENT: return "l";
    case GL_DEPTH_STENCIL:
    case GL_LUMINANCE_ALPHA: return "la";
    case GL_INTENSITY: return "i";
    default: return "";
    }
}

/// Luminance and intensity are stored from red.
int colorIndexOf(char channel) { return channel == 'g' ? 1 : channel == 'b' ? 2 : channel == 'a' ? 3 : 0; }
} // namespace

PixelCodec::PixelCodec(GLenum format, GLenum type)
    : _type(type), _packed(findPackedType(type)), _channels(channelsOf(format)),
      _components(static_cast<unsigned>(std::string_view(_channels).size())), _normalized(!isIntegerFormat(format))
{
    if (isGenericCompressedFormat(format)) return;
    if (!_packed)
        _pixelBytes = _components * componentBytes(type);
    else if (4 - std::ranges::count(_packed->bits, 0u) == int(_components))
        _pixelBytes = _packed->bytes;
}

void PixelCodec::read(const unsigned char* from, std::size_t pixelCount, double* values) const
{
    const auto readPlain = [&](auto stored) {
        for (std::size_t i = 0; i < pixelCount * _components; ++i, from += sizeof stored)
        {
            std::memcpy(&stored, from, sizeof stored);
            values[i] = toNumber(stored, _normalized);
        }
    };
    const auto readPacked = [&](auto word) {
        for (std::size_t i = 0; i < pixelCount; ++i, from += sizeof word)
        {
            std::memcpy(&word, from, sizeof word);
            for (unsigned c = 0; c < _components; ++c)
            {
                const unsigned mask = (1u << _packed->bits[c]) - 1;
                *values++ = (word >> shiftOfField(*_packed, c) & mask) / (_normalized ? mask : 1.0);
            }
        }
    };
    if (_packed)
        withWordType(*_packed, readPacked);
    else
        withComponentType(_type, readPlain);
}

void PixelCodec::write(const double* values, std::size_t pixelCount, unsigned char* to) const
{
    const auto writePlain = [&](auto stored) {
        for (std::size_t i = 0; i < pixelCount * _components; ++i, to += sizeof stored)
        {
            stored = toStored<decltype(stored)>(values[i], _normalized);
            std::memcpy(to, &stored, sizeof stored);
        }
    };
    const auto writePacked = [&](auto word) {
        for (std::size_t i = 0; i < pixelCount; ++i, to += sizeof word)
        {
            word = 0;
            for (unsigned c = 0; c < _components; ++c)
            {
                const double largest = (1u << _packed->bits[c]) - 1;
                const double field = roundedWithin(*values++ * (_normalized ? largest : 1), 0, largest);
                word |= static_cast<unsigned>(field) << shiftOfField(*_packed, c);
            }
            std::memcpy(to, &word, sizeof word);
        }
    };
    if (_packed)
        withWordType(*_packed, writePacked);
    else
        withComponentType(_type, writePlain);
}

Vec4d PixelCodec::readColor(const unsigned char* from, const Vec4d& missing) const
{
    double values[4] = {};
    read(from, 1, values);
    Vec4d color = missing;
    for (unsigned c = 0; c < _components; ++c)
    {
        const int filled = _channels[c] == 'i' ? 4 : _channels[c] == 'l' ? 3 : 1;
        std::fill_n(color.ptr() + colorIndexOf(_channels[c]), filled, values[c]);
    }
    return color;
}

void PixelCodec::writeColor(const Vec4d& color, unsigned char* to) const
{
    double values[4] = {};
    for (unsigned c = 0; c < _components; ++c) values[c] = color[colorIndexOf(_channels[c])];
    write(values, 1, to);
}
} // namespace osg::pixels
