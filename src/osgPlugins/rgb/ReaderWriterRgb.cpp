// Follows "The SGI Image File Format, version 1.00" by Paul Haeberli. All numbers are big-endian.

#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/ImageFormat.h"

#include <utility>

namespace osgPlugins
{
namespace
{
constexpr std::size_t sgiHeaderSize = 512;
constexpr unsigned sgiMagic = 474;

class SgiFile
{
public:
    explicit SgiFile(Bytes bytes) : _bytes(bytes)
    {
        if (number(0, 2) != sgiMagic) throw ImageError("the file is not an SGI image");
        const unsigned storage = number(2, 1), dimensions = number(4, 2);
        sampleBytes = number(3, 1);
        width = number(6, 2);
        height = dimensions == 1 ? 1 : number(8, 2);
        // Files in use state two dimensions and still have several channels.
        channels = std::max(number(10, 2), 1u);
        _runLengths = storage == 1;
        if (storage > 1) throw ImageError("the storage method " + std::to_string(storage) + " is unknown");
        if (sampleBytes != 1 && sampleBytes != 2)
            throw ImageError("a sample must have 1 or 2 bytes, not " + std::to_string(sampleBytes));

        // Run-length rows may share their bytes, so only the two tables and one row are certain to be there.
        const std::size_t rows = std::size_t(height) * channels;
        require(sgiHeaderSize, _runLengths ? rows * 8 + width / 127 : rows * width * sampleBytes);
    }

    /// Calls store(x, sample) for each sample of a row.
    template<class Store> void readRow(unsigned y, unsigned channel, Store store) const
    {
        const std::size_t row = std::size_t(channel) * height + y;
        std::size_t offset =
            _runLengths ? number(sgiHeaderSize + row * 4, 4) : sgiHeaderSize + row * width * sampleBytes;
        const auto next = [&] { return number(std::exchange(offset, offset + sampleBytes), sampleBytes); };

        for (unsigned x = 0; x < width;)
        {
            const unsigned code = _runLengths ? next() : 0x80, count = _runLengths ? code & 0x7F : width;
            if (count == 0 || count > width - x)
                throw ImageError("the runs of row " + std::to_string(y) + " do not add up to the width");
            const bool literal = code & 0x80;
            const unsigned repeated = literal ? 0 : next();
            for (const unsigned end = x + count; x < end; ++x) store(x, literal ? next() : repeated);
        }
    }

    unsigned width, height, channels, sampleBytes;

private:
    void require(std::size_t offset, std::size_t size) const
    {
        if (offset + size > _bytes.size()) throw ImageError("the file ends too early");
    }

    unsigned number(std::size_t offset, std::size_t size) const
    {
        require(offset, size);
        return static_cast<unsigned>(numberIn(_bytes.subspan(offset, size), std::endian::big));
    }

    Bytes _bytes;
    bool _runLengths;
};

template<class Sample> void readSamples(const SgiFile& file, unsigned channels, osg::Image& image)
{
    for (unsigned y = 0; y < file.height; ++y)
    {
        auto* row = reinterpret_cast<Sample*>(image.data(0, y));
        for (unsigned c = 0; c < channels; ++c)
            file.readRow(y, c,
                         [&](unsigned x, unsigned sample) { row[x * channels + c] = static_cast<Sample>(sample); });
    }
}

template<class Sample> void appendPlanes(const osg::Image& image, unsigned channels, std::string& file)
{
    const auto* samples = reinterpret_cast<const Sample*>(image.data());
    for (unsigned c = 0; c < channels; ++c)
        for (std::size_t i = 0; i < std::size_t(image.s()) * image.t(); ++i)
            appendNumber(file, samples[i * channels + c], sizeof(Sample), std::endian::big);
}

class ReaderWriterRgb : public WritableImageFormat
{
public:
    ReaderWriterRgb()
    {
        for (const char* extension : {"rgb", "rgba", "sgi", "int", "inta", "bw"})
            supportsExtension(extension, "SGI image");
    }

    const char* className() const override { return "SGI images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        const SgiFile file(bytes);
        const unsigned channels = std::min(file.channels, 4u);
        const bool deep = file.sampleBytes == 2;
        osg::ref_ptr<osg::Image> image = allocate(file.width, file.height, formatWithChannels(channels),
                                                  deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);
        if (deep)
            readSamples<GLushort>(file, channels, *image);
        else
            readSamples<GLubyte>(file, channels, *image);
        return image;
    }

    std::string encode(const osg::Image& image, const Options*) const override
    {
        if (std::max(image.s(), image.t()) > 0xFFFF) throw ImageError("a side may have at most 65535 pixels");
        const unsigned channels = channelsOf(image);
        const bool deep = isDeep(image);
        const osg::ref_ptr<osg::Image> plain = converted(image, channels, deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);

        std::string file;
        // The storage method, 0, shares a word with the size of a sample.
        const unsigned sampleBytes = deep ? 2 : 1, dimensions = channels == 1 ? 2 : 3;
        for (const unsigned word :
             {sgiMagic, sampleBytes, dimensions, unsigned(image.s()), unsigned(image.t()), channels})
            appendNumber(file, word, 2, std::endian::big);
        for (const unsigned limit : {0, deep ? 0xFFFF : 0xFF}) appendNumber(file, limit, 4, std::endian::big);
        file.resize(sgiHeaderSize);
        (deep ? appendPlanes<GLushort> : appendPlanes<GLubyte>)(*plain, channels, file);
        return file;
    }
};
} // namespace

REGISTER_OSGPLUGIN(rgb, ReaderWriterRgb)
} // namespace osgPlugins
