// The Image record, which holds pixels as they are in memory.
#include "Parts.h"

#include <memory>

namespace ive
{

namespace
{

struct PixelLayout
{
    i32 s, t, r, internalFormat, pixelFormat, dataType, packing;
    osg::Image::MipmapDataType mipmapOffsets;

    /// Infinite if Image's 32-bit arithmetic cannot be trusted with it.
    double bytesIn(std::size_t level) const
    {
        constexpr i32 largestPacking = 256, largestBlock = 16;
        const auto side = [level](i32 full) { return std::max(full >> std::min<std::size_t>(level, 31), 1); };
        if (std::min({s, t, r, packing}) < 1 || packing > largestPacking) return HUGE_VAL;
        const double bits = std::max(osg::Image::computePixelSizeInBits(pixelFormat, dataType), 1u);
        const double bitsInRow = bits * s + bits * largestBlock + 8 * packing;
        if (bitsInRow > INT32_MAX || bitsInRow / 8 * (static_cast<double>(t) + largestBlock) * r > UINT32_MAX)
            return HUGE_VAL;
        return osg::Image::computeImageSizeInBytes(side(s), side(t), side(r), pixelFormat, dataType, packing);
    }

    bool mipmapsFit(u32 size) const
    {
        for (std::size_t i = 0; i < mipmapOffsets.size(); ++i)
            if (i >= 31 || mipmapOffsets[i] + bytesIn(i + 1) > size) return false;
        return true;
    }
};

void readPixels(Transfer& io, osg::Image& self, const PixelLayout& layout)
{
    const u32 size = io.count();
    if (size == 0) return;
    if (layout.bytesIn(0) > size)
        throw Failure("an image of " + std::to_string(layout.s) + " x " + std::to_string(layout.t) + " x " +
                      std::to_string(layout.r) + " pixels does not fit its " + std::to_string(size) + " bytes");
    std::unique_ptr<unsigned char[]> pixels(new unsigned char[size]);
    io.numbers(pixels.get(), size, 1);
    self.setImage(layout.s, layout.t, layout.r, layout.internalFormat, layout.pixelFormat, layout.dataType,
                  pixels.release(), osg::Image::USE_NEW_DELETE, layout.packing);
    if (layout.mipmapOffsets.empty()) return;

    if (layout.mipmapsFit(size)) self.setMipmapLevels(layout.mipmapOffsets);
    if (self.isMipmap() && self.getTotalSizeInBytesIncludingMipmaps() == size) return;
    self.setMipmapLevels({});
    io.warn("an image's mipmaps do not fit its data, and are dropped");
}

/// The record has no row length, so gaps between rows are left out.
void writePixels(Transfer& io, osg::Image& self)
{
    if (self.isDataContiguous() || self.isMipmap())
        return io.numbers(self.data(), io.count(self.getTotalSizeInBytesIncludingMipmaps()), 1);
    io.count(std::size_t(self.getRowSizeInBytes()) * self.t() * self.r());
    for (int slice = 0; slice < self.r(); ++slice)
        for (int row = 0; row < self.t(); ++row) io.numbers(self.data(0, row, slice), self.getRowSizeInBytes(), 1);
}

void imageFields(Transfer& io, osg::Image& self)
{
    FIELD(str, FileName);
    if (io.since(32)) CHOICE(WriteHint, self.EXTERNAL_FILE);
    // A braced list is evaluated in order.
    PixelLayout layout = {io.value(self.s()),
                          io.value(self.t()),
                          io.value(self.r()),
                          io.value(self.getInternalTextureFormat()),
                          io.value<i32>(self.getPixelFormat()),
                          io.value<i32>(self.getDataType()),
                          io.value<i32>(self.getPacking()),
                          self.getMipmapLevels()};
    if (layout.packing == 0) layout.packing = 1;
    const u32 modifiedCount = io.value(self.getModifiedCount());
    io.block(layout.mipmapOffsets);
    if (io.flag(self.data() != nullptr)) io.reading() ? readPixels(io, self, layout) : writePixels(io, self);
    if (io.reading()) self.setModifiedCount(modifiedCount);
    LOST(self.getOrigin() != self.BOTTOM_LEFT, "an image's origin");
    LOST(self.getPixelAspectRatio() != 1, "an image's pixel aspect ratio");
}

} // namespace

osg::ref_ptr<osg::Image> optionalRawImage(Transfer& io, const osg::Image* image)
{
    if (!io.flag(image != nullptr)) return nullptr;
    return owned(io, imageTag, image, [&](osg::Image& self) { imageFields(io, self); });
}

} // namespace ive
