#include "pictures/stages/StageScenes.h"
#include "support/CapturedMessages.h"
#include "support/Pbuffer.h"

#include <osg/Texture2D>

namespace stages
{

/// A camera that sees a red square, in front of a white one, in the middle of a green field of 32 by 32 pixels.
class RenderToTexture : public test::CanvasTest
{
protected:
    RenderToTexture()
    {
        camera->setRenderOrder(osg::Camera::PRE_RENDER);
        camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
        camera->setViewport(0, 0, 32, 32);
        camera->setClearColor(green);
        camera->addChild(groupOf({unlitQuad(red, 2, {0, 0, 1}), unlitQuad(white, 2)}).get());
        texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
        texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
        texture->setInternalFormat(GL_RGBA);
        screen->getStateSet()->setTextureAttributeAndModes(0, texture);
    }

    void expectPictureOnScreen()
    {
        canvas.draw(scene.get());
        EXPECT_PIXEL(canvas, 32, 32, red);
        EXPECT_PIXEL(canvas, 4, 4, green);
        EXPECT_PIXEL(canvas, 60, 60, green);
    }

    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    osg::ref_ptr<osg::Geometry> screen = unlitQuad(white);
    osg::ref_ptr<osg::Group> scene = groupOf({camera, screen});
};
TEST_ON_ALL_PROFILES(RenderToTexture);

TEST_P(RenderToTexture, EveryKindOfTargetFillsATextureOfTheViewportsSize)
{
    for (const auto target : {osg::Camera::FRAME_BUFFER, osg::Camera::FRAME_BUFFER_OBJECT, osg::Camera::PIXEL_BUFFER})
    {
        texture = static_cast<osg::Texture2D*>(texture->clone(osg::CopyOp::SHALLOW_COPY));
        screen->getStateSet()->setTextureAttribute(0, texture);
        camera->setRenderTargetImplementation(target);
        camera->attach(osg::Camera::COLOR_BUFFER, texture.get());
        camera->dirtyAttachmentMap();
        expectPictureOnScreen();
        EXPECT_EQ(texture->getTextureWidth(), 32);
    }
}

TEST_P(RenderToTexture, MultisamplingBlendsAnEdge)
{
    // The edge is at x = 2.125, halfway across texel 24.
    camera->setChild(0, unlitQuad(red, 2.125f).get());
    camera->attach(osg::Camera::COLOR_BUFFER, texture.get(), 0, 0, false, 4, 4);
    expectPictureOnScreen();
    EXPECT_PIXEL(canvas, 48, 32, osg::Vec3(0.5f, 0.5f, 0));
}

TEST_P(RenderToTexture, MipmapsAreRebuiltOnRequest)
{
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST_MIPMAP_NEAREST);
    camera->attach(osg::Camera::COLOR_BUFFER, texture.get(), 0, 0, true);
    const osg::ref_ptr<osg::Geometry> onePixel = test::makeQuad(white, 0.0625f, {0.0625f, 0.0625f, 0});
    onePixel->setStateSet(screen->getStateSet());
    canvas.draw(groupOf({camera, onePixel}).get());
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.25f, 0.75f, 0));
}

TEST_P(RenderToTexture, AnIncompleteTargetFallsBackToTheWindow)
{
    const test::CapturedMessages messages;
    camera->setName("mirror");
    camera->attach(osg::Camera::COLOR_BUFFER, texture.get());
    camera->attach(osg::Camera::DEPTH_BUFFER, GL_RGBA8);
    expectPictureOnScreen();
    expectPictureOnScreen();
    EXPECT_EQ(messages.count("mirror"), 1);
}

TEST_P(RenderToTexture, ImagesAreReadBackInEveryFrame)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    camera->attach(osg::Camera::COLOR_BUFFER, image.get());
    for (const osg::Vec4& color : {green, blue})
    {
        camera->setClearColor(color);
        canvas.draw(camera.get());
        ASSERT_EQ(image->s(), 32);
        EXPECT_EQ(image->getColor(16, 16), red);
        EXPECT_EQ(image->getColor(1, 1), color);
        EXPECT_PIXEL(canvas, 16, 16, test::background);
    }
}

TEST_P(RenderToTexture, EveryColourBufferIsResolvedAndRead)
{
    const osg::ref_ptr<osg::Image> second = new osg::Image;
    camera->attach(osg::Camera::COLOR_BUFFER0, texture.get(), 0, 0, false, 4, 4);
    camera->attach(osg::Camera::COLOR_BUFFER1, second.get(), 4, 4);
    expectPictureOnScreen();
    camera->setClearColor(blue);
    canvas.draw(scene.get());
    EXPECT_PIXEL(canvas, 4, 4, blue);
    EXPECT_EQ(second->getColor(1, 1), blue);
}

TEST_P(RenderToTexture, ATargetMayHaveDepthAlone)
{
    texture->setInternalFormat(GL_DEPTH_COMPONENT);
    camera->attach(osg::Camera::DEPTH_BUFFER, texture.get());
    camera->setImplicitBufferAttachmentMask(0, 0);
    canvas.draw(scene.get());
    // The red square is 9 from the eye, between planes at 1 and 100.
    EXPECT_NEAR(canvas.pixel(32, 32).r(), 255 * 8 / 99.0, 2);
    EXPECT_EQ(canvas.pixel(4, 4).r(), 255);
}

TEST_P(RenderToTexture, AStageMayDrawInAContextOfItsOwn)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    camera->attach(osg::Camera::COLOR_BUFFER, image.get());
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER);

    struct UseContext : osg::NodeCallback
    {
        void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
        {
            visitor->asCullVisitor()->getCurrentRenderStage()->setGraphicsContext(context.get());
            traverse(node, visitor);
        }
        osg::ref_ptr<osg::GraphicsContext> context;
    };
    const osg::ref_ptr<UseContext> callback = new UseContext;
    callback->context = osg::GraphicsContext::createGraphicsContext(test::pbufferTraits(GetParam(), 32).get());
    ASSERT_TRUE(callback->context && callback->context->realize());
    camera->setCullCallback(callback.get());
    canvas.camera().setClearMask(GL_DEPTH_BUFFER_BIT);
    canvas.draw(unlitQuad(blue).get());

    camera->setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    canvas.draw(camera.get());
    EXPECT_EQ(image->getColor(16, 16), red);
    EXPECT_PIXEL(canvas, 16, 16, blue);
}

TEST_P(RenderToTexture, CallbacksRunInOrder)
{
    struct Logger : osg::Camera::DrawCallback
    {
        Logger(std::string& text, char mark) : log(text), letter(mark) {}
        void operator()(const osg::Camera&) const override { log += letter; }
        std::string& log;
        char letter;
    };
    std::string log;
    const auto listen = [&](osg::Camera& target, const char* letters) {
        target.setInitialDrawCallback(new Logger(log, letters[0]));
        target.setPreDrawCallback(new Logger(log, letters[1]));
        target.setPostDrawCallback(new Logger(log, letters[2]));
        target.setFinalDrawCallback(new Logger(log, letters[3]));
    };
    const osg::ref_ptr<osg::Camera> after = new osg::Camera;
    listen(*camera, "abcd");
    listen(canvas.camera(), "EFGL");
    listen(*after, "hijk");
    canvas.draw(groupOf({after, camera}).get());
    EXPECT_EQ(log, "abcdEFGhijkL");
}

} // namespace stages
