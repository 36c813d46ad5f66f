// Textures, and the attributes that say how they are applied.
#include "Images.h"

#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexEnvFilter>
#include <osg/TexGen>
#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace osgDB::dotosg
{

namespace
{

using osg::Texture;

const Names wrapModes = NAMES(Texture::WrapMode, CLAMP, CLAMP_TO_EDGE, CLAMP_TO_BORDER, REPEAT, MIRROR);
const Names filterModes = NAMES(Texture::FilterMode, NEAREST, LINEAR, NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST,
                                NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR)
                              .with({{"ANISOTROPIC", Texture::LINEAR}});
const Names formatModes =
    NAMES(Texture::InternalFormatMode, USE_IMAGE_DATA_FORMAT, USE_USER_DEFINED_FORMAT, USE_ARB_COMPRESSION,
          USE_S3TC_DXT1_COMPRESSION, USE_S3TC_DXT3_COMPRESSION, USE_S3TC_DXT5_COMPRESSION, USE_PVRTC_2BPP_COMPRESSION,
          USE_PVRTC_4BPP_COMPRESSION, USE_ETC_COMPRESSION, USE_ETC2_COMPRESSION, USE_RGTC1_COMPRESSION,
          USE_RGTC2_COMPRESSION, USE_S3TC_DXT1c_COMPRESSION, USE_S3TC_DXT1a_COMPRESSION);
const Names pixelFormats =
    GL_NAMES("", GL_INTENSITY, GL_LUMINANCE, GL_ALPHA, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA, GL_COMPRESSED_INTENSITY_ARB,
             GL_COMPRESSED_LUMINANCE_ARB, GL_COMPRESSED_ALPHA_ARB, GL_COMPRESSED_LUMINANCE_ALPHA_ARB,
             GL_COMPRESSED_RGB_ARB, GL_COMPRESSED_RGBA_ARB, GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
             GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT);
const Names pixelTypes =
    GL_NAMES("", GL_BYTE, GL_SHORT, GL_INT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT, GL_FLOAT);
const Names shadowComparisons =
    GL_NAMES("", GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS);
const Names shadowModes = GL_NAMES("", GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_NONE);
const Names cubeFaces =
    NAMES(osg::TextureCubeMap::Face, POSITIVE_X, NEGATIVE_X, POSITIVE_Y, NEGATIVE_Y, POSITIVE_Z, NEGATIVE_Z);
const Names environmentModes = NAMES(osg::TexEnv::Mode, DECAL, MODULATE, BLEND, REPLACE, ADD);
const Names combiners = NAMES(osg::TexEnvCombine::CombineParam, REPLACE, MODULATE, ADD, ADD_SIGNED, INTERPOLATE,
                              SUBTRACT, DOT3_RGB, DOT3_RGBA);
const Names combinerSources = NAMES(osg::TexEnvCombine::SourceParam, CONSTANT, PRIMARY_COLOR, PREVIOUS, TEXTURE,
                                    TEXTURE0, TEXTURE1, TEXTURE2, TEXTURE3, TEXTURE4, TEXTURE5, TEXTURE6, TEXTURE7);
const Names combinerOperands =
    NAMES(osg::TexEnvCombine::OperandParam, SRC_COLOR, ONE_MINUS_SRC_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA);
const Names generatorModes =
    NAMES(osg::TexGen::Mode, OBJECT_LINEAR, EYE_LINEAR, SPHERE_MAP, NORMAL_MAP, REFLECTION_MAP);

void sampling(Fields& io, Texture& self)
{
    for (const auto& [keyword, axis] :
         {std::pair{"wrap_s", self.WRAP_S}, {"wrap_t", self.WRAP_T}, {"wrap_r", self.WRAP_R}})
        if (auto mode = self.getWrap(axis); io.field(keyword, {named(mode, wrapModes)})) self.setWrap(axis, mode);
    for (const auto& [keyword, scale] : {std::pair{"min_filter", self.MIN_FILTER}, {"mag_filter", self.MAG_FILTER}})
        if (auto mode = self.getFilter(scale); io.field(keyword, {named(mode, filterModes)}))
            self.setFilter(scale, mode);
    FIELD("maxAnisotropy", MaxAnisotropy);
    FIELD("borderColor", BorderColor);
    FIELD("borderWidth", BorderWidth);
}

void textureFormats(Fields& io, Texture& self)
{
    CHOICE("internalFormatMode", InternalFormatMode, formatModes);
    if (io.reading() ? io.at("internalFormat") : self.getInternalFormatMode() == self.USE_USER_DEFINED_FORMAT)
        CHOICE("internalFormat", InternalFormat, pixelFormats);
    if (io.reading() || self.getSourceFormat() != 0) CHOICE("sourceFormat", SourceFormat, pixelFormats);
    // OpenSceneGraph writes the names of types, and reads only their numbers.
    if (io.reading()) CHOICE("sourceType", SourceType, pixelTypes);
    if (io.writing() && self.getSourceType() != 0) FIELD("sourceType", SourceType);
}

// The record "Texture" is an old Texture2D, so the fields of the base class go by another name.
DOTOSG_DESCRIBE(osg, Texture, nullptr, TextureBase, "TextureBase")
{
    sampling(io, self);
    FIELD("useHardwareMipMapGeneration", UseHardwareMipMapGeneration);
    FIELD("unRefImageDataAfterApply", UnRefImageDataAfterApply);
    textureFormats(io, self);
    FIELD("resizeNonPowerOfTwo", ResizeNonPowerOfTwoHint);
    FIELD("shadowComparison", ShadowComparison);
    CHOICE("shadowCompareFunc", ShadowCompareFunc, shadowComparisons);
    CHOICE("shadowTextureMode", ShadowTextureMode, shadowModes);
    if (std::string ignored; io.old("subloadMode", {spelt(Value::Word, ignored)})) return;

    LOST(self.getSwizzle() != osg::Vec4i(GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA), "a texture's swizzle");
    LOST(self.getMinLOD() != 0 || self.getMaxLOD() != -1 || self.getLODBias() != 0, "a texture's LOD limits and bias");
    LOST(self.getShadowAmbient() != 0 || self.getClientStorageHint(), "a texture's shadow ambient and storage hint");
    LOST(self.getTextureWidth() > 0 && !self.getImage(0), "the size of a texture that has no image");
}

template<class Single> void singleImage(Fields& io, Single& self)
{
    if (const auto read = imageField(io, self.getImage()); read && *read) self.setImage(read->get());
    LOST(self.getSubloadCallback(), "subload callbacks");
}

OLD_NAME(Texture, osg, Texture2D, "Object StateAttribute Texture2D TextureBase");
RECORD(osg, Texture1D, "Object StateAttribute Texture1D TextureBase") { singleImage(io, self); }
RECORD(osg, Texture2D, "Object StateAttribute Texture2D TextureBase") { singleImage(io, self); }
RECORD(osg, Texture3D, "Object StateAttribute Texture3D TextureBase") { singleImage(io, self); }
RECORD(osg, TextureRectangle, "Object StateAttribute TextureRectangle TextureBase") { singleImage(io, self); }

RECORD(osg, Texture2DArray, "Object StateAttribute Texture2DArray TextureBase")
{
    for (unsigned int layer = 0; io.writing() && layer < self.getNumImages(); ++layer)
        if (std::string none; !writeImage(io, "file", std::nullopt, self.getImage(layer))) io.field("file", {none});
    if (io.reading())
        if (const auto read = imageField(io, nullptr)) self.setImage(self.getNumImages(), read->get());
    LOST(self.getSubloadCallback(), "subload callbacks");
}

RECORD(osg, TextureCubeMap, "Object StateAttribute TextureCubeMap TextureBase")
{
    for (unsigned int face = 0; io.writing() && face < self.getNumImages(); ++face)
        writeImage(io, "image", named(face, cubeFaces), self.getImage(face));
    if (auto face = self.POSITIVE_X; io.old("image", {named(face, cubeFaces)}))
        self.setImage(face, readImage(io).get());
    LOST(self.getSubloadCallback(), "subload callbacks");
}

RECORD(osg, TexEnv, "Object StateAttribute TexEnv")
{
    CHOICE("mode", Mode, environmentModes);
    FIELD("color", Color);
}

RECORD(osg, TexEnvFilter, "Object StateAttribute TexEnvFilter") { FIELD("lodBias", LodBias); }

RECORD(osg, TexEnvCombine, "Object StateAttribute TexEnvCombine")
{
    CHOICE("combine_RGB", Combine_RGB, combiners);
    CHOICE("combine_Alpha", Combine_Alpha, combiners);
    CHOICE("source0_RGB", Source0_RGB, combinerSources);
    CHOICE("source1_RGB", Source1_RGB, combinerSources);
    CHOICE("source2_RGB", Source2_RGB, combinerSources);
    CHOICE("source0_Alpha", Source0_Alpha, combinerSources);
    CHOICE("source1_Alpha", Source1_Alpha, combinerSources);
    CHOICE("source2_Alpha", Source2_Alpha, combinerSources);
    CHOICE("operand0_RGB", Operand0_RGB, combinerOperands);
    CHOICE("operand1_RGB", Operand1_RGB, combinerOperands);
    CHOICE("operand2_RGB", Operand2_RGB, combinerOperands);
    CHOICE("operand0_Alpha", Operand0_Alpha, combinerOperands);
    CHOICE("operand1_Alpha", Operand1_Alpha, combinerOperands);
    CHOICE("operand2_Alpha", Operand2_Alpha, combinerOperands);
    FIELD("scale_RGB", Scale_RGB);
    FIELD("scale_Alpha", Scale_Alpha);
    FIELD("constantColor", ConstantColor);
}

RECORD(osg, TexGen, "Object StateAttribute TexGen")
{
    CHOICE("mode", Mode, generatorModes);
    for (const auto& [keyword, coordinate] :
         {std::pair{"plane_s", self.S}, {"plane_t", self.T}, {"plane_r", self.R}, {"plane_q", self.Q}})
        if (osg::Vec4d plane = self.getPlane(coordinate).asVec4(); io.field(keyword, {plane}))
            self.setPlane(coordinate, osg::Plane(plane));
}

RECORD(osg, TexMat, "Object StateAttribute TexMat")
{
    if (osg::Matrixd matrix = self.getMatrix(); io.field({}, {Value(matrix.ptr(), 16)})) self.setMatrix(matrix);
    if (io.reading() || self.getScaleByTextureRectangleSize())
        FIELD("scaleByTextureRectangleSize", ScaleByTextureRectangleSize);
}

} // namespace

} // namespace osgDB::dotosg
