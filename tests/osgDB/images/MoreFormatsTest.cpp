#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/ImageStream>
#include <osg/NodeVisitor>
#include <osgDB/Registry>

#include <random>

namespace moreFormatsTest
{
using namespace std::string_literals;
using Result = osgDB::ReaderWriter::ReadResult;

const osgDB::ReaderWriter& format(const std::string& extension)
{
    return *osgDB::Registry::instance()->getReaderWriterForExtension(extension);
}

Result decode(const std::string& extension, const std::string& bytes, const char* options = "")
{
    std::istringstream in(bytes);
    return format(extension).readImage(in, osg::ref_ptr(new osgDB::Options(options)));
}

std::string encode(const std::string& extension, const osg::Image& image, const char* options = "")
{
    std::ostringstream out;
    const auto result = format(extension).writeImage(image, out, osg::ref_ptr(new osgDB::Options(options)));
    EXPECT_TRUE(result.success()) << extension << ": " << result.message();
    return out.str();
}

/// The bytes from the bottom row up, or the cause of the failure.
std::string pixels(Result result)
{
    const osg::Image* image = result.getImage();
    if (!image) return result.statusMessage();
    return {reinterpret_cast<const char*>(image->data()), image->getTotalSizeInBytesIncludingMipmaps()};
}

/// Its rows are padded, and no two pixels are alike.
osg::ref_ptr<osg::Image> sample(GLenum pixelFormat, GLenum type = GL_UNSIGNED_BYTE)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(9, 3, 1, pixelFormat, type, 4);
    for (int i = 0; i < 27; ++i) image->setColor(osg::Vec4(i / 32.0f, 0.75f, 0.5f, 0.25f), i % 9, i / 9);
    return image;
}

/// Two pixels wide, with the palette red, green, blue and clear. The indices are packed with codes of three bits.
std::string gifFrame(int left, int right, char disposal)
{
    const unsigned codes = 4 | left << 3 | right << 6 | 5 << 9;
    return "\x21\xF9\4"s + char(disposal << 2 | 1) + "\x32\0\3\0,\0\0\0\0\2\0\1\0\0\2\2"s + char(codes) +
           char(codes >> 8) + '\0';
}

std::string gifFile(const std::string& frames)
{
    return "GIF89a\2\0\1\0\x81\0\0\xFF\0\0\0\xFF\0\0\0\xFF\0\0\0"s + frames + ';';
}

const std::string red = "\xFF\0\0\xFF"s, green = "\0\xFF\0\xFF"s, blue = "\0\0\xFF\xFF"s, clear = "\xFF\0\0\0"s;

TEST(ImageFormats, EachKeepsWhatItCanHold)
{
    const std::vector<GLenum> all = {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_BGRA};
    const struct
    {
        const char* name;
        std::vector<GLenum> formats, types;
    } cases[] = {{"a.TGA", all, {GL_UNSIGNED_BYTE}},
                 {"a.bmp", {GL_LUMINANCE, GL_BGR}, {GL_UNSIGNED_BYTE}},
                 {"a.ppm", {GL_LUMINANCE, GL_RGB}, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT}},
                 {"a.hdr", {GL_RGB}, {GL_FLOAT}},
                 {"a.rgb", all, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT}},
                 {"a.tif", all, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT}},
                 {"a.ktx", all, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT}},
                 {"a.dds", all, {GL_UNSIGNED_BYTE, GL_FLOAT}}};
    test::TemporaryFolder folder;
    osgDB::Registry& registry = *osgDB::Registry::instance();
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("dds_flip");
    for (const auto& [name, formats, types] : cases)
        for (const GLenum pixelFormat : formats)
            for (const GLenum type : types)
            {
                SCOPED_TRACE(testing::Message() << name << std::hex << ' ' << pixelFormat << ' ' << type);
                const auto image = sample(pixelFormat, type);
                ASSERT_TRUE(registry.writeImage(*image, folder.file(name), nullptr).success());
                Result read = registry.readImage(folder.file(name), options);
                ASSERT_TRUE(read.validImage()) << read.message();
                for (int i = 0; i < 27; ++i)
                    ASSERT_EQ(read.getImage()->getColor(i % 9, i / 9), image->getColor(i % 9, i / 9));
            }
}

TEST(ImageFormats, TextureFilesKeepBlocksMipmapsAndVolumes)
{
    const osg::ref_ptr<osg::Image> blocks = new osg::Image, volume = new osg::Image;
    std::string bytes(8 * 2 + 8 * 3, '\0');
    std::ranges::generate(bytes, std::mt19937(1));
    auto* data = reinterpret_cast<unsigned char*>(bytes.data());
    constexpr GLenum dxt1 = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    blocks->setImage(8, 4, 1, dxt1, dxt1, GL_UNSIGNED_BYTE, data, osg::Image::NO_DELETE);
    blocks->setMipmapLevels({16, 24, 32});
    volume->setImage(1, 2, 3, GL_RGB, GL_RGB, GL_UNSIGNED_BYTE, data, osg::Image::NO_DELETE);
    for (const char* extension : {"ktx", "dds"})
        for (const auto& image : {blocks, volume})
        {
            Result read = decode(extension, encode(extension, *image, "ddsNoAutoFlipWrite"));
            ASSERT_EQ(pixels(read), pixels(image)) << extension;
            EXPECT_EQ(read.getImage()->getPixelFormat(), image->getPixelFormat());
            EXPECT_EQ(read.getImage()->r(), image->r());
        }
}

