#include "Parts.h"

#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexGen>
#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace ive
{

namespace
{

/// In the other modes the format follows from the image, so the stored one is of no use.
void internalFormat(Transfer& io, osg::Texture& self)
{
    CHOICE(InternalFormatMode, self.USE_S3TC_DXT1a_COMPRESSION);
    if (!io.since(8)) return;
    const bool isGiven = self.getInternalFormatMode() == self.USE_USER_DEFINED_FORMAT;
    if (GLint format = isGiven ? self.getInternalFormat() : 0; io.field<i32>(format) && isGiven)
        self.setInternalFormat(format);
}

void texturePart(Transfer& io, osg::Texture& self)
{
    io.tag(0x120);
    attributePart(io, self);
    for (auto axis : {self.WRAP_S, self.WRAP_T, self.WRAP_R}) CHOICE_OF(axis, Wrap, self.MIRROR);
    for (auto scale : {self.MIN_FILTER, self.MAG_FILTER}) CHOICE_OF(scale, Filter, self.LINEAR_MIPMAP_LINEAR);
    FIELD(f32, MaxAnisotropy);
    FIELD(vec4, BorderColor);
    internalFormat(io, self);
    LOST(self.getSwizzle() != osg::Vec4i(GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA), "a texture's swizzle");
    LOST(self.getMinLOD() != 0 || self.getMaxLOD() != -1 || self.getLODBias() != 0, "a texture's LOD limits and bias");
    LOST(self.getShadowAmbient() != 0, "a texture's shadow ambient");
    if (!io.since(9)) return;
    FIELD(i32, BorderWidth);
    FIELD(bool, UseHardwareMipMapGeneration);
    FIELD(bool, UnRefImageDataAfterApply);
    FIELD(bool, ClientStorageHint);
    FIELD(bool, ResizeNonPowerOfTwoHint);
    if (!io.since(14)) return;
    FIELD(u32, SourceFormat);
    FIELD(u32, SourceType);
    if (!io.since(43)) return;
    FIELD(bool, ShadowComparison);
    CHOICE(ShadowCompareFunc, self.ALWAYS);
    CHOICE(ShadowTextureMode, self.INTENSITY);
}

void imageSlots(Transfer& io, osg::Texture& self, u32 count)
{
    for (u32 i = 0; i < count; ++i)
        if (const auto image = imageSlot(io, self.getImage(i))) self.setImage(i, image.get());
}

template<class Texture> void addSingleImageRecord(Records& records, u32 tag, const char* name)
{
    records.add<Texture>(tag, name) << LAYOUT(Texture)
    {
        texturePart(io, self);
        imageSlots(io, self, 1);
        const bool hasPixels = self.getImage() && self.getImage()->data();
        LOST(!hasPixels && self.getTextureWidth() > 0, "the size of a texture that has no pixels");
        LOST(self.getSubloadCallback(), "subload callbacks");
    };
}

void cubeMapFields(Transfer& io, osg::TextureCubeMap& self)
{
    texturePart(io, self);
    FIELD(i32, TextureWidth);
    FIELD(i32, TextureHeight);
    FIELD(u32, NumMipmapLevels);
    LOST(self.getSubloadCallback(), "subload callbacks");
    if (io.since(29)) return imageSlots(io, self, self.getNumImages());
    const u8 mode = io.value<u8>();
    for (u32 face = 0; face < self.getNumImages(); ++face) self.setImage(face, imageBody(io, mode).get());
}

void textureArrayFields(Transfer& io, osg::Texture2DArray& self)
{
    texturePart(io, self);
    FIELD(i32, TextureWidth);
    FIELD(i32, TextureHeight);
    const u32 depth = io.count(std::max<u32>(self.getTextureDepth(), self.getNumImages()));
    if (io.reading()) self.setTextureDepth(static_cast<int>(depth));
    FIELD(u32, NumMipmapLevels);
    imageSlots(io, self, depth);
    LOST(self.getSubloadCallback(), "subload callbacks");
}

void combineFields(Transfer& io, osg::TexEnvCombine& self)
{
    FIELD(i32, Combine_RGB);
    FIELD(i32, Combine_Alpha);
    FIELD(i32, Source0_RGB);
    FIELD(i32, Source1_RGB);
    FIELD(i32, Source2_RGB);
    FIELD(i32, Source0_Alpha);
    FIELD(i32, Source1_Alpha);
    FIELD(i32, Source2_Alpha);
    FIELD(i32, Operand0_RGB);
    FIELD(i32, Operand1_RGB);
    FIELD(i32, Operand2_RGB);
    FIELD(i32, Operand0_Alpha);
    FIELD(i32, Operand1_Alpha);
    FIELD(i32, Operand2_Alpha);
    FIELD(f32, Scale_RGB);
    FIELD(f32, Scale_Alpha);
    FIELD(vec4, ConstantColor);
}

void texGenFields(Transfer& io, osg::TexGen& self)
{
    CHOICE(Mode, self.REFLECTION_MAP);
    if (!io.since(5)) return;
    for (auto coordinate : {self.S, self.T, self.R, self.Q})
    {
        osg::Vec4d plane = self.getPlane(coordinate).asVec4();
        if (io.since(19) ? io.field<osg::Vec4d>(plane) : io.field<vec4>(plane))
            self.setPlane(coordinate, osg::Plane(plane));
    }
}

} // namespace

void addTextureRecords(Records& records)
{
    addSingleImageRecord<osg::Texture1D>(records, 0x121, "osg::Texture1D");
    addSingleImageRecord<osg::Texture2D>(records, 0x122, "osg::Texture2D");
    addSingleImageRecord<osg::Texture3D>(records, 0x123, "osg::Texture3D");
    addSingleImageRecord<osg::TextureRectangle>(records, 0x1130, "osg::TextureRectangle");
    RECORD(0x124, osg::TextureCubeMap) { cubeMapFields(io, self); };
    RECORD(0x1136, osg::Texture2DArray) { textureArrayFields(io, self); };
    ATTRIBUTE(0x126, osg::TexEnvCombine) { combineFields(io, self); };
    ATTRIBUTE(0x127, osg::TexGen) { texGenFields(io, self); };
    ATTRIBUTE(0x125, osg::TexEnv)
    {
        CHOICE(Mode, self.DECAL);
        FIELD(vec4, Color);
    };
    ATTRIBUTE(0x12C, osg::TexMat)
    {
        FIELD(osg::Matrixf, Matrix);
        if (io.since(17)) FIELD(bool, ScaleByTextureRectangleSize);
    };
}

} // namespace ive
