// Follows Netpbm's manual pages pbm(5), pgm(5) and ppm(5). stb_image knows only two of their six kinds of file.

#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/ImageFormat.h"

#include <utility>

namespace osgPlugins
{
namespace
{
class PnmFile
{
public:
    explicit PnmFile(Bytes bytes) : _rest(bytes)
    {
        if (bytes.size() < 2 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6')
            throw ImageError("the file is not a PBM, PGM or PPM image");
        const int kind = take(2)[1] - '1';
        _text = kind < 3;
        _bits = kind % 3 == 0;
        channels = kind % 3 == 2 ? 3 : 1;
        width = decimal();
        height = decimal();
        _highest = _bits ? 1 : decimal();
        if (_highest < 1 || _highest > 0xFFFF) throw ImageError("the highest value must be from 1 to 65535");
        if (!_text) passHeaderEnd(bytes[2] == '\r');
        if (double(width) * height * channels > double(_rest.size()) * (_bits ? 8 : 1))
            throw ImageError(tooShortForItsSize);
    }

    bool isDeep() const { return _highest > 0xFF; }

    template<class Sample> void readRow(Sample* row)
    {
        const Bytes packed = _bits && !_text ? take((width + 7) / 8) : Bytes();
        for (unsigned i = 0; i < width * channels; ++i)
        {
            const unsigned value = packed.empty() ? sample() : packed[i / 8] >> (7 - i % 8) & 1;
            if (value > _highest) throw ImageError("a sample is above the highest value that the header states");
            // In a bitmap 1 is black.
            row[i] = static_cast<Sample>(_bits ? 255 * (1 - value) : value);
        }
    }

    unsigned width, height, channels;

private:
    Bytes take(std::size_t count)
    {
        if (count > _rest.size()) throw ImageError(endsEarly);
        return std::exchange(_rest, _rest.subspan(count)).first(count);
    }

    /// One blank ends the header, unless the header's lines end in CRLF.
    void passHeaderEnd(bool hasCrLf)
    {
        if (take(1)[0] == '\r' && hasCrLf && !_rest.empty() && _rest[0] == '\n') take(1);
    }

    unsigned decimal(int mostDigits = 9)
    {
        const auto isDigit = [](unsigned char c) { return c >= '0' && c <= '9'; };
        unsigned char first = take(1)[0];
        for (bool comment = false; comment || first == '#' || first <= ' '; first = take(1)[0])
            comment = first == '#' || (comment && first != '\n' && first != '\r');
        if (!isDigit(first)) throw ImageError("there is other text where a number is due");
        unsigned value = first - '0';
        while (--mostDigits > 0 && !_rest.empty() && isDigit(_rest[0])) value = value * 10 + take(1)[0] - '0';
        return value;
    }

    unsigned sample()
    {
        if (_text) return _bits ? decimal(1) : decimal();
        return static_cast<unsigned>(numberIn(take(isDeep() ? 2 : 1), std::endian::big));
    }

    Bytes _rest;
    bool _text, _bits;
    unsigned _highest;
};

class ReaderWriterPnm : public WritableImageFormat
{
public:
    ReaderWriterPnm()
    {
        for (const char* extension : {"pnm", "ppm", "pgm", "pbm"}) supportsExtension(extension, "Netpbm image");
    }

    const char* className() const override { return "PNM images"; }

    using WritableImageFormat::writeImage;
    WriteResult writeImage(const osg::Image& image, const std::string& name, const Options* options) const override
    {
        const std::string extension = osgDB::getLowerCaseFileExtension(name);
        if (extension == "pbm") return name + ": bitmaps cannot be written; use .pgm";
        if (extension == "pgm" && image.valid() && channelsOf(image) > 2)
            return name + ": the image has colours; use .ppm";
        return WritableImageFormat::writeImage(image, name, options);
    }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        PnmFile file(bytes);
        osg::ref_ptr<osg::Image> image = allocate(file.width, file.height, formatWithChannels(file.channels),
                                                  file.isDeep() ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);
        for (int y = image->t() - 1; y >= 0; --y)
            file.isDeep() ? file.readRow(reinterpret_cast<GLushort*>(image->data(0, y)))
                          : file.readRow(image->data(0, y));
        return image;
    }

    std::string encode(const osg::Image& image, const Options*) const override
    {
        const bool grey = channelsOf(image) < 3, deep = isDeep(image);
        const auto plain = converted(image, grey ? 1 : 3, deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);
        plain->flipVertical();
        std::string file = (grey ? "P5\n" : "P6\n") + std::to_string(image.s()) + ' ' + std::to_string(image.t()) +
                           (deep ? "\n65535\n" : "\n255\n");
        const std::size_t size = plain->getTotalSizeInBytes();
        if (!deep) return file.append(reinterpret_cast<const char*>(plain->data()), size);
        for (const GLushort sample : std::span(reinterpret_cast<const GLushort*>(plain->data()), size / 2))
            appendNumber(file, sample, 2, std::endian::big);
        return file;
    }
};
} // namespace

REGISTER_OSGPLUGIN(pnm, ReaderWriterPnm)
} // namespace osgPlugins
