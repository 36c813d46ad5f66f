#pragma once

#include "osg/images/ImageConversion.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Options>
#include <osgDB/Registry>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <span>
#include <sstream>
#include <stdexcept>

namespace osgPlugins
{
using Bytes = std::span<const unsigned char>;

/// The cause, in words, for which an image cannot be decoded or encoded. It never leaves the plugin.
using ImageError = std::runtime_error;

constexpr const char* endsEarly = "the file ends too early";
constexpr const char* tooShortForItsSize = "the file is too short for the size that it states";

/// The file and stream handling of a format that turns bytes into one image and back.
class ImageFormat : public osgDB::ReaderWriter
{
public:
    ReadResult readObject(std::istream& in, const Options* options) const override { return readImage(in, options); }
    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return readImage(name, options);
    }

    ReadResult readImage(std::istream& in, const Options* options) const override
    {
        try
        {
            std::ostringstream contents;
            contents << in.rdbuf();
            const std::string_view bytes = contents.view();
            if (bytes.empty()) return std::string("the file is empty");
            return decode({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()}, options);
        }
        catch (const ImageError& error)
        {
            return std::string(error.what());
        }
        catch (const std::bad_alloc&)
        {
            return ReadResult::INSUFFICIENT_MEMORY_TO_LOAD;
        }
    }

    ReadResult readImage(const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;

        std::ifstream file(path, std::ios::binary);
        ReadResult result = file ? readImage(file, options) : ReadResult(std::string(std::strerror(errno)));
        if (result.validImage()) result.getImage()->setFileName(name);
        if (result.error()) result.message() = path + ": " + result.message();
        return result;
    }

    /// A decoder first checks that the file is large enough to hold such an image.
    static osg::ref_ptr<osg::Image> allocate(unsigned width, unsigned height, GLenum format, GLenum type)
    {
        if (!osg::Image::computeImageSizeInBytes(int(width), int(height), 1, format, type))
            throw ImageError("an image cannot have the size " + std::to_string(width) + " x " + std::to_string(height));
        osg::ref_ptr<osg::Image> image = new osg::Image;
        image->allocateImage(int(width), int(height), 1, format, type);
        return image;
    }

    static GLenum formatWithChannels(unsigned count)
    {
        return count == 1 ? GL_LUMINANCE : count == 2 ? GL_LUMINANCE_ALPHA : count == 3 ? GL_RGB : GL_RGBA;
    }

    /// The words of the option string.
    static std::vector<std::string> wordsOf(const Options* options)
    {
        std::istringstream text(options ? options->getOptionString() : std::string());
        std::vector<std::string> words;
        for (std::string word; text >> word;) words.push_back(word);
        return words;
    }

    static bool hasOption(const Options* options, const char* word)
    {
        return std::ranges::count(wordsOf(options), word) > 0;
    }

protected:
    /// Throws ImageError.
    virtual osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options* options) const = 0;
};

class WritableImageFormat : public ImageFormat
{
public:
    WriteResult writeObject(const osg::Object& object, std::ostream& out, const Options* options) const override
    {
        return object.asImage() ? writeImage(*object.asImage(), out, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeObject(const osg::Object& object, const std::string& name, const Options* options) const override
    {
        return object.asImage() ? writeImage(*object.asImage(), name, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeImage(const osg::Image& image, std::ostream& out, const Options* options) const override
    {
        try
        {
            if (!image.valid()) return std::string("the image has no pixels");
            if (image.r() != 1 && !holdsVolumes()) return std::string("the format cannot hold a volume");
            if (!(out << encode(image, options))) return std::string("the stream cannot be written to");
            return WriteResult::FILE_SAVED;
        }
        catch (const ImageError& error)
        {
            return std::string(error.what());
        }
    }

    WriteResult writeImage(const osg::Image& image, const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return WriteResult::FILE_NOT_HANDLED;
        // An image that cannot be encoded must leave an older file as it is.
        std::ostringstream encoded;
        WriteResult result = writeImage(image, encoded, options);
        if (!result.success()) return name + ": " + result.message();

        std::ofstream file(name, std::ios::binary);
        if (!(file << encoded.view()).flush()) return name + ": " + std::strerror(errno);
        return result;
    }

    /// How many of grey, alpha, red, green and blue a file needs for this image.
    static unsigned channelsOf(const osg::Image& image)
    {
        const unsigned components = osg::Image::computeNumComponents(image.getPixelFormat());
        return components == 2 && image.getPixelFormat() != GL_LUMINANCE_ALPHA ? 3 : components;
    }

    /// Whether a channel has more than eight bits.
    static bool isDeep(const osg::Image& image)
    {
        return image.getPixelSizeInBits() > 8 * osg::Image::computeNumComponents(image.getPixelFormat());
    }

    /// A copy with no padding, in the format with this many channels. A lone channel of any kind is taken as grey.
    static osg::ref_ptr<osg::Image> converted(const osg::Image& image, unsigned channels, GLenum type)
    {
        osg::pixels::View view = osg::pixels::View::of(image);
        if (!image.isCompressed() && osg::Image::computeNumComponents(view.format) == 1) view.format = GL_LUMINANCE;
        osg::ref_ptr<osg::Image> result = osg::pixels::convert(view, formatWithChannels(channels), type);
        if (!result) throw ImageError("the image's pixel format cannot be converted");
        return result;
    }

    /// The number that follows `name` among the options.
    static int numberOption(const Options* options, const std::string& name, int fallback, int lowest, int highest)
    {
        const std::vector<std::string> words = wordsOf(options);
        const auto found = std::ranges::find(words, name);
        if (found == words.end()) return fallback;
        int value = 0;
        if (found + 1 == words.end() || !(std::istringstream(found[1]) >> value) || value < lowest || value > highest)
            throw ImageError(name + " needs a number from " + std::to_string(lowest) + " to " +
                             std::to_string(highest));
        return value;
    }

protected:
    virtual bool holdsVolumes() const { return false; }

    /// The image is valid. Throws ImageError.
    virtual std::string encode(const osg::Image& image, const Options* options) const = 0;
};
} // namespace osgPlugins
