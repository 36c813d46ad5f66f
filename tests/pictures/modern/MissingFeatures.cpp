#include "Modern.h"

#include <osg/BindImageTexture>
#include <osg/BufferIndexBinding>
#include <osg/DispatchCompute>
#include <osg/Texture2D>
#include <osg/Texture2DMultisample>
#include <osg/TextureBuffer>

namespace modern
{
/// The context pretends to have only ES 3.0.
class MissingFeatures : public ModernTest
{
protected:
    void SetUp() override
    {
        ModernTest::SetUp();
        gl().glVersion = 3.0f;
        gl().isGeometryShader4Supported = gl().areTessellationShadersSupported = false;
        gl().glDispatchCompute = nullptr;
        gl().glBindImageTexture = nullptr;
        gl().glTexBuffer = nullptr;
        gl().glTexStorage2DMultisample = nullptr;
    }

    /// Two frames give each of these once, and nothing else.
    void expectWarnings(std::initializer_list<const char*> phrases)
    {
        draw();
        draw();
        for (const char* phrase : phrases) EXPECT_EQ(messages.count(phrase), 1) << phrase;
        EXPECT_EQ(messages.size(), phrases.size()) << messages.text();
        messages.clear();
    }
};
TEST_ON_PROFILES(MissingFeatures, test::Profile::Es3);

TEST_P(MissingFeatures, AttributesAreLeftOutAndTheRestIsDrawn)
{
    UIntArray* data = arrayOf<UIntArray>({0}, new ShaderStorageBufferObject);
    state().setAttribute(new ShaderStorageBufferBinding(6, data));
    state().setAttribute(new AtomicCounterBufferBinding(7, data));
    state().setAttribute(new BindImageTexture(0, new Texture2D, BindImageTexture::READ_ONLY));
    state().setTextureAttribute(1, new TextureBuffer(data));
    state().setTextureAttribute(2, new Texture2DMultisample);
    expectWarnings({"ShaderStorageBufferBinding 6 is ignored", "AtomicCounterBufferBinding 7 is ignored",
                    "no image units", "no buffer textures", "no multisample textures"});
    EXPECT_PIXEL(canvas, 32, 32, white);
}

TEST_P(MissingFeatures, AProgramWithAMissingStageGivesWayToFixedFunction)
{
    auto* program = new Program;
    program->addShader(new Shader(Shader::VERTEX, "void main() { gl_Position = vec4(0.0); }"));
    program->addShader(new Shader(
        Shader::GEOMETRY, "#version 150\nlayout(triangles) in; layout(points, max_vertices = 1) out; void main() {}"));
    program->addShader(new Shader(Shader::FRAGMENT, "void main() { gl_FragColor = vec4(0.0); }"));
    state().setAttribute(program);
    expectWarnings({"the context has no such shader stage"});
    EXPECT_PIXEL(canvas, 32, 32, white);
}

TEST_P(MissingFeatures, DrawsThatNeedAMissingStageAreSkipped)
{
    quad->setPrimitiveSet(0, new DrawArrays(GL_PATCHES, 0, 3));
    quad->addPrimitiveSet(new DrawArrays(GL_LINES_ADJACENCY, 0, 4));
    root->addChild(new DispatchCompute(1, 1, 1));
    expectWarnings({"no tessellation shaders", "no geometry shaders", "no compute shaders"});
    EXPECT_PIXEL(canvas, 32, 32, test::background);
}
} // namespace modern
