#include "ExifOrientation.h"
#include "osgPlugins/ImageFormat.h"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// jerror.h needs the settings that jpeglib.h brings.
#include <jpeglib.h>

#include <jerror.h>

namespace osgPlugins
{
namespace
{
/// Owns libjpeg's state for one file, and turns its errors into ImageError.
template<class Codec> class JpegSession
{
public:
    JpegSession()
    {
        codec.err = jpeg_std_error(&_errors);
        codec.client_data = this;
        _errors.error_exit = fail;
        _errors.emit_message = [](j_common_ptr common, int level) {
            // After these warnings libjpeg would make up the missing pixels.
            const int code = common->err->msg_code;
            if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE))
                fail(common);
        };
    }

    ~JpegSession() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&codec)); }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;

    /// libjpeg leaves by longjmp, so the calls may create nothing that has a destructor.
    template<class Calls> void run(Calls calls)
    {
        if (setjmp(_exit)) throw ImageError(_cause);
        calls();
    }

    Codec codec{};

private:
    static void fail(j_common_ptr common)
    {
        auto* session = static_cast<JpegSession*>(common->client_data);
        common->err->format_message(common, session->_cause);
        std::longjmp(session->_exit, 1);
    }

    jpeg_error_mgr _errors{};
    std::jmp_buf _exit{};
    char _cause[JMSG_LENGTH_MAX] = {};
};

/// Gives libjpeg a string to write into.
struct StringDestination : jpeg_destination_mgr
{
    StringDestination() : jpeg_destination_mgr{}
    {
        init_destination = [](j_compress_ptr codec) { grow(codec); };
        empty_output_buffer = grow;
        term_destination = [](j_compress_ptr codec) {
            auto& self = *static_cast<StringDestination*>(codec->dest);
            self.bytes.resize(self.bytes.size() - self.free_in_buffer);
        };
    }

    static boolean grow(j_compress_ptr codec)
    {
        auto& self = *static_cast<StringDestination*>(codec->dest);
        const std::size_t used = self.bytes.size();
        self.free_in_buffer = used + 4096;
        self.bytes.resize(used + self.free_in_buffer);
        self.next_output_byte = reinterpret_cast<JOCTET*>(self.bytes.data() + used);
        return TRUE;
    }

    std::string bytes;
};

/// Adobe's programs, which made nearly all such files, store the inks inverted.
osg::ref_ptr<osg::Image> inksToRgb(osg::Image& inks, bool inverted)
{
    const unsigned flip = inverted ? 0 : 255;
    for (unsigned char* pixel = inks.data(); pixel != inks.data() + inks.getTotalSizeInBytes(); pixel += 4)
        for (int c = 0; c < 3; ++c) pixel[c] = ((pixel[c] ^ flip) * (pixel[3] ^ flip) + 127) / 255;
    return osg::pixels::convert(osg::pixels::View::of(inks), GL_RGB, GL_UNSIGNED_BYTE);
}

class ReaderWriterJpeg : public WritableImageFormat
{
public:
    ReaderWriterJpeg()
    {
        for (const char* extension : {"jpeg", "jpg", "jpe"}) supportsExtension(extension, "JPEG");
        supportsOption("JPEG_QUALITY <percent>", "When writing: from 0 to 100, which is the default");
    }

    const char* className() const override { return "JPEG images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        JpegSession<jpeg_decompress_struct> session;
        jpeg_decompress_struct& codec = session.codec;
        session.run([&] {
            jpeg_create_decompress(&codec);
            jpeg_mem_src(&codec, bytes.data(), bytes.size());
            jpeg_save_markers(&codec, JPEG_APP0 + 1, 0xFFFF);
            jpeg_read_header(&codec, TRUE);
            jpeg_calc_output_dimensions(&codec);
        });
        // Huffman coding spends at least one bit on each block of 64 pixels.
        if (!codec.arith_code && double(codec.image_width) * codec.image_height > bytes.size() * 8.0 * 64)
            throw ImageError("the file is too short for the size that it states");
        if (codec.output_components > 4) throw ImageError("the image has more than four channels");

        unsigned orientation = 1;
        for (jpeg_saved_marker_ptr marker = codec.marker_list; marker && orientation == 1; marker = marker->next)
            orientation = exifOrientation({marker->data, marker->data_length});

        osg::ref_ptr<osg::Image> image = allocate(codec.output_width, codec.output_height,
                                                  formatWithChannels(codec.output_components), GL_UNSIGNED_BYTE);
        session.run([&] {
            jpeg_start_decompress(&codec);
            while (codec.output_scanline < codec.output_height)
            {
                JSAMPROW row = image->data(0, codec.output_height - 1 - codec.output_scanline);
                jpeg_read_scanlines(&codec, &row, 1);
            }
        });
        if (codec.out_color_space == JCS_CMYK) image = inksToRgb(*image, codec.saw_Adobe_marker);
        return turnUpright(image, orientation);
    }

    std::string encode(const osg::Image& image, const Options* options) const override
    {
        const int quality = numberOption(options, "JPEG_QUALITY", 100, 0, 100);
        const bool grey = osg::Image::computeNumComponents(image.getPixelFormat()) == 1 ||
                          image.getPixelFormat() == GL_LUMINANCE_ALPHA;
        const osg::ref_ptr<osg::Image> plain = converted(image, grey ? 1 : 3, GL_UNSIGNED_BYTE);

        StringDestination destination;
        JpegSession<jpeg_compress_struct> session;
        jpeg_compress_struct& codec = session.codec;
        session.run([&] {
            jpeg_create_compress(&codec);
            codec.dest = &destination;
            codec.image_width = image.s();
            codec.image_height = image.t();
            codec.input_components = grey ? 1 : 3;
            codec.in_color_space = grey ? JCS_GRAYSCALE : JCS_RGB;
            jpeg_set_defaults(&codec);
            jpeg_set_quality(&codec, quality, TRUE);
            jpeg_start_compress(&codec, TRUE);
            for (int y = image.t() - 1; y >= 0; --y)
            {
                JSAMPROW row = plain->data(0, y);
                jpeg_write_scanlines(&codec, &row, 1);
            }
            jpeg_finish_compress(&codec);
        });
        return destination.bytes;
    }
};
} // namespace

REGISTER_OSGPLUGIN(jpeg, ReaderWriterJpeg)
} // namespace osgPlugins