TEST(ImageFormats, KtxTakesEitherByteOrderAndUnpaddedRows)
{
    std::string file = "\xABKTX 11\xBB\r\n\x1A\n";
    for (const unsigned word : {0x04030201, GL_UNSIGNED_SHORT, 2, GL_RED, GL_R16, GL_RED, 1, 2, 0, 0, 1, 1, 0, 4})
        for (const int shift : {24, 16, 8, 0}) file += char(word >> shift);
    Result read = decode("ktx", file + "\1\2\3\4");
    ASSERT_TRUE(read.validImage()) << read.message();
    EXPECT_EQ(*reinterpret_cast<GLushort*>(read.getImage()->data(0, 1)), 0x0304);
}

TEST(ImageFormats, PnmHasSixKinds)
{
    for (const std::string& file : {"P1\n# a 1\n2 2\n10\n0 0"s, "P4 2 2\n\x80\0"s,
                                    "P2\r\n2 2\r\n255\r\n0 255\t255 255\r\n"s, "P5\r\n2 2\r\n255\r\n\0\xFF\xFF\xFF"s})
        EXPECT_EQ(pixels(decode("pnm", file)), "\xFF\xFF\0\xFF"s) << file;
    EXPECT_EQ(pixels(decode("pnm", "P3 1 1 255 10 32 97")), "\n a");
    EXPECT_EQ(pixels(decode("pnm", "P6 1 1 255\n\n a")), "\n a");
}

TEST(ImageFormats, TgaFollowsItsOriginAndItsExtensionArea)
{
    const auto grey = [](char descriptor) { return "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\x08"s + descriptor + "abcd"; };
    EXPECT_EQ(pixels(decode("tga", grey(0))), "abcd");
    EXPECT_EQ(pixels(decode("tga", grey(0x20))), "cdab");
    EXPECT_EQ(pixels(decode("tga", grey(0x10))), "badc");

    const std::string noAlpha = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\0bgra"s + std::string(495, '\0') +
                                "\x16\0\0\0\0\0\0\0TRUEVISION-XFILE.\0"s;
    EXPECT_EQ(pixels(decode("tga", noAlpha)), "rgb");
    EXPECT_EQ(pixels(decode("tga", noAlpha, "ignoreTga2Fields")), "rgba");
}

TEST(ImageFormats, HdrGivesFloatsBytesOrItsOwnNumbers)
{
    const std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x82";
    const auto colour = [&](const char* options) { return decode("hdr", file, options).getImage()->getColor(0, 0); };
    EXPECT_EQ(colour(""), osg::Vec4(2, 1, 0.5f, 1));
    EXPECT_EQ(colour("RAW").a(), 0x82 / 255.0f);
    EXPECT_EQ(pixels(decode("hdr", file, "RGB8 RGBMUL 0.5")), "\xFF\x7F\x3F");
}

TEST(ImageFormats, TiffIsPackedAsAsked)
{
    const auto image = sample(GL_RGBA);
    EXPECT_EQ(pixels(decode("tiff", encode("tiff", *image, "tiff_compression=lzw"))), pixels(image));
    EXPECT_NE(encode("tiff", *image, "tiff_compression=none").find(pixels(image).substr(0, 36)), std::string::npos);
}

TEST(ImageFormats, AGifPlaysItsFramesOverOneAnother)
{
    EXPECT_EQ(pixels(decode("gif", gifFile(gifFrame(0, 3, 0)))), red + clear);

    constexpr char keep = 1, erase = 2, undo = 3;
    Result read = decode(
        "gif", gifFile(gifFrame(0, 0, keep) + gifFrame(1, 3, undo) + gifFrame(3, 2, erase) + gifFrame(3, 1, keep)));
    auto& animation = dynamic_cast<osg::ImageStream&>(*read.getObject());
    EXPECT_EQ(animation.getLength(), 2);
    osg::NodeVisitor visitor;
    const osg::ref_ptr<osg::FrameStamp> clock = new osg::FrameStamp;
    visitor.setFrameStamp(clock);
    animation.play();
    for (const std::string& expected : {red + red, green + red, red + blue, clear + green, red + red})
    {
        animation.update(&visitor);
        EXPECT_EQ(pixels(read), expected) << clock->getSimulationTime();
        clock->setSimulationTime(clock->getSimulationTime() + 0.51);
    }
}

TEST(ImageFormats, AHugeStatedSizeIsRefused)
{
    const std::pair<const char*, std::string> files[] = {
        {"pnm", "P6 30000 30000 255\nabc"},
        {"hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9000 +X 9000\nabcd"},
        {"tga", encode("tga", *sample(GL_RGB)).replace(12, 4, "0000")},
        {"bmp", encode("bmp", *sample(GL_RGB)).replace(22, 2, "00")},
        {"gif", gifFile(gifFrame(0, 0, 0)).replace(6, 4, "0000")}};
    for (const auto& [extension, bytes] : files)
        EXPECT_EQ(pixels(decode(extension, bytes)), "the file is too short for the size that it states") << extension;
}

TEST(ImageFormats, CutFilesAreRefusedAndChangedOnesGiveAnImageOrACause)
{
    std::mt19937 random(1);
    for (const std::string extension : {"tga", "bmp", "pnm", "hdr", "tiff", "ktx", "gif"})
    {
        const std::string whole = extension == "gif" ? gifFile(gifFrame(0, 1, 0)) : encode(extension, *sample(GL_RGB));
        // The last few bytes may be padding or a closing mark.
        for (std::size_t size = 0; size + 6 < whole.size(); ++size)
        {
            const Result cut = decode(extension, whole.substr(0, size));
            EXPECT_TRUE(cut.error() && !cut.message().empty()) << extension << " cut at " << size;
        }
        for (int i = 0; i < 400; ++i)
        {
            std::string changed = whole;
            changed[random() % changed.size()] = static_cast<char>(random());
            Result read = decode(extension, changed);
            EXPECT_TRUE(read.validImage() || !read.message().empty()) << extension << " change " << i;
        }
    }
}
} // namespace moreFormatsTest
