#include "TiffFile.h"

namespace osgPlugins
{
namespace
{
struct TiffSamples
{
    GLenum type;
    std::uint16_t bits, format;
    std::array<GLenum, 4> internalFormats; ///< by the number of channels; 0 leaves the choice to OpenGL
};

constexpr TiffSamples tiffSamples[] = {
    {GL_UNSIGNED_BYTE, 8, SAMPLEFORMAT_UINT, {GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_RGB8, GL_RGBA8}},
    {GL_UNSIGNED_SHORT, 16, SAMPLEFORMAT_UINT, {GL_LUMINANCE16, GL_LUMINANCE16_ALPHA16, GL_RGB16, GL_RGBA16}},
    {GL_FLOAT, 32, SAMPLEFORMAT_IEEEFP, {GL_LUMINANCE32F_ARB, GL_LUMINANCE_ALPHA32F_ARB, GL_RGB32F, GL_RGBA32F}},
    {GL_HALF_FLOAT, 16, SAMPLEFORMAT_IEEEFP, {GL_LUMINANCE16F_ARB, GL_LUMINANCE_ALPHA16F_ARB, GL_RGB16F, GL_RGBA16F}},
    {GL_UNSIGNED_INT, 32, SAMPLEFORMAT_UINT, {}},
    {GL_BYTE, 8, SAMPLEFORMAT_INT, {}},
    {GL_SHORT, 16, SAMPLEFORMAT_INT, {}},
    {GL_INT, 32, SAMPLEFORMAT_INT, {}}};

/// The first picture of a file. It is stored in blocks, which are tiles or strips, of all channels or of one.
class TiffDecoder
{
public:
    explicit TiffDecoder(Bytes bytes) : _file(bytes) {}

    osg::ref_ptr<osg::Image> decode()
    {
        checkSize();
        const auto photometric = _file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        const bool plain = photometric == PHOTOMETRIC_MINISBLACK || (photometric == PHOTOMETRIC_RGB && _samples >= 3);
        const auto format = _file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        for (const TiffSamples& kind : tiffSamples)
            if (plain && kind.bits == _bits && kind.format == format) return readAsStored(kind);
        return readThroughRgba(photometric <= PHOTOMETRIC_MINISBLACK ? 1 : 3);
    }

private:
    void checkSize() const
    {
        const bool packed = _file.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE;
        // Zstandard packs best, and subsampled colour halves even an uncompressed file.
        const double mostBits = double(_file.size()) * 8 * (packed ? 32768 : 3);
        const double pixels = std::max(double(_width) * _height, double(_blockWidth) * _blockHeight);
        if (pixels * _samples * _bits > mostBits) throw ImageError(tooShortForItsSize);
        if (pixels == 0 || _blockWidth == 0 || _blockHeight == 0) throw ImageError("the picture has no pixels");
    }

    osg::ref_ptr<osg::Image> readAsStored(const TiffSamples& kind)
    {
        const unsigned channels = std::min<unsigned>(_samples, 4);
        osg::ref_ptr<osg::Image> image =
            ImageFormat::allocate(_width, _height, ImageFormat::formatWithChannels(channels), kind.type);
        if (const GLenum sized = kind.internalFormats.at(channels - 1)) image->setInternalTextureFormat(GLint(sized));

        std::vector<unsigned char> block(_tiled ? TIFFTileSize64(_file.get()) : TIFFStripSize64(_file.get()));
        _file.check(!block.empty());
        for (unsigned plane = 0; plane < (_planar ? channels : 1); ++plane)
            for (std::size_t top = 0; top < _height; top += _blockHeight)
                for (std::size_t left = 0; left < _width; left += _blockWidth)
                {
                    readBlock(left, top, plane, block);
                    placeBlock(block, left, top, plane, *image);
                }
        return image;
    }

    void readBlock(std::uint32_t left, std::uint32_t top, std::uint16_t plane, std::vector<unsigned char>& block) const
    {
        TIFF* tiff = _file.get();
        const auto size = static_cast<tmsize_t>(block.size());
        _file.check((_tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data(), size)
                            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data(), size)) > 0);
    }

