// Indirect primitive sets, DrawPixels, and the classes that give shaders storage.
#include "support/Canvas.h"

#include <osg/BindImageTexture>
#include <osg/DispatchCompute>
#include <osg/DrawPixels>
#include <osg/PrimitiveSetIndirect>
#include <osg/Program>
#include <osg/Texture2D>
#include <osg/TextureBuffer>

namespace indirect_pictures
{
using namespace osg;

const Vec3 white(1, 1, 1);

/// Three unlit white squares, four vertices each, around the pixels 16, 32 and 48 of the middle row.
ref_ptr<Geometry> threeSquares(PrimitiveSet* set)
{
    auto* vertices = new Vec3Array;
    for (float x : {-2.0f, 0.0f, 2.0f})
        for (const Vec3& corner : {Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0)})
            vertices->push_back(corner / 2 + Vec3(x, 0, 0));
    ref_ptr<Geometry> geometry = test::makeQuad(Vec4(white, 1));
    geometry->setVertexArray(vertices);
    geometry->setNormalArray(nullptr);
    geometry->setTexCoordArray(0, nullptr);
    geometry->setPrimitiveSet(0, set);
    geometry->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    return geometry;
}

void expectSquares(const test::Canvas& canvas, bool left, bool middle, bool right)
{
    for (const auto& [x, shown] : {std::pair(16, left), {32, middle}, {48, right}})
        EXPECT_PIXEL(canvas, x, 32, shown ? white : test::background);
}

using IndirectDrawingTest = test::CanvasTest;
TEST_ON_ALL_PROFILES(IndirectDrawingTest);

TEST_P(IndirectDrawingTest, ArraysFollowTheirCommands)
{
    // Quads are drawn from the commands in memory where the context lacks them.
    for (GLenum mode : {GL_TRIANGLE_FAN, GL_QUADS})
    {
        auto* commands = new DefaultIndirectCommandDrawArrays;
        commands->asVector() = {{4, 1, 0}, {4, 0, 4}, {4, 1, 8}};
        auto* set = new MultiDrawArraysIndirect(mode);
        set->setIndirectCommandArray(commands);
        const ref_ptr<Geometry> squares = threeSquares(set);
        canvas.draw(squares.get());
        expectSquares(canvas, true, false, true);

        commands->instanceCount(1) = 1;
        commands->dirty();
        set->setFirstCommandToDraw(1);
        set->setNumCommandsToDraw(1);
        canvas.draw(squares.get());
        expectSquares(canvas, false, true, false);
    }
}

TEST_P(IndirectDrawingTest, ElementsFollowTheirCommands)
{
    for (GLenum mode : {GL_TRIANGLE_FAN, GL_QUADS})
    {
        auto* commands = new DefaultIndirectCommandDrawElements;
        commands->asVector() = {{4, 1, 1, 4}, {4, 1, 1, 8}};
        const GLushort indices[] = {0, 0, 1, 2, 3};
        auto* set = new MultiDrawElementsIndirectUShort(mode, 5, indices);
        set->setIndirectCommandArray(commands);
        canvas.draw(threeSquares(set).get());
        expectSquares(canvas, false, true, true);
    }
}

TEST_P(IndirectDrawingTest, DrawPixelsShowsPartOfAnImageAndLeavesTheStateAsItWas)
{
    GLubyte colors[] = {9, 9, 9, 255, 0, 0, 0, 255, 0, 9, 9, 9, 0, 0, 255, 255, 255, 0};
    auto* image = new Image;
    image->setImage(3, 2, 1, GL_RGB, GL_RGB, GL_UNSIGNED_BYTE, colors, Image::NO_DELETE);
    auto* pixels = new DrawPixels;
    pixels->setImage(image);
    pixels->setPosition(Vec3(1, 2, 0));
    pixels->setSubImageDimensions(1, 0, 50, 2);

    const ref_ptr<Group> root = new Group;
    root->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    root->addChild(pixels);
    root->addChild(test::makeQuad(Vec4(white, 1), 1));
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 40, 48, Vec3(1, 0, 0));
    EXPECT_PIXEL(canvas, 41, 48, Vec3(0, 1, 0));
    EXPECT_PIXEL(canvas, 41, 49, Vec3(1, 1, 0));
    EXPECT_PIXEL(canvas, 42, 48, test::background);
    EXPECT_PIXEL(canvas, 32, 32, white);
}

using ShaderStorageTest = test::CanvasTest;
TEST_ON_PROFILES(ShaderStorageTest, test::Profile::Compat, test::Profile::Core);

ref_ptr<Drawable> copyFromBufferToImage(Vec4Array* color, Texture* target)
{
    auto* buffer = new TextureBuffer(color);
    buffer->setInternalFormat(GL_RGBA32F);
    auto* program = new Program;
    program->addShader(new Shader(Shader::COMPUTE, R"(#version 430
        layout(local_size_x = 1) in;
        layout(rgba8, binding = 2) writeonly uniform image2D target;
        uniform samplerBuffer source;
        void main() { imageStore(target, ivec2(gl_GlobalInvocationID.xy), texelFetch(source, 1)); })"));

    ref_ptr<Drawable> dispatch = new DispatchCompute(2, 2, 1);
    StateSet& state = *dispatch->getOrCreateStateSet();
    state.setRenderBinDetails(-1, "RenderBin");
    state.setAttribute(program);
    state.setAttribute(new BindImageTexture(2, target, BindImageTexture::WRITE_ONLY));
    state.setTextureAttributeAndModes(1, buffer);
    state.addUniform(new Uniform("source", 1));
    return dispatch;
}

TEST_P(ShaderStorageTest, AComputeShaderReadsABufferAndPaintsATexture)
{
    if (!canvas.state().get<GLExtensions>()->glDispatchCompute) GTEST_SKIP() << "The driver has no compute shaders.";
    auto* texture = new Texture2D;
    texture->setTextureSize(2, 2);
    texture->setInternalFormat(GL_RGBA8);
    texture->setFilter(Texture::MIN_FILTER, Texture::NEAREST);
    const ref_ptr<Group> root = new Group;
    root->addChild(test::makeQuad(Vec4(white, 1)));
    root->getChild(0)->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    root->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    auto* colors = new Vec4Array(2);
    root->addChild(copyFromBufferToImage(colors, texture));

    for (const Vec3& color : {Vec3(1, 0, 1), Vec3(0, 1, 0)})
    {
        (*colors)[1] = Vec4(color, 1);
        colors->dirty();
        canvas.draw(root.get());
        EXPECT_PIXEL(canvas, 32, 32, color);
    }
}
} // namespace indirect_pictures
