#include "support/Canvas.h"

#include <osg/ContextData>
#include <osg/Texture2D>

#include <sstream>

namespace object_pools
{
using namespace osg;

class ObjectPools : public test::CanvasTest
{
protected:
    /// It takes 1,024 bytes.
    ref_ptr<Texture2D> appliedTexture()
    {
        ref_ptr<Texture2D> texture = new Texture2D;
        texture->setTextureSize(16, 16);
        texture->setInternalFormat(GL_RGBA8);
        texture->setFilter(Texture::MIN_FILTER, Texture::NEAREST);
        texture->apply(canvas.state());
        return texture;
    }

    const unsigned id = canvas.state().getContextID();
    TextureObjectManager& textures = *get<TextureObjectManager>(id);
    GLBufferObjectManager& buffers = *get<GLBufferObjectManager>(id);
};
TEST_ON_PROFILES(ObjectPools, test::Profile::Core);

TEST_P(ObjectPools, ATextureIsCountedUntilItIsFlushed)
{
    ref_ptr<Texture2D> texture = appliedTexture();
    const GLuint name = texture->getTextureObject(id)->id();
    EXPECT_EQ(textures.getNumberActiveTextureObjects(), 1u);

    texture = nullptr;
    EXPECT_EQ(textures.getNumberActiveTextureObjects(), 0u);
    EXPECT_EQ(textures.getNumberOrphanedTextureObjects(), 1u);
    EXPECT_EQ(textures.getCurrTexturePoolSize(), 1024u);
    EXPECT_TRUE(glIsTexture(name));

    textures.flushAllDeletedGLObjects();
    EXPECT_FALSE(glIsTexture(name));
    EXPECT_EQ(textures.getCurrTexturePoolSize(), 0u);
    std::ostringstream report;
    textures.reportStats(report);
    EXPECT_NE(report.str().find("made 1 in"), std::string::npos) << report.str();
    EXPECT_EQ(textures.getNumberDeleted(), 1u);
}

TEST_P(ObjectPools, OrphansBeyondTheMaximumSizeDoNotWaitForTime)
{
    const ref_ptr<Texture2D> kept = appliedTexture();
    for (int i = 0; i < 4; ++i) appliedTexture();
    double noTime = 0;
    flushDeletedGLObjects(id, 0, noTime);
    EXPECT_EQ(textures.getNumberOrphanedTextureObjects(), 4u);

    canvas.state().setMaxTexturePoolSize(3 * 1024);
    flushDeletedGLObjects(id, 0, noTime);
    EXPECT_EQ(textures.getNumberOrphanedTextureObjects(), 2u);
    EXPECT_FALSE(textures.hasSpace(1));
    EXPECT_FALSE(textures.makeSpace(3 * 1024));
    EXPECT_TRUE(textures.hasSpace(2 * 1024));
    EXPECT_TRUE(glIsTexture(kept->getTextureObject(id)->id()));
}

TEST_P(ObjectPools, BuffersInUseAreMadeAgainAfterAllAreDeleted)
{
    const ref_ptr<Geometry> quad = test::makeQuad(Vec4(1, 0, 0, 1));
    quad->setUseVertexBufferObjects(true);
    quad->setDataVariance(Object::DYNAMIC);
    quad->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    for (int round = 0; round < 2; ++round)
    {
        canvas.draw(quad.get());
        EXPECT_PIXEL(canvas, 32, 32, Vec3(1, 0, 0));
        EXPECT_GE(buffers.getCurrGLBufferObjectPoolSize(), quad->getVertexArray()->getTotalDataSize());
        buffers.deleteAllGLObjects();
        EXPECT_EQ(buffers.getNumberActiveGLBufferObjects(), 0u);
        EXPECT_EQ(buffers.getNumberDeleted(), buffers.getNumberGenerated());
    }
    EXPECT_EQ(buffers.getFrameNumber(), canvas.viewer().getFrameStamp()->getFrameNumber());
    EXPECT_EQ(buffers.getNumberFrames(), 2u);
}
} // namespace object_pools
