#include "support/Canvas.h"

#include <osg/FrameBufferObject>
#include <osg/Sampler>
#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

#include <algorithm>

namespace textureTest
{
const osg::Vec4 texel(0.2f, 0.4f, 0.6f, 0.8f), white(1, 1, 1, 1);

osg::ref_ptr<osg::Image> solid(const osg::Vec4& color, GLenum format = GL_RGBA, GLenum type = GL_UNSIGNED_BYTE,
                               int size = 4)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, format, type);
    for (int i = 0; i < size * size; ++i) image->setColor(color, i % size, i / size);
    return image;
}

class TextureTest : public test::CanvasTest
{
protected:
    /// A white, unlit quad, which the default environment multiplies by the texel.
    osg::StateSet& show(osg::Texture* texture)
    {
        quad = test::makeQuad(white);
        osg::StateSet& state = *quad->getOrCreateStateSet();
        state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        state.setTextureAttributeAndModes(0, texture);
        canvas.draw(quad.get());
        return state;
    }

    osg::ref_ptr<osg::Geometry> quad;
};
TEST_ON_ALL_PROFILES(TextureTest);

TEST_P(TextureTest, InternalFormatsPickTheirComponents)
{
    const osg::Vec4 grey(0.2f, 0.2f, 0.2f, 1), greyAlpha(0.2f, 0.2f, 0.2f, 0.8f), alpha(1, 1, 1, 0.8f),
        rgb(0.2f, 0.4f, 0.6f, 1);
    const std::tuple<GLenum, GLenum, osg::Vec4> cases[] = {{GL_ALPHA, GL_ALPHA, alpha},
                                                           {GL_RGBA, GL_ALPHA8, alpha},
                                                           {GL_LUMINANCE, 1, grey},
                                                           {GL_RGB, GL_LUMINANCE16, grey},
                                                           {GL_LUMINANCE, GL_RGB, grey},
                                                           {GL_LUMINANCE_ALPHA, 2, greyAlpha},
                                                           {GL_RGBA, GL_LUMINANCE_ALPHA, greyAlpha},
                                                           {GL_LUMINANCE, GL_INTENSITY, white * 0.2f},
                                                           {GL_RGBA, 3, rgb},
                                                           {GL_BGR, GL_RGB, rgb},
                                                           {GL_BGRA, 4, texel},
                                                           {GL_RGB, GL_RGB32F, rgb},
                                                           {GL_RGBA, GL_RGBA16F, texel},
                                                           {GL_ALPHA, GL_ALPHA32F_ARB, alpha},
                                                           {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, grey},
                                                           {GL_RGB, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, rgb}};
    for (const GLenum type : {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT})
        for (const auto& [format, internalFormat, expected] : cases)
        {
            auto* texture = new osg::Texture2D(solid(texel, format, type));
            texture->setInternalFormat(internalFormat);
            show(texture);
            EXPECT_PIXEL(canvas, 32, 32, expected, 5)
                << std::hex << format << " as " << internalFormat << ", type " << type;
        }
}

TEST_P(TextureTest, DefaultWrapMixesInTheBorderUnlessTheFilterIsNearest)
{
    auto* texture = new osg::Texture2D(solid(white, GL_LUMINANCE_ALPHA));
    texture->setBorderColor(osg::Vec4d(0, 0, 0, 0.5));
    show(texture).setTextureAttribute(0, new osg::TexMat(osg::Matrix::scale(2, 1, 1)));
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 60, 32, osg::Vec4(0.5f, 0.5f, 0.5f, 0.75f));

    for (const auto which : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(which, osg::Texture::NEAREST);
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 60, 32, white);
}

TEST_P(TextureTest, SamplerReplacesTheWrapMode)
{
    const auto image = solid(white);
    for (int y = 0; y < 4; ++y) image->setColor(texel, 1, y);
    osg::StateSet& state = show(new osg::Texture2D(image));
    auto* sampler = new osg::Sampler;
    sampler->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    sampler->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    sampler->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    state.setTextureAttribute(0, sampler);
    state.setTextureAttribute(0, new osg::TexMat(osg::Matrix::translate(1, 0, 0)));
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 24, 32, texel);

    state.removeTextureAttribute(0, sampler);
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 24, 32, white * 0.5f);
}

