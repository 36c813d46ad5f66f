#pragma once

// stb_image and stb_image_write, compiled into a plugin for that plugin's format alone: define STBI_ONLY_... first.

#include "osgPlugins/ImageFormat.h"

#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_SIMD
// Some of its assertions are about the file. It reports those faults as well.
#define STBI_ASSERT(condition) ((void)0)
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace osgPlugins
{
// Each plugin has its own copy of stb, so these must not be shared either.
namespace
{
/// stb makes up the bytes that a file lacks, and says nothing. This notices when it does.
struct StbSource
{
    static int read(void* user, char* to, int wanted)
    {
        auto& source = *static_cast<StbSource*>(user);
        if (!source.lookAhead) source.lookAhead = to;
        const int count = static_cast<int>(std::min<std::size_t>(wanted, source.rest.size()));
        std::copy_n(source.rest.begin(), count, to);
        source.rest = source.rest.subspan(count);
        // Only its own buffer may stay partly empty.
        if (count < (to == source.lookAhead ? 1 : wanted)) source.overrun = true;
        if (count > 0 || wanted == 0) return count;
        // It would go on for ever with its own filler, runs of length 0.
        *to = '\xFF';
        return 1;
    }

    static void skip(void* user, int count)
    {
        Bytes& rest = static_cast<StbSource*>(user)->rest;
        rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
    }

    static int atEnd(void* user) { return static_cast<StbSource*>(user)->rest.empty(); }

    static constexpr stbi_io_callbacks callbacks = {read, skip, atEnd};
    Bytes rest;
    const char* lookAhead = nullptr;
    bool overrun = false;
};

/// Samples are bytes or floats. `pixelsPerByte` is the most that the format can pack.
template<class Sample> osg::ref_ptr<osg::Image> decodeWithStb(Bytes bytes, const char* format, double pixelsPerByte)
{
    int width = 0, height = 0, channels = 0;
    StbSource header{bytes}, source{bytes};
    if (!stbi_info_from_callbacks(&StbSource::callbacks, &header, &width, &height, &channels) || header.overrun)
        throw ImageError(header.overrun ? endsEarly : std::string("the file is not ") + format);
    if (std::abs(double(width) * height) > double(bytes.size()) * pixelsPerByte) throw ImageError(tooShortForItsSize);

    constexpr bool floats = std::is_same_v<Sample, float>;
    std::unique_ptr<void, decltype(&stbi_image_free)> pixels(nullptr, stbi_image_free);
    if constexpr (floats)
        pixels.reset(stbi_loadf_from_callbacks(&StbSource::callbacks, &source, &width, &height, &channels, 0));
    else
        pixels.reset(stbi_load_from_callbacks(&StbSource::callbacks, &source, &width, &height, &channels, 0));
    if (source.overrun) throw ImageError(endsEarly);
    if (!pixels) throw ImageError(std::string("the pixels cannot be decoded: ") + stbi_failure_reason());

    osg::ref_ptr<osg::Image> image = ImageFormat::allocate(width, height, ImageFormat::formatWithChannels(channels),
                                                           floats ? GL_FLOAT : GL_UNSIGNED_BYTE);
    std::memcpy(image->data(), pixels.get(), image->getTotalSizeInBytes());
    image->flipVertical();
    return image;
}

template<class Sample>
std::string encodeWithStb(int (*write)(stbi_write_func*, void*, int, int, int, const Sample*), const osg::Image& image,
                          unsigned channels)
{
    const osg::ref_ptr<osg::Image> plain =
        WritableImageFormat::converted(image, channels, std::is_same_v<Sample, float> ? GL_FLOAT : GL_UNSIGNED_BYTE);
    plain->flipVertical();
    const auto append = [](void* file, void* bytes, int count) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
    };
    std::string file;
    if (!write(append, &file, image.s(), image.t(), int(channels), static_cast<const Sample*>(plain->getDataPointer())))
        throw ImageError("stb_image_write refuses the image");
    return file;
}
} // namespace
} // namespace osgPlugins
