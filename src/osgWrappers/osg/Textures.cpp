// Images, textures, and the other attributes of a texture unit.
#include "Layouts.h"

#include <osg/BindImageTexture>
#include <osg/ImageSequence>
#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexEnvFilter>
#include <osg/TexGen>
#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>
#include <osg/Texture3D>
#include <osg/TextureBuffer>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>
#include <osg/TransferFunction>

#include <algorithm>

namespace wrappers
{

namespace
{

GLenum transferGLLine(Transfer& io, GLenum value)
{
    value = io.glValue(value);
    io.endLine();
    return value;
}

template<osg::Texture::WrapParameter axis> void transferWrap(Transfer& io, osg::Object& object)
{
    auto& texture = as<osg::Texture>(object);
    if (const GLenum mode = transferGLLine(io, texture.getWrap(axis)); io.apply())
        texture.setWrap(axis, static_cast<osg::Texture::WrapMode>(mode));
}

template<osg::Texture::FilterParameter which> void transferFilter(Transfer& io, osg::Object& object)
{
    auto& texture = as<osg::Texture>(object);
    if (const GLenum mode = transferGLLine(io, texture.getFilter(which)); io.apply())
        texture.setFilter(which, static_cast<osg::Texture::FilterMode>(mode));
}

void transferSwizzle(Transfer& io, osg::Object& object)
{
    constexpr std::string_view letters = "RGBA01";
    constexpr int sources[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    auto& texture = as<osg::Texture>(object);

    std::string word = "RGBA";
    for (int channel = 0; channel < 4; ++channel)
        if (const int* source = std::ranges::find(sources, texture.getSwizzle()[channel]); source != std::end(sources))
            word[channel] = letters[source - sources];
    word = io.last(word);
    if (!io.apply()) return;

    word.resize(4);
    osg::Vec4i swizzle;
    for (int channel = 0; channel < 4; ++channel)
    {
        const std::size_t found = letters.find(word[channel]);
        swizzle[channel] = sources[found == std::string_view::npos ? channel : found];
    }
    texture.setSwizzle(swizzle);
}

#define OSG_OPTIONAL_GL_NAME(NAME)                                                                                     \
    table.custom(                                                                                                      \
        #NAME, [](const C& texture) { return texture.get##NAME() != 0; },                                              \
        [](Transfer& io, C& texture) {                                                                                 \
            if (const GLenum value = transferGLLine(io, texture.get##NAME()); io.apply()) texture.set##NAME(value);    \
        })

void describeFormats(TableOf<osg::Texture>& table)
{
    using C = osg::Texture;
    ENUM(InternalFormatMode,
         "USE_IMAGE_DATA_FORMAT USE_USER_DEFINED_FORMAT USE_ARB_COMPRESSION USE_S3TC_DXT1_COMPRESSION "
         "USE_S3TC_DXT3_COMPRESSION USE_S3TC_DXT5_COMPRESSION USE_PVRTC_2BPP_COMPRESSION USE_PVRTC_4BPP_COMPRESSION "
         "USE_ETC_COMPRESSION USE_RGTC1_COMPRESSION=10 USE_RGTC2_COMPRESSION USE_S3TC_DXT1c_COMPRESSION "
         "USE_S3TC_DXT1a_COMPRESSION");
    table.custom(
        "InternalFormat",
        [](const C& texture) { return texture.getInternalFormatMode() == C::USE_USER_DEFINED_FORMAT; },
        [](Transfer& io, C& texture) {
            const GLenum format = transferGLLine(io, io.reading() ? 0 : texture.getInternalFormat());
            if (io.apply() && texture.getInternalFormatMode() == C::USE_USER_DEFINED_FORMAT)
                texture.setInternalFormat(static_cast<GLint>(format));
        });
    OSG_OPTIONAL_GL_NAME(SourceFormat);
    OSG_OPTIONAL_GL_NAME(SourceType);
}

void describeTexture(Library& library)
{
    ABSTRACT_CLASS(Texture, "StateAttribute")
    {
        table.layout("WRAP_S", nullptr, transferWrap<C::WRAP_S>);
        table.layout("WRAP_T", nullptr, transferWrap<C::WRAP_T>);
        table.layout("WRAP_R", nullptr, transferWrap<C::WRAP_R>);
        table.layout("MIN_FILTER", nullptr, transferFilter<C::MIN_FILTER>);
        table.layout("MAG_FILTER", nullptr, transferFilter<C::MAG_FILTER>);
        VALUE(float, MaxAnisotropy);
        VALUE(bool, UseHardwareMipMapGeneration);
        VALUE(bool, UnRefImageDataAfterApply);
        VALUE(bool, ClientStorageHint);
        VALUE(bool, ResizeNonPowerOfTwoHint);
        VALUE(osg::Vec4d, BorderColor);
        VALUE(int, BorderWidth);
        describeFormats(table);
        VALUE(bool, ShadowComparison);
        ENUM(ShadowCompareFunc, comparisonNames);
        ENUM(ShadowTextureMode, "NONE ALPHA=0x1906 LUMINANCE=0x1909 INTENSITY=0x8049");
        VALUE(float, ShadowAmbient);
        table.since(95);
        table.custom("ImageAttachment", never, [](Transfer& io, C&) {
            io.value(osg::Vec2i());
            io.value<unsigned char>(0);
            io.last(osg::Vec3i());
        });
        table.until(153);
        table.since(98);
        table.layout("Swizzle", nullptr, transferSwizzle);
        table.since(155);
        VALUE(float, MinLOD);
        VALUE(float, MaxLOD);
        VALUE(float, LODBias);
    }
}

template<unsigned int face> void transferCubeFace(Transfer& io, osg::Object& object)
{
    auto& cube = as<osg::TextureCubeMap>(object);
    if (!io.value(cube.getImage(face) != nullptr)) return io.endLine();
    io.open();
    if (const auto image = io.image(cube.getImage(face))) cube.setImage(face, image.get());
    io.close();
}

template<typename C> void describeSize(TableOf<C>& table)
{
    VALUE(int, TextureWidth);
    VALUE(int, TextureHeight);
}

void describeTextureTargets(Library& library)
{
    const char* bases = "StateAttribute Texture";
    CLASS(Texture1D, bases)
    {
        PICTURE(Image);
        VALUE(int, TextureWidth);
    }
    CLASS(Texture2D, bases)
    {
        PICTURE(Image);
        describeSize(table);
    }
    CLASS(TextureRectangle, bases)
    {
        PICTURE(Image);
        describeSize(table);
    }
    CLASS(Texture3D, bases)
    {
        PICTURE(Image);
        describeSize(table);
        VALUE(int, TextureDepth);
    }
    CLASS(Texture2DArray, bases)
    {
        table.custom(
            "Images", [](const C& texture) { return texture.getNumImages() > 0; },
            [](Transfer& io, C& texture) {
                for (unsigned int layer : io.block(texture.getNumImages()))
                    if (const auto image = io.image(io.reading() ? nullptr : texture.getImage(layer)))
                        texture.setImage(layer, image.get());
            });
        describeSize(table);
        VALUE(int, TextureDepth);
    }
    CLASS(Texture2DMultisample, bases)
    {
        describeSize(table);
        VALUE(int, NumSamples);
        VALUE(unsigned char, FixedSampleLocations);
    }
    CLASS(TextureCubeMap, bases)
    {
        table.layout("PosX", nullptr, transferCubeFace<C::POSITIVE_X>);
        table.layout("NegX", nullptr, transferCubeFace<C::NEGATIVE_X>);
        table.layout("PosY", nullptr, transferCubeFace<C::POSITIVE_Y>);
        table.layout("NegY", nullptr, transferCubeFace<C::NEGATIVE_Y>);
        table.layout("PosZ", nullptr, transferCubeFace<C::POSITIVE_Z>);
        table.layout("NegZ", nullptr, transferCubeFace<C::NEGATIVE_Z>);
        describeSize(table);
    }
}

void describeShaderStorage(Library& library)
{
    CLASS(TextureBuffer, "StateAttribute Texture")
    {
        VALUE(int, TextureWidth);
        OBJECT(BufferData);
    }
    CLASS(BindImageTexture, "StateAttribute")
    {
        OBJECT(Texture);
        VALUE(unsigned, ImageUnit);
        VALUE(int, Level);
        VALUE(unsigned char, IsLayered);
        VALUE(int, Layer);
        ENUM(Access, "NOT_USED READ_ONLY=0x88B8 WRITE_ONLY READ_WRITE");
        GL_NAME(Format);
    }
}

void transferColorMap(Transfer& io, osg::TransferFunction1D& function, unsigned int count)
{
    osg::TransferFunction1D::ColorMap read;
    auto next = function.getColorMap().begin();
    for (unsigned int i = 0; i < count && !io.failed(); ++i)
    {
        const auto [value, color] = io.reading() ? decltype(read)::value_type() : *next++;
        const float key = io.sortKey(value);
        read[key] = io.last(color);
    }
    if (io.apply()) function.assign(read);
}

void describeTransferFunctions(Library& library)
{
    PLAIN_CLASS(TransferFunction, "");
    CLASS(TransferFunction1D, "TransferFunction")
    {
        table.list(
            "ColorMap", [](const C& function) { return function.getColorMap().size(); },
            [](Transfer& io, C& function, unsigned int count) { transferColorMap(io, function, count); },
            osgDB::BaseSerializer::RW_MAP);
    }
}

template<osg::TexGen::Coord coordinate> void transferTexGenPlane(Transfer& io, osg::Object& object)
{
    auto& generator = as<osg::TexGen>(object);
    if (const osg::Plane plane = io.last(generator.getPlane(coordinate)); io.apply())
        generator.setPlane(coordinate, plane);
}

#define OSG_COMBINER_ARGUMENTS(KIND, PART)                                                                             \
    GL_NAME(KIND##0_##PART);                                                                                           \
    GL_NAME(KIND##1_##PART);                                                                                           \
    GL_NAME(KIND##2_##PART)

void describeUnitAttributes(Library& library)
{
    CLASS(TexEnv, "StateAttribute")
    {
        ENUM(Mode, "ADD=0x104 BLEND=0xBE2 REPLACE=0x1E01 MODULATE=0x2100 DECAL");
        VALUE(osg::Vec4f, Color);
    }
    CLASS(TexEnvCombine, "StateAttribute")
    {
        GL_NAME(Combine_RGB);
        GL_NAME(Combine_Alpha);
        OSG_COMBINER_ARGUMENTS(Source, RGB);
        OSG_COMBINER_ARGUMENTS(Source, Alpha);
        OSG_COMBINER_ARGUMENTS(Operand, RGB);
        OSG_COMBINER_ARGUMENTS(Operand, Alpha);
        VALUE(float, Scale_RGB);
        VALUE(float, Scale_Alpha);
        VALUE(osg::Vec4f, ConstantColor);
    }
    CLASS(TexEnvFilter, "StateAttribute") { VALUE(float, LodBias); }
    CLASS(TexGen, "StateAttribute")
    {
        ENUM(Mode, "EYE_LINEAR=0x2400 OBJECT_LINEAR SPHERE_MAP NORMAL_MAP=0x8511 REFLECTION_MAP");
        table.layout("PlaneS", nullptr, transferTexGenPlane<C::S>);
        table.layout("PlaneT", nullptr, transferTexGenPlane<C::T>);
        table.layout("PlaneR", nullptr, transferTexGenPlane<C::R>);
        table.layout("PlaneQ", nullptr, transferTexGenPlane<C::Q>);
    }
    CLASS(TexMat, "StateAttribute")
    {
        VALUE(osg::Matrixd, Matrix);
        VALUE(bool, ScaleByTextureRectangleSize);
    }
}

void transferFrameNames(Transfer& io, osg::Object& object)
{
    auto& sequence = as<osg::ImageSequence>(object);
    osgDB::StringList names;
    for (const auto& frame : sequence.getImageDataList()) names.push_back(frame._filename);
    for (const std::string& name : transferLines(io, names)) sequence.addImageFile(name);
    if (io.apply() && io.in().getOptions()) sequence.setReadOptions(io.in().getOptions()->cloneOptions());
}

/// Images where they are stored as ordinary objects, which carry no pixels.
void describeImages(Library& library)
{
    CLASS(Image, "BufferData@154")
    {
        table.since(112);
        VALUE(std::string, FileName);
        ENUM(WriteHint, "NO_PREFERENCE STORE_INLINE EXTERNAL_FILE");
        ENUM(AllocationMode, "NO_DELETE USE_NEW_DELETE USE_MALLOC_FREE");
        GL_NAME(InternalTextureFormat);
        GL_NAME(DataType);
        GL_NAME(PixelFormat);
        VALUE(int, RowLength);
        VALUE(unsigned, Packing);
        ENUM(Origin, "BOTTOM_LEFT TOP_LEFT");
        table.cannotHold("its pixels", [](const C& image) { return image.data() != nullptr; });
    }
    library.add("AudioSink", "", nullptr);
    library.add("AudioStream", "", nullptr);
    CLASS(ImageStream, "BufferData@154 Image")
    {
        ENUM(LoopingMode, "NO_LOOPING LOOPING");
        table.list(
            "AudioStreams", [](const C& stream) { return stream.getAudioStreams().size(); },
            [](Transfer& io, C& stream, unsigned int count) {
                for (unsigned int i = 0; i < count && !io.failed(); ++i)
                    if (const auto audio = io.value(io.at(stream.getAudioStreams(), i)); audio && io.apply())
                        stream.getAudioStreams().push_back(audio);
            },
            osgDB::BaseSerializer::RW_LIST);
    }
    CLASS(ImageSequence, "BufferData@154 Image ImageStream")
    {
        VALUE(double, ReferenceTime);
        VALUE(double, TimeMultiplier);
        ENUM(Mode, "PRE_LOAD_ALL_IMAGES PAGE_AND_RETAIN_IMAGES PAGE_AND_DISCARD_USED_IMAGES "
                   "LOAD_AND_RETAIN_IN_UPDATE_TRAVERSAL LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL");
        VALUE(double, Length);
        table.layout(
            "FileNames", [](const osg::Object& o) { return as<C>(o).getNumImageData() > 0; }, transferFrameNames);
        table.custom("Images", never, [](Transfer& io, C& sequence) {
            for ([[maybe_unused]] unsigned int i : io.block(0))
                if (const auto frame = io.image(nullptr); frame && frame != &sequence) sequence.addImage(frame.get());
        });
    }
}

} // namespace

void describeTextures(Library& library)
{
    describeImages(library);
    describeTexture(library);
    describeTextureTargets(library);
    describeShaderStorage(library);
    describeTransferFunctions(library);
    describeUnitAttributes(library);
}

} // namespace wrappers
