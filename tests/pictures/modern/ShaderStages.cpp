#include "Modern.h"

#include <osg/BindImageTexture>
#include <osg/DispatchCompute>
#include <osg/PatchParameter>
#include <osg/PrimitiveSetIndirect>
#include <osg/Sampler>
#include <osg/Texture2D>
#include <osg/VertexAttribDivisor>

namespace modern
{
using ShaderStages = ModernTest;
TEST_ON_ALL_PROFILES(ShaderStages);

const char* const greenFragment = "out vec4 result; void main() { result = vec4(0, 1, 0, 1); }";

TEST_P(ShaderStages, AGeometryShaderMakesATriangleOfALineWithAdjacency)
{
    quad->setVertexArray(arrayOf<Vec3Array>({{-4, -4, 0}, {4, -4, 0}, {-4, 4, 0}, {4, 4, 0}}));
    quad->setPrimitiveSet(0, new DrawArrays(GL_LINES_ADJACENCY, 0, 4));
    use(*quad,
        {{Shader::VERTEX, plainVertex},
         {Shader::GEOMETRY, "layout(lines_adjacency) in; layout(triangle_strip, max_vertices = 3) out; void main() {"
                            "for (int i = 1; i < 4; ++i) { gl_Position = gl_in[i].gl_Position; EmitVertex(); } }"},
         {Shader::FRAGMENT, greenFragment}});
    draw();
    EXPECT_PIXEL(canvas, 50, 50, green);
    EXPECT_PIXEL(canvas, 14, 14, test::background);
}

TEST_P(ShaderStages, APatchOfTwoVerticesIsTessellated)
{
    quad->setVertexArray(arrayOf<Vec3Array>({{-2, -2, 0}, {2, 2, 0}}));
    quad->setPrimitiveSet(0, new DrawElementsUByte(GL_PATCHES, 2, std::array<GLubyte, 2>{0, 1}.data()));
    state().setAttribute(new PatchParameter(2));
    use(*quad,
        {{Shader::VERTEX, plainVertex},
         {Shader::TESSCONTROL, "layout(vertices = 2) out; void main() {"
                               "gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;"
                               "for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = gl_TessLevelInner[i / 2] = 3.0; }"},
         {Shader::TESSEVALUATION,
          "layout(quads) in; void main() { gl_Position ="
          "vec4(mix(gl_in[0].gl_Position.xy, gl_in[1].gl_Position.xy, gl_TessCoord.xy), 0, 1); }"},
         {Shader::FRAGMENT, greenFragment}});
    draw();
    EXPECT_PIXEL(canvas, 17, 46, green);
    EXPECT_PIXEL(canvas, 14, 46, test::background);
}

TEST_P(ShaderStages, AComputeShaderLoadsAndStoresAnImage)
{
    auto* image = new Image;
    image->allocateImage(1, 1, 1, GL_RED, GL_FLOAT);
    image->setColor(Vec4(0.25f, 0, 0, 1), 0, 0);
    const auto texture = unfiltered<Texture2D>(GL_R32F);
    texture->setImage(image);
    state().setTextureAttributeAndModes(0, texture);

    auto* dispatch = new DispatchCompute(1, 1, 1);
    use(*dispatch,
        {{Shader::COMPUTE, "layout(local_size_x = 1) in; layout(r32f, binding = 1) uniform highp image2D cell;"
                           "void main() { imageStore(cell, ivec2(0), imageLoad(cell, ivec2(0)) + 0.25); }"}});
    dispatch->getStateSet()->setAttribute(
        new BindImageTexture(1, texture.get(), BindImageTexture::READ_WRITE, GL_R32F));
    dispatch->getStateSet()->setRenderBinDetails(-1, "RenderBin");
    root->addChild(dispatch);
    for (const float level : {0.5f, 0.75f})
    {
        draw();
        EXPECT_PIXEL(canvas, 32, 32, red * level);
    }

    // On ES the storage cannot change, so another size needs another texture object.
    image->scaleImage(2, 2, 1);
    draw();
    EXPECT_PIXEL(canvas, 16, 16, red * 0.5f);
    EXPECT_PIXEL(canvas, 48, 48, red * 0.25f);

    // The binding outlasts its StateSet.
    dispatch->getStateSet()->removeAttribute(StateAttribute::BINDIMAGETEXTURE, 1);
    draw();
    EXPECT_PIXEL(canvas, 16, 16, red * 0.75f);
}

/// Instance i covers column i of four, in the colour of attribute 6.
const char* const columnVertex =
    "layout(location = 0) in vec4 corner; layout(location = 6) in vec3 tint; out vec3 color;"
    "void main() { color = tint; gl_Position = vec4(corner.x / 16.0 + float(gl_InstanceID) / 2.0 - 0.75, corner.y / "
    "4.0, 0, 1); }";
const char* const columnFragment = "in vec3 color; out vec4 result; void main() { result = vec4(color, 1); }";

TEST_P(ShaderStages, EveryKindOfSetDrawsInstancesThatShareAttributesByTheDivisor)
{
    use(*quad, {{Shader::VERTEX, columnVertex}, {Shader::FRAGMENT, columnFragment}});
    quad->setVertexArray(arrayOf<Vec3Array>({{-4, -4, 0}, {4, -4, 0}, {4, 4, 0}, {-4, 4, 0}}));
    quad->setVertexAttribArray(6, arrayOf<Vec3Array>({red, green}), Array::BIND_PER_VERTEX);
    state().setAttribute(new VertexAttribDivisor(6, 2));

    const GLushort indices[] = {0, 1, 2, 3};
    auto* indirect = new MultiDrawArraysIndirect(GL_TRIANGLE_FAN);
    static_cast<DefaultIndirectCommandDrawArrays*>(indirect->getIndirectCommandArray())->push_back({4, 3});
    const ref_ptr<PrimitiveSet> sets[] = {new DrawArrays(GL_QUADS, 0, 4, 3),
                                          new DrawElementsUShort(GL_POLYGON, 4, indices, 3), indirect};
    for (const ref_ptr<PrimitiveSet>& set : sets)
    {
        SCOPED_TRACE(set->className());
        quad->setPrimitiveSet(0, set.get());
        draw();
        const Vec3 columns[] = {red, red, green, test::background};
        for (int i = 0; i < 4; ++i) EXPECT_PIXEL(canvas, 8 + 16 * i, 32, columns[i]);
    }
}

TEST_P(ShaderStages, MultiDrawArraysDrawsEachRun)
{
    quad->setVertexArray(
        arrayOf<Vec3Array>({{-4, -4, 0}, {0, -4, 0}, {-4, 4, 0}, {0, 0, 0}, {0, -4, 0}, {4, -4, 0}, {4, 4, 0}}));
    quad->setNormalArray(nullptr);
    quad->setTexCoordArray(0, nullptr);
    auto* runs = new MultiDrawArrays(GL_TRIANGLE_STRIP);
    runs->add(0, 3);
    runs->add(4, 3);
    quad->setPrimitiveSet(0, runs);
    draw();
    EXPECT_PIXEL(canvas, 4, 20, white);
    EXPECT_PIXEL(canvas, 60, 20, white);
    EXPECT_PIXEL(canvas, 32, 20, test::background);
}

TEST_P(ShaderStages, OneTextureIsReadThroughTwoSamplers)
{
    auto* image = new Image;
    image->allocateImage(2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(Vec4(red, 1), 0, 0);
    image->setColor(Vec4(green, 1), 1, 0);
    const auto texture = unfiltered<Texture2D>(GL_RGBA);
    texture->setImage(image);
    texture->setWrap(Texture::WRAP_S, Texture::REPEAT);
    auto* smooth = new Sampler;
    smooth->setFilter(Texture::MIN_FILTER, Texture::LINEAR);
    smooth->setWrap(Texture::WRAP_S, Texture::REPEAT);
    for (const int unit : {0, 1}) state().setTextureAttribute(unit, texture);
    state().setTextureAttribute(1, smooth);
    paint("layout(binding = 0) uniform sampler2D plain; layout(binding = 1) uniform sampler2D blended;",
          "place.x < 0.5 ? texture(plain, vec2(1.375, 0.5)) : texture(blended, vec2(1.375, 0.5))");
    draw();
    EXPECT_PIXEL(canvas, 16, 32, red);
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0.75f, 0.25f, 0));
}

TEST_P(ShaderStages, ArraysArriveWhereTheStatesAliasesSay)
{
    canvas.state().setUseVertexAttributeAliasing(true);
    canvas.state().setVertexAlias({5, "gl_Vertex", "osg_Vertex", "vec4 "});
    canvas.state().setColorAlias({14, "gl_Color", "osg_Color", "vec4 "});
    use(*quad,
        {{Shader::VERTEX, "layout(location = 5) in vec4 corner; layout(location = 14) in vec3 tint; out vec3 color;"
                          "void main() { color = tint; gl_Position = vec4(corner.xy / 8.0, 0, 1); }"},
         {Shader::FRAGMENT, columnFragment}});
    for (const auto binding : {Array::BIND_PER_VERTEX, Array::BIND_OVERALL})
    {
        const Vec3 color = binding == Array::BIND_OVERALL ? green : red;
        quad->setColorArray(arrayOf<Vec3Array>({color, color, color, color}), binding);
        draw();
        EXPECT_PIXEL(canvas, 32, 32, color);
        EXPECT_PIXEL(canvas, 8, 32, test::background);
    }
}
} // namespace modern
