#pragma once

#include <osg/GL>
#include <osg/Vec4d>

#include <cstddef>

namespace osg::pixels
{
struct PackedType;

/// Turns uncompressed pixels of one format and type into numbers and back. Normalised types give [0, 1] or [-1, 1].
class PixelCodec
{
public:
    PixelCodec(GLenum format, GLenum type);

    /// The other functions need this to be true.
    bool isSupported() const { return _pixelBytes != 0; }
    unsigned components() const { return _components; }
    unsigned pixelBytes() const { return _pixelBytes; }

    /// Values are in the order in which the pixels store them.
    void read(const unsigned char* from, std::size_t pixelCount, double* values) const;
    void write(const double* values, std::size_t pixelCount, unsigned char* to) const;

    /// Components that the format lacks are taken from `missing`.
    Vec4d readColor(const unsigned char* from, const Vec4d& missing = Vec4d(0, 0, 0, 1)) const;
    void writeColor(const Vec4d& color, unsigned char* to) const;

private:
    GLenum _type;
    const PackedType* _packed;
    const char* _channels; ///< a letter of "rgbali" for each component
    unsigned _components;
    unsigned _pixelBytes = 0;
    bool _normalized;
};
} // namespace osg::pixels
