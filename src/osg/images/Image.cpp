#include <osg/Image>

#include "ImageMessages.h"
#include "PixelFormats.h"

#include <osg/Notify>
#include <osg/Texture>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace osg
{
Image::Image() { setDataVariance(STATIC); }

Image::Image(const Image& image, const CopyOp& copyop)
    : BufferData(image, copyop), _fileName(image._fileName), _writeHint(image._writeHint), _origin(image._origin),
      _s(image._s), _t(image._t), _r(image._r), _internalTextureFormat(image._internalTextureFormat),
      _pixelFormat(image._pixelFormat), _dataType(image._dataType), _packing(image._packing),
      _pixelAspectRatio(image._pixelAspectRatio), _mipmapData(image._mipmapData),
      _dimensionsChangedCallbacks(image._dimensionsChangedCallbacks)
{
    const unsigned int size = image.valid() ? image.getTotalSizeInBytesIncludingMipmaps() : 0;
    if (size == 0) return;

    unsigned char* end = _data = new unsigned char[size];
    for (DataIterator run(&image); run.valid(); ++run) end = std::copy_n(run.data(), run.size(), end);
    // The copy has no gaps between its rows, so its mipmaps start earlier.
    for (unsigned int& offset : _mipmapData) offset -= (image.getImageStepInBytes() - getImageSizeInBytes()) * _r;
}

Image::~Image() { deallocateData(); }

void Image::deallocateData()
{
    if (_allocationMode == USE_NEW_DELETE) delete[] _data;
    if (_allocationMode == USE_MALLOC_FREE) std::free(_data);
    _data = nullptr;
}

void Image::setData(unsigned char* data, AllocationMode mode)
{
    if (data != _data) deallocateData();
    _data = data;
    _allocationMode = mode;
}

int Image::compare(const Image& rhs) const
{
    const auto key = [](const Image& image) {
        const bool named = !image._fileName.empty();
        return std::tuple(image._s, image._t, image._r, image._rowLength, image._internalTextureFormat,
                          image._pixelFormat, image._dataType, image._packing, image._mipmapData,
                          std::string_view(image._fileName), named ? 0 : reinterpret_cast<std::uintptr_t>(image._data));
    };
    const auto order = key(*this) <=> key(rhs);
    return std::is_gt(order) - std::is_lt(order);
}

void Image::setFileName(const std::string& fileName) { _fileName = fileName; }
void Image::setRowLength(int length) { _rowLength = length; }
void Image::setInternalTextureFormat(GLint internalFormat) { _internalTextureFormat = internalFormat; }

void Image::setPixelFormat(GLenum pixelFormat)
{
    const bool sameSize = computeNumComponents(pixelFormat) == computeNumComponents(_pixelFormat) &&
                          computeBlockSize(pixelFormat, 0) == computeBlockSize(_pixelFormat, 0);
    if (_pixelFormat == 0 || sameSize)
        _pixelFormat = pixelFormat;
    else
        OSG_WARN << "The format of " << pixels::describe(*this) << " cannot change to one of another size."
                 << std::endl;
}

void Image::setDataType(GLenum dataType)
{
    if (_dataType == 0 || computePixelSizeInBits(_pixelFormat, dataType) == getPixelSizeInBits())
        _dataType = dataType;
    else
        OSG_WARN << "The type of " << pixels::describe(*this) << " cannot change to one of another size." << std::endl;
}

void Image::allocateImage(int s, int t, int r, GLenum pixelFormat, GLenum type, int packing)
{
    const unsigned int size = computeImageSizeInBytes(s, t, r, pixelFormat, type, packing);
    if (size == 0 && s && t && r)
        OSG_WARN << "Cannot allocate an image of " << s << " x " << t << " x " << r
                 << ": the size is negative or over 4 GiB, or the format or type is unknown." << std::endl;

    if (!_data || size != getTotalSizeInBytes()) setData(size ? new unsigned char[size]() : nullptr, USE_NEW_DELETE);
    _mipmapData.clear();
    _rowLength = 0;
    _pixelFormat = size ? pixelFormat : 0;
    _dataType = size ? type : 0;
    _packing = packing;
    if (_internalTextureFormat == 0) _internalTextureFormat = static_cast<GLint>(_pixelFormat);
    if (size)
        finishResize(s, t, r);
    else
        finishResize(0, 0, 0);
}

void Image::setImage(int s, int t, int r, GLint internalTextureFormat, GLenum pixelFormat, GLenum type,
                     unsigned char* data, AllocationMode mode, int packing, int rowLength)
{
    setData(data, mode);
    _mipmapData.clear();
    _internalTextureFormat = internalTextureFormat;
    _pixelFormat = pixelFormat;
    _dataType = type;
    _packing = packing;
    _rowLength = rowLength;
    finishResize(s, t, r);
}

void Image::finishResize(int s, int t, int r)
{
    const bool resized = s != _s || t != _t || r != _r;
    _s = s;
    _t = t;
    _r = r;
    dirty();
    if (resized) handleDimensionsChangedCallbacks();
}

void Image::swap(Image& rhs)
{
    const auto contents = [](Image& image) {
        return std::tie(image._fileName, image._writeHint, image._origin, image._s, image._t, image._r,
                        image._rowLength, image._internalTextureFormat, image._pixelFormat, image._dataType,
                        image._packing, image._pixelAspectRatio, image._allocationMode, image._data, image._mipmapData,
                        image._dimensionsChangedCallbacks);
    };
    auto mine = contents(*this), theirs = contents(rhs);
    mine.swap(theirs);
    dirty();
    rhs.dirty();
}

bool Image::supportsTextureSubloading() const
{
    const auto block = pixels::findBlockFormat(_internalTextureFormat);
    return !block || (block->format != GL_ETC1_RGB8_OES && block->family != pixels::BlockFamily::Pvrtc);
}

PixelBufferObject* Image::getPixelBufferObject() { return dynamic_cast<PixelBufferObject*>(getBufferObject()); }

const PixelBufferObject* Image::getPixelBufferObject() const
{
    return dynamic_cast<const PixelBufferObject*>(getBufferObject());
}

void Image::UpdateCallback::operator()(StateAttribute* attribute, NodeVisitor* visitor)
{
    Texture* texture = attribute ? attribute->asTexture() : nullptr;
    for (unsigned int i = 0; texture && i < texture->getNumImages(); ++i)
        if (Image* image = texture->getImage(i)) image->update(visitor);
}

void Image::addDimensionsChangedCallback(DimensionsChangedCallback* callback)
{
    if (callback) _dimensionsChangedCallbacks.emplace_back(callback);
}

void Image::removeDimensionsChangedCallback(DimensionsChangedCallback* callback)
{
    std::erase_if(_dimensionsChangedCallbacks, [&](const auto& entry) { return entry.get() == callback; });
}

void Image::handleDimensionsChangedCallbacks()
{
    // A callback may remove itself.
    for (const auto& callback : DimensionsChangedCallbackVector(_dimensionsChangedCallbacks)) (*callback)(this);
}
} // namespace osg
