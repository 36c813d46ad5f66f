#include "osgPlugins/ImageFormat.h"

#include <png.h>

#include <bit>

namespace osgPlugins
{
namespace
{
/// Owns libpng's state for one file, and turns its errors into ImageError.
class PngSession
{
public:
    explicit PngSession(bool writing) : _writing(writing)
    {
        const auto create = writing ? png_create_write_struct : png_create_read_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
    }

    ~PngSession()
    {
        if (_writing)
            png_destroy_write_struct(&png, &info);
        else
            png_destroy_read_struct(&png, &info, nullptr);
    }

    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    /// libpng leaves by longjmp, so the calls may create nothing that has a destructor.
    template<class Calls> void run(Calls calls)
    {
        if (!info) throw ImageError("libpng could not be started");
        if (setjmp(png_jmpbuf(png))) throw ImageError(_cause);
        calls();
    }

    png_structp png;
    png_infop info;

private:
    static void fail(png_structp png, png_const_charp cause)
    {
        static_cast<PngSession*>(png_get_error_ptr(png))->_cause = cause;
        png_longjmp(png, 1);
    }

    bool _writing;
    std::string _cause;
};

void takeBytes(png_structp png, png_bytep to, std::size_t count)
{
    Bytes& rest = *static_cast<Bytes*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file ends too early");
    std::copy_n(rest.begin(), count, to);
    rest = rest.subspan(count);
}

void appendBytes(png_structp png, png_bytep from, std::size_t count)
{
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(from), count);
}

std::vector<png_bytep> rowsFromTop(osg::Image& image)
{
    std::vector<png_bytep> rows;
    for (int y = image.t() - 1; y >= 0; --y) rows.push_back(image.data(0, y));
    return rows;
}

void askForWholeChannels(png_structp png, png_infop info)
{
    png_set_expand(png);
    png_set_interlace_handling(png);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
    double fileGamma = 0;
    if (png_get_gAMA(png, info, &fileGamma)) png_set_gamma(png, 2.2, fileGamma);
    png_read_update_info(png, info);
}

class ReaderWriterPng : public WritableImageFormat
{
public:
    ReaderWriterPng()
    {
        supportsExtension("png", "Portable Network Graphics");
        supportsOption("PNG_COMPRESSION <level>", "When writing: from 0, the fastest, to 9, the smallest");
    }

    const char* className() const override { return "PNG images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        PngSession session(false);
        png_structp png = session.png;
        png_infop info = session.info;
        Bytes rest = bytes;
        session.run([&] {
            png_set_read_fn(png, &rest, takeBytes);
            png_read_info(png, info);
            constexpr double bestDeflateRatio = 1032;
            if (double(png_get_rowbytes(png, info)) * png_get_image_height(png, info) > bytes.size() * bestDeflateRatio)
                png_error(png, "the file is too short for the size that it states");
            askForWholeChannels(png, info);
        });

        osg::ref_ptr<osg::Image> image =
            allocate(png_get_image_width(png, info), png_get_image_height(png, info),
                     formatWithChannels(png_get_channels(png, info)),
                     png_get_bit_depth(png, info) == 16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);
        std::vector<png_bytep> rows = rowsFromTop(*image);
        session.run([&] { png_read_image(png, rows.data()); });
        return image;
    }

    std::string encode(const osg::Image& image, const Options* options) const override
    {
        const int level = numberOption(options, "PNG_COMPRESSION", 6, 0, 9);
        const unsigned channels = channelsOf(image);
        const bool deep = isDeep(image);
        const osg::ref_ptr<osg::Image> plain = converted(image, channels, deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE);
        const int colorType = (channels >= 3 ? PNG_COLOR_MASK_COLOR : 0) | (channels % 2 ? 0 : PNG_COLOR_MASK_ALPHA);

        std::vector<png_bytep> rows = rowsFromTop(*plain);
        std::string encoded;
        PngSession session(true);
        session.run([&] {
            png_set_write_fn(session.png, &encoded, appendBytes, [](png_structp) {});
            png_set_compression_level(session.png, level);
            png_set_IHDR(session.png, session.info, image.s(), image.t(), deep ? 16 : 8, colorType, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            png_set_rows(session.png, session.info, rows.data());
            png_write_png(session.png, session.info,
                          std::endian::native == std::endian::little ? PNG_TRANSFORM_SWAP_ENDIAN : 0, nullptr);
        });
        return encoded;
    }
};
} // namespace

REGISTER_OSGPLUGIN(png, ReaderWriterPng)
} // namespace osgPlugins
