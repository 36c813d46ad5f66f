#include "ImageConversion.h"

#include "BlockCodec.h"
#include "PixelCodec.h"
#include "PixelFormats.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace osg::pixels
{
namespace
{
struct Tap
{
    int index;
    double weight;
};

/// For each output sample, the input samples under a box that is as wide as the wider of the two.
std::vector<std::vector<Tap>> boxTaps(int inputs, int outputs)
{
    const double ratio = double(inputs) / outputs, width = std::max(ratio, 1.0);
    std::vector<std::vector<Tap>> taps(outputs);
    for (int i = 0; i < outputs; ++i)
    {
        const double low = (i + 0.5) * ratio - width / 2, high = low + width;
        for (int cell = static_cast<int>(std::floor(low)); cell < high; ++cell)
        {
            const double covered = std::min<double>(cell + 1, high) - std::max<double>(cell, low);
            taps[i].push_back({(cell + inputs) % inputs, covered / width});
        }
    }
    return taps;
}

void filterRow(const std::vector<double>& in, const std::vector<std::vector<Tap>>& taps, unsigned components,
               std::vector<double>& out)
{
    std::ranges::fill(out, 0);
    for (std::size_t x = 0; x < taps.size(); ++x)
        for (const Tap& tap : taps[x])
            for (unsigned c = 0; c < components; ++c)
                out[x * components + c] += in[std::size_t(tap.index) * components + c] * tap.weight;
}

/// Stock's bytes are the upper halves of rounded 16-bit values, which is not the same as rounding to 8 bits.
void writeUpperBytes(const std::vector<double>& values, unsigned char* to)
{
    for (const double value : values) *to++ = value > 0 ? std::lround(std::min(value, 1.0) * 65535) >> 8 : 0;
}

ref_ptr<Image> makeBlankImage(int width, int height, int depth, GLenum format, GLenum type, int packing)
{
    if (!Image::computeImageSizeInBytes(width, height, depth, format, type, packing)) return nullptr;
    ref_ptr<Image> image = new Image;
    image->allocateImage(width, height, depth, format, type, packing);
    return image;
}
} // namespace

View View::of(const Image& image, unsigned level)
{
    return {image.getMipmapData(level), atLevel(image.s(), level),       atLevel(image.t(), level),
            atLevel(image.r(), level),  image.getPixelFormat(),          image.getDataType(),
            int(image.getPacking()),    level ? 0 : image.getRowLength()};
}

std::size_t View::rowStep() const
{
    return Image::computeRowWidthInBytes(rowLength ? rowLength : width, format, type, packing);
}

std::size_t View::sliceStep() const
{
    return Image::computeImageSizeInBytes(rowLength ? rowLength : width, height, 1, format, type, packing);
}

unsigned countUsableLevels(const Image& image)
{
    const unsigned chain = Image::computeNumberOfMipmapLevels(image.s(), image.t(), image.r());
    const std::size_t rowGaps = std::size_t(image.getImageStepInBytes() - image.getImageSizeInBytes()) * image.r();
    const std::size_t available = image.getTotalSizeInBytesIncludingMipmaps() + rowGaps;
    unsigned level = 1;
    for (; level < std::min(chain, image.getNumMipmapLevels()); ++level)
    {
        const View view = View::of(image, level);
        if (image.getMipmapOffset(level) + view.sliceStep() * view.depth > available) break;
    }
    return level;
}

ref_ptr<Image> resample(const View& source, int width, int height, int depth, GLenum type, int packing)
{
    const PixelCodec reader(source.format, source.type), writer(source.format, type);
    if (!reader.isSupported() || !writer.isSupported()) return nullptr;
    ref_ptr<Image> result = makeBlankImage(width, height, depth, source.format, type, packing);
    if (!result) return nullptr;

    const auto columns = boxTaps(source.width, width), rows = boxTaps(source.height, height),
               slices = boxTaps(source.depth, depth);
    const std::size_t components = reader.components();
    std::vector<double> line(source.width * components), blend(line.size()), filtered(width * components);
    const auto addRow = [&](int y, int z, double weight) {
        reader.read(source.row(y, z), source.width, line.data());
        for (std::size_t i = 0; i < line.size(); ++i) blend[i] += line[i] * weight;
    };
    const bool toBytes = type == GL_UNSIGNED_BYTE && !isIntegerFormat(source.format);

    for (int z = 0; z < depth; ++z)
        for (int y = 0; y < height; ++y)
        {
            std::ranges::fill(blend, 0);
            for (const Tap& slice : slices[z])
                for (const Tap& row : rows[y]) addRow(row.index, slice.index, row.weight * slice.weight);
            filterRow(blend, columns, reader.components(), filtered);
            if (toBytes)
                writeUpperBytes(filtered, result->data(0, y, z));
            else
                writer.write(filtered.data(), width, result->data(0, y, z));
        }
    return result;
}

ref_ptr<Image> convert(const View& source, GLenum format, GLenum type)
{
    const PixelCodec reader(source.format, source.type), writer(format, type);
    const bool blocks = canDecodeBlocks(source.format);
    if (!(blocks || reader.isSupported()) || !writer.isSupported()) return nullptr;
    ref_ptr<Image> result = makeBlankImage(source.width, source.height, source.depth, format, type, 1);
    if (!result) return nullptr;

    unsigned char* to = result->data();
    for (int z = 0; z < source.depth; ++z)
        for (int y = 0; y < source.height; ++y)
        {
            const unsigned char* from = source.row(blocks ? 0 : y, z);
            for (int x = 0; x < source.width; ++x, to += writer.pixelBytes())
                writer.writeColor(blocks ? decodeTexel(source.format, from, source.width, x, y)
                                         : reader.readColor(from + std::size_t(x) * reader.pixelBytes()),
                                  to);
        }
    return result;
}
} // namespace osg::pixels
