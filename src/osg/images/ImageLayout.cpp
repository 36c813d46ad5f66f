// How many bytes an image takes, and where each pixel is.

#include <osg/Image>

#include "PixelFormats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace osg
{
namespace
{
// Sizes are worked out in doubles, which cannot wrap around and are exact in the range that matters.
double paddedTo(double size, int multiple) { return multiple > 1 ? std::ceil(size / multiple) * multiple : size; }

unsigned int sizeIfItFits(double size)
{
    return size > 0 && size <= std::numeric_limits<unsigned int>::max() ? static_cast<unsigned int>(size) : 0;
}

double paddedRowSize(int width, GLenum format, GLenum type, int packing)
{
    return paddedTo(std::ceil(double(width) * Image::computePixelSizeInBits(format, type) / 8), packing);
}

unsigned int levelSizeInBytes(const Image& image, unsigned int level)
{
    return Image::computeImageSizeInBytes(pixels::atLevel(image.s(), level), pixels::atLevel(image.t(), level),
                                          pixels::atLevel(image.r(), level), image.getPixelFormat(),
                                          image.getDataType(), image.getPacking());
}
} // namespace

bool Image::isPackedType(GLenum type)
{
    return pixels::findPackedType(type) || type == GL_UNSIGNED_INT_10F_11F_11F_REV ||
           type == GL_UNSIGNED_INT_5_9_9_9_REV;
}

GLenum Image::computePixelFormat(GLenum format)
{
    const auto description = pixels::describeInternalFormat(format);
    if (!description || pixels::findBlockFormat(format) || format == GL_BGR || format == GL_BGRA) return format;
    if (!description->integer) return description->base;
    return pixels::withInteger(description->base == GL_INTENSITY ? GL_LUMINANCE : description->base);
}

GLenum Image::computeFormatDataType(GLenum format)
{
    const auto description = pixels::describeInternalFormat(format);
    if (!description) return 0;
    return description->type == GL_HALF_FLOAT ? GL_FLOAT : description->type;
}

Vec3i Image::computeBlockFootprint(GLenum pixelFormat)
{
    const auto block = pixels::findBlockFormat(pixelFormat);
    return block ? Vec3i(block->width, block->height, 1) : Vec3i(1, 1, 1);
}

unsigned int Image::computeBlockSize(GLenum pixelFormat, GLenum packing)
{
    const auto block = pixels::findBlockFormat(pixelFormat);
    return block ? std::max(block->bytes, packing) : 0;
}

unsigned int Image::computeNumComponents(GLenum pixelFormat) { return pixels::componentCount(pixelFormat); }

unsigned int Image::computePixelSizeInBits(GLenum pixelFormat, GLenum type)
{
    if (const auto block = pixels::findBlockFormat(pixelFormat))
        return std::max(1u, block->bytes * 8 / (block->width * block->height));
    if (const unsigned bytes = pixels::componentBytes(type)) return 8 * bytes * pixels::componentCount(pixelFormat);
    if (const pixels::PackedType* packed = pixels::findPackedType(type)) return 8 * packed->bytes;
    if (isPackedType(type)) return 32;
    if (type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV) return 64;
    return type == GL_BITMAP ? pixels::componentCount(pixelFormat) : 0;
}

unsigned int Image::computeRowWidthInBytes(int width, GLenum pixelFormat, GLenum type, int packing)
{
    return sizeIfItFits(paddedRowSize(width, pixelFormat, type, packing));
}

unsigned int Image::computeImageSizeInBytes(int width, int height, int depth, GLenum pixelFormat, GLenum type,
                                            int packing, int slice_packing, int image_packing)
{
    if (width <= 0 || height <= 0 || depth <= 0) return 0;
    double slice = paddedRowSize(width, pixelFormat, type, packing) * height;
    if (const auto block = pixels::findBlockFormat(pixelFormat))
    {
        const double fewestBlocks = block->family == pixels::BlockFamily::Pvrtc ? 2 : 1;
        slice = std::max(fewestBlocks, std::ceil(double(width) / block->width)) *
                std::max(fewestBlocks, std::ceil(double(height) / block->height)) * block->bytes;
    }
    return sizeIfItFits(paddedTo(paddedTo(slice, slice_packing) * depth, image_packing));
}

int Image::roudUpToMultiple(int s, int pack) { return static_cast<int>(paddedTo(s, pack)); }

int Image::computeNearestPowerOfTwo(int s, float bias)
{
    if (s <= 0 || std::has_single_bit(unsigned(s))) return s;
    return 1 << std::clamp(static_cast<int>(std::floor(std::log2(s) + bias)), 0, 30);
}

int Image::computeNumberOfMipmapLevels(int s, int t, int r)
{
    return static_cast<int>(std::bit_width(unsigned(std::max({s, t, r, 1}))));
}

bool Image::isCompressed() const
{
    return pixels::findBlockFormat(_pixelFormat) || pixels::isGenericCompressedFormat(_pixelFormat);
}

unsigned int Image::getRowStepInBytes() const
{
    return computeRowWidthInBytes(_rowLength ? _rowLength : _s, _pixelFormat, _dataType, _packing);
}

unsigned int Image::getImageSizeInBytes() const
{
    return computeImageSizeInBytes(_s, _t, 1, _pixelFormat, _dataType, _packing);
}

unsigned int Image::getImageStepInBytes() const
{
    return computeImageSizeInBytes(_rowLength ? _rowLength : _s, _t, 1, _pixelFormat, _dataType, _packing);
}

unsigned int Image::getTotalSizeInBytesIncludingMipmaps() const
{
    double total = computeImageSizeInBytes(_s, _t, _r, _pixelFormat, _dataType, _packing);
    if (total == 0) return 0;
    for (unsigned int level = 1; level < getNumMipmapLevels(); ++level) total += levelSizeInBytes(*this, level);
    return sizeIfItFits(total);
}

unsigned int Image::getMipmapOffset(unsigned int level) const
{
    return level > 0 && level <= _mipmapData.size() ? _mipmapData[level - 1] : 0;
}

const unsigned char* Image::data(unsigned int column, unsigned int row, unsigned int image) const
{
    if (!_data) return nullptr;
    const std::size_t sliceOffset = image ? std::size_t(image) * getImageStepInBytes() : 0;
    return _data + sliceOffset + std::size_t(row) * getRowStepInBytes() +
           std::size_t(column) * getPixelSizeInBits() / 8;
}

unsigned char* Image::data(unsigned int column, unsigned int row, unsigned int image)
{
    return const_cast<unsigned char*>(static_cast<const Image*>(this)->data(column, row, image));
}

Image::DataIterator::DataIterator(const Image* image) : _image(image) { assign(); }

void Image::DataIterator::operator++()
{
    if (!_currentPtr) return;
    if (_image->isDataContiguous())
        _mipmapNum = _image->getNumMipmapLevels();
    else if (_mipmapNum > 0)
        ++_mipmapNum;
    else if (++_rowNum == _image->t())
    {
        _rowNum = 0;
        if (++_imageNum == _image->r()) _mipmapNum = 1;
    }
    assign();
}

void Image::DataIterator::assign()
{
    _currentPtr = nullptr;
    _currentSize = 0;
    if (!_image || !_image->valid() || _mipmapNum >= _image->getNumMipmapLevels()) return;

    if (_image->isDataContiguous())
        _currentSize = _image->getTotalSizeInBytesIncludingMipmaps();
    else
        _currentSize = _mipmapNum > 0 ? levelSizeInBytes(*_image, _mipmapNum) : _image->getRowSizeInBytes();
    _currentPtr = _mipmapNum > 0 ? _image->getMipmapData(_mipmapNum) : _image->data(0, _rowNum, _imageNum);
}
} // namespace osg