TEST_P(TextureTest, ImagesAreRescaledAndLeftAlone)
{
    const auto image = solid(texel, GL_RGB, GL_UNSIGNED_BYTE, 7);
    auto* texture = new osg::Texture2D(image);
    show(texture);
    EXPECT_EQ(texture->getTextureWidth(), 8);
    EXPECT_EQ(image->s(), 7);
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.2f, 0.4f, 0.6f));
}

TEST_P(TextureTest, FollowsChangesOfItsImage)
{
    const auto image = solid(white);
    auto* texture = new osg::Texture2D(image);
    show(texture);
    image->copySubImage(0, 0, 0, solid(texel).get());
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 32, 32, texel);

    texture->setImage(solid(texel, GL_LUMINANCE, GL_UNSIGNED_BYTE, 16));
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec4(0.2f, 0.2f, 0.2f, 1));
}

TEST_P(TextureTest, MissingImageDisablesTheUnit)
{
    show(new osg::Texture2D);
    EXPECT_PIXEL(canvas, 32, 32, white);
}

TEST_P(TextureTest, MipmapFilterChosenLaterGetsItsLevels)
{
    const auto image = solid(white);
    image->copySubImage(2, 0, 0, solid(osg::Vec4()).get());
    auto* texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    show(texture);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST_MIPMAP_NEAREST);
    texture->setMinLOD(2);
    texture->setMaxLOD(2);
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 10, 32, white * 0.5f);
}

TEST_P(TextureTest, ShortChainOfOwnMipmapsEndsAtItsLastLevel)
{
    std::vector<unsigned char> levels(16, 255);
    levels.resize(20, 51);
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setImage(4, 4, 1, GL_LUMINANCE, GL_LUMINANCE, GL_UNSIGNED_BYTE, levels.data(), osg::Image::NO_DELETE);
    image->setMipmapLevels({16});
    auto* texture = new osg::Texture2D(image);
    texture->setMinLOD(5);
    texture->setMaxLOD(5);
    show(texture);
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.2f, 0.2f, 0.2f));
}

TEST_P(TextureTest, CompressedImagesDrawOnEveryTarget)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(4, 4, 1, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_UNSIGNED_BYTE);
    image->data()[1] = 0xF8;
    for (osg::Texture* texture :
         std::initializer_list<osg::Texture*>{new osg::Texture2D(image), new osg::Texture3D(image),
                                              new osg::Texture1D(image), new osg::TextureRectangle(image)})
    {
        for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T, osg::Texture::WRAP_R})
            texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
        show(texture);
        EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(1, 0, 0)) << texture->className();
    }
}

TEST_P(TextureTest, CubeMapPicksAFace)
{
    auto* cube = new osg::TextureCubeMap;
    for (unsigned face = 0; face < 6; ++face)
        cube->setImage(face, solid(face == osg::TextureCubeMap::POSITIVE_X ? texel : white));
    show(cube);
    EXPECT_PIXEL(canvas, 60, 10, texel);
}

TEST_P(TextureTest, ArrayLayerCanBeAttachedAndReadBack)
{
    const osg::ref_ptr<osg::Texture2DArray> array = new osg::Texture2DArray;
    array->setImage(0, solid(white));
    array->setImage(1, solid(texel, GL_BGRA, GL_FLOAT, 3));
    const osg::ref_ptr<osg::FrameBufferObject> target = new osg::FrameBufferObject;
    target->setAttachment(osg::Camera::COLOR_BUFFER, osg::FrameBufferAttachment(array.get(), 1, 1));
    target->setAttachment(osg::Camera::DEPTH_BUFFER,
                          osg::FrameBufferAttachment(new osg::RenderBuffer(2, 2, GL_DEPTH_COMPONENT)));
    show(new osg::Texture2D);
    target->apply(canvas.state());

    const osg::ref_ptr<osg::Image> read = new osg::Image;
    read->readPixels(0, 0, 2, 2, GL_BGR, GL_FLOAT);
    EXPECT_LT((read->getColor(1, 1) - osg::Vec4(0.2f, 0.4f, 0.6f, 1)).length(), 0.01f);
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
}

TEST_P(TextureTest, CopiesThePictureIntoAnAlphaTexture)
{
    show(new osg::Texture2D(solid(texel)));
    const osg::ref_ptr<osg::Texture2D> copy = new osg::Texture2D;
    copy->setInternalFormat(GL_ALPHA);
    copy->copyTexImage2D(canvas.state(), 24, 24, 16, 16);
    show(copy.get());
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec4(1, 1, 1, 0.8f));
}
} // namespace textureTest
