// Follows Khronos's "KTX File Format Specification", version 1.

#include "osg/images/PixelFormats.h"
#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/ImageLevels.h"

#include <utility>

namespace osgPlugins
{
namespace
{
constexpr std::string_view ktxIdentifier = "\xABKTX 11\xBB\r\n\x1A\n";
constexpr std::uint32_t ktxByteOrderMark = 0x04030201;

/// The bytes in one number of a type, which is the unit that changes order between machines.
unsigned ktxTypeSize(GLenum type)
{
    const osg::pixels::PackedType* packed = osg::pixels::findPackedType(type);
    return std::clamp(packed ? packed->bytes : osg::pixels::componentBytes(type), 1u, 4u);
}

class KtxDecoder
{
public:
    explicit KtxDecoder(Bytes bytes) : _rest(bytes)
    {
        const Bytes identifier = take(ktxIdentifier.size());
        if (std::memcmp(identifier.data(), ktxIdentifier.data(), identifier.size()) != 0)
            throw ImageError("the file is not a KTX texture of version 1");
        if (word() != ktxByteOrderMark) _order = std::endian::big;

        // The type's size and the base format follow from the rest. OpenSceneGraph 3.6.5 writes wrong ones.
        _type = word();
        word();
        _format = word();
        _internalFormat = word();
        word();
        if (_type == 0) _format = _internalFormat, _type = GL_UNSIGNED_BYTE;
        _width = int(word());
        _height = int(std::max(word(), 1u));
        _depth = int(std::max(word(), 1u));
        const std::uint32_t layers = word(), faces = word();
        if (layers > 1 || faces > 1) throw ImageError("an image cannot hold an array of textures or a cube map");
        _levels = std::max(word(), 1u);
        take(word());
    }

    osg::ref_ptr<osg::Image> decode()
    {
        if (levelSize(0, 1) == 0) throw ImageError("the size or the pixel format is not one that an image can have");
        if (_levels > unsigned(osg::Image::computeNumberOfMipmapLevels(_width, _height, _depth)))
            throw ImageError("there are more mipmaps than the size allows");

        std::vector<unsigned char> pixels;
        osg::Image::MipmapDataType offsets;
        for (unsigned level = 0; level < _levels; ++level)
        {
            if (level > 0) offsets.push_back(static_cast<unsigned>(pixels.size()));
            appendLevel(level, pixels);
        }
        if (const unsigned unit = ktxTypeSize(_type); _order != std::endian::native)
            for (std::size_t i = 0; i + unit <= pixels.size(); i += unit) std::reverse(&pixels[i], &pixels[i] + unit);

        osg::ref_ptr<osg::Image> image = new osg::Image;
        image->setImage(_width, _height, _depth, GLint(_internalFormat), _format, _type,
                        new unsigned char[pixels.size()], osg::Image::USE_NEW_DELETE);
        std::ranges::copy(pixels, image->data());
        image->setMipmapLevels(offsets);
        return image;
    }

private:
    Bytes take(std::size_t count)
    {
        if (count > _rest.size()) throw ImageError(endsEarly);
        return std::exchange(_rest, _rest.subspan(count)).first(count);
    }

    std::uint32_t word() { return static_cast<std::uint32_t>(numberIn(take(4), _order)); }

    std::size_t levelSize(unsigned level, int packing) const
    {
        using osg::pixels::atLevel;
        if (_width <= 0 || _height <= 0 || _depth <= 0) return 0;
        return osg::Image::computeImageSizeInBytes(atLevel(_width, level), atLevel(_height, level),
                                                   atLevel(_depth, level), _format, _type, packing);
    }

    /// The format pads rows to four bytes, but OpenSceneGraph 3.6.5 does not. The image gets no padding.
    void appendLevel(unsigned level, std::vector<unsigned char>& pixels)
    {
        const Bytes stored = take(word());
        take(std::min(-stored.size() % 4, _rest.size()));
        const std::size_t size = levelSize(level, 1);
        if (stored.size() != size && (stored.size() != levelSize(level, 4) || stored.empty()))
            throw ImageError("the bytes of level " + std::to_string(level) + " do not match its size");

        using osg::pixels::atLevel;
        const std::size_t rows = stored.size() == size ? 1 : atLevel(_height, level) * atLevel(_depth, level);
        for (std::size_t y = 0; y < rows; ++y)
            std::ranges::copy(stored.subspan(y * (stored.size() / rows), size / rows), std::back_inserter(pixels));
    }

    Bytes _rest;
    std::endian _order = std::endian::little;
    GLenum _type, _format, _internalFormat;
    int _width, _height, _depth;
    unsigned _levels;
};

class ReaderWriterKtx : public WritableImageFormat
{
public:
    ReaderWriterKtx() { supportsExtension("ktx", "Khronos texture, version 1"); }

    const char* className() const override { return "KTX images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override { return KtxDecoder(bytes).decode(); }

    bool holdsVolumes() const override { return true; }

    std::string encode(const osg::Image& image, const Options*) const override
    {
        const bool blocks = image.isCompressed();
        const GLenum type = blocks ? 0 : image.getDataType(), format = blocks ? 0 : image.getPixelFormat();
        const GLenum internalFormat = blocks ? image.getPixelFormat() : image.getInternalTextureFormat();
        const auto described = osg::pixels::describeInternalFormat(internalFormat);
        const unsigned levels = osg::pixels::countUsableLevels(image);
        const unsigned width = image.s(), height = image.t(), depth = image.r() > 1 ? image.r() : 0;
        constexpr unsigned layers = 0, faces = 1, keyBytes = 0;

        std::string file(ktxIdentifier);
        const auto appendWord = [&](std::size_t word) { appendNumber(file, word, 4, std::endian::native); };
        for (const std::uint32_t word :
             {ktxByteOrderMark, type, ktxTypeSize(type), format, internalFormat, described ? described->base : format,
              width, height, depth, layers, faces, levels, keyBytes})
            appendWord(word);
        for (unsigned level = 0; level < levels; ++level)
        {
            const std::string bytes = levelBytes(image, level, 4);
            appendWord(bytes.size());
            file += bytes;
        }
        return file;
    }
};
} // namespace

REGISTER_OSGPLUGIN(ktx, ReaderWriterKtx)
} // namespace osgPlugins
