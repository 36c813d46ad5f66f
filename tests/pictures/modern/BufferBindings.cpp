#include "Modern.h"

#include <osg/BufferIndexBinding>
#include <osg/BufferTemplate>
#include <osg/DispatchCompute>
#include <osg/Texture2D>
#include <osg/TextureBuffer>

namespace modern
{
using BufferBindings = ModernTest;
TEST_ON_ALL_PROFILES(BufferBindings);

TEST_P(BufferBindings, AUniformBlockFollowsItsPartOfASharedBuffer)
{
    auto* buffer = new UniformBufferObject;
    const ref_ptr<Vec4Array> first = arrayOf<Vec4Array>({Vec4(red, 1)}, buffer);
    const ref_ptr<BufferTemplate<Vec4>> second = new BufferTemplate<Vec4>;
    second->setBufferObject(buffer);
    second->setData(Vec4(green, 1));
    paint("layout(std140) uniform Paint { vec4 tint; };", "tint").addBindUniformBlock("Paint", 3);
    state().setAttributeAndModes(new UniformBufferBinding(3, second.get(), 0, sizeof(Vec4)));
    draw();
    EXPECT_PIXEL(canvas, 32, 32, green);

    second->setData(Vec4(blue, 1));
    draw();
    EXPECT_PIXEL(canvas, 32, 32, blue);
}

TEST_P(BufferBindings, VerticesComeFromWhatAComputeShaderStored)
{
    // In memory the quad stays a dot.
    Vec4Array* corners = arrayOf<Vec4Array>(
        {{-.1f, -.1f, 0, 1}, {.1f, -.1f, 0, 1}, {.1f, .1f, 0, 1}, {-.1f, .1f, 0, 1}}, new ShaderStorageBufferObject);
    quad->setUseVertexBufferObjects(true);
    quad->setVertexArray(corners);
    quad->setPrimitiveSet(0, new DrawArrays(GL_TRIANGLE_FAN, 0, 4));
    quad->setInitialBound(BoundingBox(-4, -4, 0, 4, 4, 0));

    auto* dispatch = new DispatchCompute(4, 1, 1);
    use(*dispatch, {{Shader::COMPUTE,
                     "layout(local_size_x = 1) in; layout(std430, binding = 1) buffer Corners { vec4 corners[]; };"
                     "uniform float growth; void main() { corners[gl_WorkGroupID.x].xy *= growth; }"}});
    dispatch->getStateSet()->setAttribute(new ShaderStorageBufferBinding(1, corners));
    dispatch->getStateSet()->addUniform(new Uniform("growth", 5.0f));
    dispatch->getStateSet()->setRenderBinDetails(-1, "RenderBin");
    root->addChild(dispatch);

    for (const int halfWidth : {4, 20})
    {
        draw();
        EXPECT_PIXEL(canvas, 31 + halfWidth, 32, white);
        EXPECT_PIXEL(canvas, 32 + halfWidth, 32, test::background);
    }
}

TEST_P(BufferBindings, AnAtomicCounterCountsFragmentsUntilItsDataIsDirtied)
{
    UIntArray* counter = arrayOf<UIntArray>({0}, new AtomicCounterBufferObject);
    auto* binding = new AtomicCounterBufferBinding(0, counter, 0, sizeof(GLuint));
    state().setAttributeAndModes(binding);
    paint("layout(binding = 0) uniform atomic_uint count;", "vec4(atomicCounterIncrement(count))");
    const auto countAfterFrame = [&] {
        draw();
        const ref_ptr<UIntArray> result = new UIntArray(1);
        binding->readData(canvas.state(), *result);
        return result->front();
    };
    EXPECT_EQ(countAfterFrame(), 4096u);
    EXPECT_EQ(countAfterFrame(), 8192u);
    counter->dirty();
    EXPECT_EQ(countAfterFrame(), 4096u);
}

struct Capture : Drawable::DrawCallback
{
    void drawImplementation(RenderInfo& info, const Drawable* drawable) const override
    {
        const GLExtensions& gl = *info.getState()->get<GLExtensions>();
        glEnable(GL_RASTERIZER_DISCARD);
        gl.glBeginTransformFeedback(GL_POINTS);
        drawable->drawImplementation(info);
        gl.glEndTransformFeedback();
        glDisable(GL_RASTERIZER_DISCARD);
    }
};

TEST_P(BufferBindings, TransformFeedbackFillsTheArrayOfAnotherGeometry)
{
    const ref_ptr<Vec4Array> captured = new Vec4Array(4);
    quad->setUseVertexBufferObjects(true);
    quad->setColorArray(captured.get(), Array::BIND_PER_VERTEX);

    const ref_ptr<Geometry> points = test::makeQuad();
    points->setPrimitiveSet(0, new DrawArrays(GL_POINTS, 0, 4));
    points->setDrawCallback(new Capture);
    use(*points, {{Shader::VERTEX, "layout(location = 0) in vec4 corner; out vec4 made;"
                                   "void main() { made = vec4(abs(corner.x) / 8.0, 1, 0, 1); gl_Position = corner; }"},
                  {Shader::FRAGMENT, "void main() {}"}})
        .addTransformFeedBackVarying("made");
    points->getStateSet()->setAttribute(new TransformFeedbackBufferBinding(0, captured.get()));
    points->getStateSet()->setRenderBinDetails(-1, "RenderBin");
    root->addChild(points.get());
    for (int frame = 0; frame < 2; ++frame)
    {
        draw();
        EXPECT_PIXEL(canvas, 32, 32, Vec3(0.5f, 1, 0));
    }
}

TEST_P(BufferBindings, ABufferTextureFollowsItsArrayAsItGrows)
{
    Vec4Array* colors = arrayOf<Vec4Array>({Vec4(blue, 1), Vec4(green, 1)});
    auto* texture = new TextureBuffer(colors);
    texture->setInternalFormat(GL_RGBA32F);
    state().setTextureAttribute(0, texture);
    paint("uniform highp samplerBuffer colors;", "texelFetch(colors, textureSize(colors) - 1)");
    draw();
    EXPECT_PIXEL(canvas, 32, 32, green);

    colors->push_back(Vec4(white, 1));
    colors->dirty();
    draw();
    EXPECT_PIXEL(canvas, 32, 32, white);
}

TEST_P(BufferBindings, AnImageWithAPixelBufferReachesItsTexture)
{
    auto* image = new Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setPixelBufferObject(new PixelBufferObject(image));
    const auto texture = unfiltered<Texture2D>(GL_RGBA);
    texture->setImage(image);
    state().setTextureAttributeAndModes(0, texture);
    for (const Vec3& color : {red, green})
    {
        image->setColor(Vec4(color, 1), 0, 0);
        image->dirty();
        draw();
        EXPECT_PIXEL(canvas, 32, 32, color);
    }
}

TEST_P(BufferBindings, APixelDataBufferCarriesThePictureToATexture)
{
    const auto texture = unfiltered<Texture2D>(GL_RGBA8);
    texture->setTextureSize(2, 2);
    quad->setColorArray(arrayOf<Vec3Array>({{1, 0.5f, 0}}), Array::BIND_OVERALL);
    draw();

    const ref_ptr<PixelDataBufferObject> carrier = new PixelDataBufferObject;
    carrier->setDataSize(16);
    carrier->bindBufferInWriteMode(canvas.state());
    glReadPixels(30, 30, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    carrier->unbindBuffer(canvas.state().getContextID());
    canvas.state().applyTextureAttribute(0, texture.get());
    carrier->bindBufferInReadMode(canvas.state());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    carrier->unbindBuffer(canvas.state().getContextID());

    state().setTextureAttributeAndModes(0, texture);
    draw();
    EXPECT_PIXEL(canvas, 32, 32, Vec3(1, 0.25f, 0));
}
} // namespace modern