    void placeBlock(Bytes block, std::size_t left, std::size_t top, std::size_t plane, osg::Image& image) const
    {
        const std::size_t sample = _bits / 8, toStep = image.getPixelSizeInBits() / 8;
        const std::size_t fromStep = _planar ? sample : sample * _samples;
        const std::size_t columns = std::min<std::size_t>(_blockWidth, _width - left);
        for (std::size_t y = 0; y < std::min<std::size_t>(_blockHeight, _height - top); ++y)
        {
            const unsigned char* from = &block[y * _blockWidth * fromStep];
            unsigned char* to = image.data(left, _height - 1 - top - y) + plane * sample;
            if (fromStep == toStep)
                std::memcpy(to, from, columns * toStep);
            else
                for (std::size_t x = 0; x < columns; ++x)
                    std::memcpy(to + x * toStep, from + x * fromStep, std::min(fromStep, toStep));
        }
    }

    /// For palettes, inks, YCbCr and samples of a few bits.
    osg::ref_ptr<osg::Image> readThroughRgba(unsigned colours) const
    {
        char obstacle[1024] = "";
        if (!TIFFRGBAImageOK(_file.get(), obstacle)) throw ImageError(obstacle);
        const osg::ref_ptr<osg::Image> rgba =
            ImageFormat::allocate(_width, _height, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV);
        // Asking for the file's own orientation keeps the rows in their order, as for the other kinds.
        _file.check(TIFFReadRGBAImageOriented(_file.get(), _width, _height, reinterpret_cast<uint32_t*>(rgba->data()),
                                              _file.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1));
        rgba->flipVertical();

        std::uint16_t extras = 0, *kinds = nullptr;
        TIFFGetField(_file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
        const unsigned channels = colours + (extras > 0);
        osg::ref_ptr<osg::Image> image = WritableImageFormat::converted(*rgba, channels, GL_UNSIGNED_BYTE);
        image->setInternalTextureFormat(GLint(tiffSamples[0].internalFormats.at(channels - 1)));
        return image;
    }

    TiffFile _file;
    const std::uint32_t _width = _file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const std::uint32_t _height = _file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const std::uint16_t _samples = _file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::uint16_t _bits = _file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const bool _planar = _file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const bool _tiled = TIFFIsTiled(_file.get());
    const std::uint32_t _blockWidth = _tiled ? _file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : _width;
    const std::uint32_t _blockHeight = _tiled ? _file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                              : std::min(_file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), _height);
};

int tiffCompression(const osgDB::Options* options)
{
    const std::string name = options ? options->getPluginStringData("tiff_compression") : "";
    if (name.empty() || name == "packbits") return COMPRESSION_PACKBITS;
    if (name == "none") return COMPRESSION_NONE;
    if (name == "lzw") return COMPRESSION_LZW;
    if (name == "jpeg") return COMPRESSION_JPEG;
    throw ImageError("tiff_compression must be none, packbits, lzw or jpeg");
}

class ReaderWriterTiff : public WritableImageFormat
{
public:
    ReaderWriterTiff()
    {
        for (const char* extension : {"tiff", "tif"}) supportsExtension(extension, "Tagged Image File Format");
        supportsOption("tiff_compression=<name>", "When writing: none, packbits, which is the default, lzw or jpeg");
    }

    const char* className() const override { return "TIFF images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override { return TiffDecoder(bytes).decode(); }

    std::string encode(const osg::Image& image, const Options* options) const override
    {
        const TiffSamples* kind = std::ranges::find(tiffSamples, image.getDataType(), &TiffSamples::type);
        if (kind == std::end(tiffSamples)) kind = &tiffSamples[isDeep(image) ? 1 : 0];
        const unsigned channels = channelsOf(image);
        const osg::ref_ptr<osg::Image> plain = converted(image, channels, kind->type);

        TiffFile file;
        const auto set = [&](ttag_t tag, auto... values) { file.check(TIFFSetField(file.get(), tag, values...)); };
        set(TIFFTAG_IMAGEWIDTH, image.s());
        set(TIFFTAG_IMAGELENGTH, image.t());
        set(TIFFTAG_SAMPLESPERPIXEL, channels);
        set(TIFFTAG_BITSPERSAMPLE, kind->bits);
        set(TIFFTAG_SAMPLEFORMAT, kind->format);
        set(TIFFTAG_PHOTOMETRIC, channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
        set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        if (channels % 2 == 0) set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
        set(TIFFTAG_COMPRESSION, tiffCompression(options));
        set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(file.get(), 0));
        for (int y = 0; y < image.t(); ++y)
            file.check(TIFFWriteScanline(file.get(), plain->data(0, image.t() - 1 - y), y, 0) > 0);
        return file.finish();
    }
};
} // namespace

REGISTER_OSGPLUGIN(tiff, ReaderWriterTiff)
} // namespace osgPlugins
