#include "ImagePixels.h"

#include <osgDB/ConvertBase64>

#include <algorithm>

namespace osgDB::serialization
{

namespace
{

struct StoredPixels
{
    int s = 0, t = 0, r = 0;
    int internalFormat = 0, pixelFormat = 0, dataType = 0, packing = 0;
    std::unique_ptr<unsigned char[]> bytes;
    std::size_t size = 0;
    osg::Image::MipmapDataType offsets;

    /// Whether Image's 32-bit sizes can describe it. The bound leaves room for padded rows and partial blocks.
    bool hasSaneLayout() const
    {
        if (s <= 0 || t <= 0 || r <= 0 || packing <= 0 || packing > 256) return false;
        const double rowBits = (s + 16.0) * std::max(osg::Image::computePixelSizeInBits(pixelFormat, dataType), 1u);
        return rowBits < INT_MAX && (rowBits / 8 + packing) * (t + 16.0) * r < UINT_MAX;
    }

    std::size_t levelSize(std::size_t level) const
    {
        const auto halved = [level](int side) { return level < 31 ? std::max(side >> level, 1) : 1; };
        return osg::Image::computeImageSizeInBytes(halved(s), halved(t), halved(r), pixelFormat, dataType, packing);
    }

    void allocate(std::size_t count)
    {
        size = count;
        bytes.reset(new unsigned char[count]);
    }
};

constexpr unsigned int mostMipmapLevels = 32;

void readBinaryPixels(InputStream& is, StoredPixels& pixels)
{
    pixels.allocate(is.readSize());
    is.readNumbers(pixels.bytes.get(), pixels.size, GL_UNSIGNED_BYTE);
    pixels.offsets.resize(is.readSize());
    is.readNumbers(pixels.offsets.data(), pixels.offsets.size(), GL_UNSIGNED_INT);
}

/// Writers cut the data into strings by level, by row or not at all, so the levels are found from their sizes.
void readTextPixels(InputStream& is, StoredPixels& pixels)
{
    unsigned int levels = 0;
    is >> is.PROPERTY("Data") >> levels >> is.BEGIN_BRACKET;
    std::string text, bytes;
    while (is.peek(1) == "\"")
    {
        is.readWrappedString(text);
        const std::size_t done = bytes.size();
        bytes.resize(done + text.size());
        bytes.resize(done + Base64decoder().decode(text.data(), static_cast<int>(text.size()), &bytes[done]));
    }
    is >> is.END_BRACKET;
    pixels.allocate(bytes.size());
    std::copy(bytes.begin(), bytes.end(), pixels.bytes.get());

    if (bytes.empty() || !pixels.hasSaneLayout()) return;
    std::size_t offset = 0;
    for (unsigned int level = 1; level < std::min(levels, mostMipmapLevels); ++level)
        pixels.offsets.push_back(static_cast<unsigned int>(offset += pixels.levelSize(level - 1)));
}

void dropLevelsThatDoNotFit(InputStream& is, StoredPixels& pixels)
{
    std::size_t kept = 0;
    while (kept < std::min<std::size_t>(pixels.offsets.size(), mostMipmapLevels) &&
           pixels.offsets[kept] + pixels.levelSize(kept + 1) <= pixels.size)
        ++kept;
    if (kept == pixels.offsets.size()) return;
    is.warn("an image's mipmaps reach beyond its data, and are dropped");
    pixels.offsets.clear();
}

/// The bytes with no gaps between rows, which is all that a record can describe.
std::string_view contiguousBytes(const osg::Image& image, std::string& storage)
{
    const auto chars = [](const unsigned char* bytes) { return reinterpret_cast<const char*>(bytes); };
    if (!image.data()) return {};
    if (image.isDataContiguous() || image.isMipmap())
        return {chars(image.data()), image.getTotalSizeInBytesIncludingMipmaps()};
    for (int slice = 0; slice < image.r(); ++slice)
        for (int row = 0; row < image.t(); ++row)
            storage.append(chars(image.data(0, row, slice)), image.getRowSizeInBytes());
    return storage;
}

} // namespace

osg::ref_ptr<osg::Image> readPixels(InputStream& is)
{
    StoredPixels pixels;
    int origin = 0, allocationMode = 0;
    is >> is.PROPERTY("Origin") >> origin;
    is >> is.PROPERTY("Size") >> pixels.s >> pixels.t >> pixels.r;
    is >> is.PROPERTY("InternalTextureFormat") >> pixels.internalFormat;
    is >> is.PROPERTY("PixelFormat") >> pixels.pixelFormat;
    is >> is.PROPERTY("DataType") >> pixels.dataType;
    is >> is.PROPERTY("Packing") >> pixels.packing;
    is >> is.PROPERTY("AllocationMode") >> allocationMode;
    if (pixels.packing == 0) pixels.packing = 1;
    is.isBinary() ? readBinaryPixels(is, pixels) : readTextPixels(is, pixels);
    if (is.getException() || pixels.size == 0) return nullptr;

    if (!pixels.hasSaneLayout() || pixels.levelSize(0) > pixels.size)
    {
        is.throwException("an image of " + std::to_string(pixels.s) + " x " + std::to_string(pixels.t) + " x " +
                          std::to_string(pixels.r) + " pixels with packing " + std::to_string(pixels.packing) +
                          " does not fit its " + std::to_string(pixels.size) + " bytes of data");
        return nullptr;
    }
    dropLevelsThatDoNotFit(is, pixels);

    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setOrigin(origin == osg::Image::TOP_LEFT ? osg::Image::TOP_LEFT : osg::Image::BOTTOM_LEFT);
    image->setImage(pixels.s, pixels.t, pixels.r, pixels.internalFormat, pixels.pixelFormat, pixels.dataType,
                    pixels.bytes.release(), osg::Image::USE_NEW_DELETE, pixels.packing);
    image->setMipmapLevels(pixels.offsets);
    return image;
}

void writePixels(OutputStream& os, const osg::Image& image)
{
    const auto line = [&os](const char* keyword, auto value) {
        os << os.PROPERTY(keyword) << static_cast<int>(value) << std::endl;
    };
    line("Origin", image.getOrigin());
    os << os.PROPERTY("Size") << image.s() << image.t() << image.r() << std::endl;
    line("InternalTextureFormat", image.getInternalTextureFormat());
    line("PixelFormat", image.getPixelFormat());
    line("DataType", image.getDataType());
    line("Packing", image.getPacking());
    line("AllocationMode", image.getAllocationMode());

    std::string storage;
    const std::string_view bytes = contiguousBytes(image, storage);
    const osg::Image::MipmapDataType offsets = bytes.empty() ? osg::Image::MipmapDataType() : image.getMipmapLevels();
    if (os.isBinary())
    {
        os.writeSize(bytes.size());
        os.writeNumbers(bytes.data(), bytes.size(), GL_UNSIGNED_BYTE, 0);
        os.writeSize(offsets.size());
        os.writeNumbers(offsets.data(), offsets.size(), GL_UNSIGNED_INT, 0);
        return;
    }
    os << os.PROPERTY("Data");
    os.writeSize(offsets.size() + 1);
    os << os.BEGIN_BRACKET << std::endl;
    for (std::size_t level = 0, start = 0; level <= offsets.size(); ++level)
    {
        const std::size_t end =
            level < offsets.size() ? std::clamp<std::size_t>(offsets[level], start, bytes.size()) : bytes.size();
        std::string text;
        Base64encoder().encode(bytes.data() + start, static_cast<int>(end - start), text);
        os.writeWrappedString(text);
        os << std::endl;
        start = end;
    }
    os << os.END_BRACKET << std::endl;
}

} // namespace osgDB::serialization
