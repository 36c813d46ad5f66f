#include "Modern.h"

#include <osg/ClampColor>
#include <osg/OcclusionQueryNode>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>

namespace modern
{
class RenderTargets : public ModernTest
{
protected:
    /// It has 8 by 8 pixels, and is drawn before the quad.
    Camera& addCamera(const ref_ptr<Node>& subject)
    {
        auto* camera = new Camera;
        camera->setRenderOrder(Camera::PRE_RENDER);
        camera->setRenderTargetImplementation(Camera::FRAME_BUFFER_OBJECT);
        camera->setViewport(0, 0, 8, 8);
        camera->setClearColor(Vec4(0, 0, 0, 1));
        camera->addChild(subject.get());
        root->addChild(camera);
        return *camera;
    }

    /// Layer i gets i / 5 in red.
    void fillSixLayersAtOnce(Texture* texture)
    {
        const ref_ptr<Geometry> subject = test::makeQuad();
        use(*subject,
            {{Shader::VERTEX, plainVertex},
             {Shader::GEOMETRY,
              "layout(triangles, invocations = 6) in; layout(triangle_strip, max_vertices = 3) out; out float shade;"
              "void main() { for (int i = 0; i < 3; ++i) { gl_Layer = gl_InvocationID; shade = float(gl_InvocationID) "
              "/ 5.0;"
              "gl_Position = gl_in[i].gl_Position; EmitVertex(); } }"},
             {Shader::FRAGMENT, "in float shade; out vec4 result; void main() { result = vec4(shade, 1, 0, 1); }"}});
        Camera& camera = addCamera(subject);
        camera.attach(Camera::COLOR_BUFFER, texture, 0, Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER);
        // The first layer's depth buffer hides this.
        camera.addChild(test::makeQuad(Vec4(blue, 1), 4, {0, 0, -80}).get());
        camera.getChild(1)->getOrCreateStateSet()->setRenderBinDetails(1, "RenderBin");
        camera.setComputeNearFarMode(Camera::DO_NOT_COMPUTE_NEAR_FAR);
        state().setTextureAttribute(0, texture);
    }
};
TEST_ON_ALL_PROFILES(RenderTargets);

TEST_P(RenderTargets, EachCubeFaceMayHaveItsOwnCamera)
{
    const auto cube = unfiltered<TextureCubeMap>(GL_RGBA);
    for (unsigned face = 0; face < 6; ++face)
        addCamera(test::makeQuad(Vec4(float(face) / 5, 1, 0, 1))).attach(Camera::COLOR_BUFFER, cube.get(), 0, face);
    state().setTextureAttribute(0, cube);
    paint("uniform samplerCube cube;", "texture(cube, place.x < 0.5 ? vec3(-1, 0, 0) : vec3(0, 0, 1))");
    draw();
    EXPECT_PIXEL(canvas, 16, 32, Vec3(0.2f, 1, 0));
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0.8f, 1, 0));
}

TEST_P(RenderTargets, ACameraDrawsIntoOneSliceOfAVolume)
{
    const auto volume = unfiltered<Texture3D>(GL_RGBA8);
    volume->setTextureSize(8, 8, 2);
    addCamera(test::makeQuad(Vec4(red, 1))).attach(Camera::COLOR_BUFFER, volume.get(), 0, 0);
    addCamera(test::makeQuad(Vec4(green, 1))).attach(Camera::COLOR_BUFFER, volume.get(), 0, 1);
    state().setTextureAttribute(0, volume);
    paint("uniform highp sampler3D volume;", "texture(volume, vec3(0.5, 0.5, place.x))");
    draw();
    EXPECT_PIXEL(canvas, 16, 32, red);
    EXPECT_PIXEL(canvas, 48, 32, green);
}

TEST_P(RenderTargets, AGeometryShaderPicksTheLayer)
{
    const auto layers = unfiltered<Texture2DArray>(GL_RGBA8);
    layers->setTextureSize(8, 8, 6);
    fillSixLayersAtOnce(layers.get());
    paint("uniform highp sampler2DArray layers;", "texture(layers, vec3(0.5, 0.5, place.x < 0.5 ? 0 : 4))");
    draw();
    EXPECT_PIXEL(canvas, 16, 32, green);
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0.8f, 1, 0));
}

TEST_P(RenderTargets, AGeometryShaderPicksTheCubeFace)
{
    fillSixLayersAtOnce(unfiltered<TextureCubeMap>(GL_RGBA8).get());
    paint("uniform samplerCube cube;", "texture(cube, place.x < 0.5 ? vec3(-1, 0, 0) : vec3(0, 0, 1))");
    draw();
    EXPECT_PIXEL(canvas, 16, 32, Vec3(0.2f, 1, 0));
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0.8f, 1, 0));
}

TEST_P(RenderTargets, AMultisampleTextureKeepsItsSamples)
{
    const ref_ptr<Texture2DMultisample> samples = new Texture2DMultisample(4, GL_TRUE);
    samples->setInternalFormat(GL_RGBA8);
    // The edge is halfway across texel 6.
    addCamera(test::makeQuad(Vec4(red, 1), 2.5f)).attach(Camera::COLOR_BUFFER, samples.get());
    state().setTextureAttribute(0, samples);
    paint("uniform highp sampler2DMS samples; vec4 at(int i) { return texelFetch(samples, ivec2(6, 4), i); }",
          "vec4((at(0) + at(1) + at(2) + at(3)).r / 4.0, fract(at(0).r), 0, 1)");
    draw();
    EXPECT_PIXEL(canvas, 32, 32, red * 0.5f);
}

TEST_P(RenderTargets, OutputsGoToTargetsOfDifferentKinds)
{
    const ref_ptr<Geometry> subject = test::makeQuad();
    use(*subject, {{Shader::VERTEX, plainVertex},
                   {Shader::FRAGMENT, "layout(location = 0) out vec4 fraction; layout(location = 1) out vec4 large;"
                                      "layout(location = 2) out highp uvec4 whole;"
                                      "void main() { fraction = vec4(0.2); large = vec4(40); whole = uvec4(60); }"}});
    Camera& camera = addCamera(subject);
    int unit = 0;
    for (const GLenum format : {GL_RGBA8, GL_RGBA16F, GL_R32UI})
    {
        const auto texture = unfiltered<Texture2D>(format);
        camera.attach(Camera::BufferComponent(Camera::COLOR_BUFFER0 + unit), texture.get());
        state().setTextureAttribute(unit++, texture);
    }
    paint("layout(binding = 0) uniform sampler2D a; layout(binding = 1) uniform sampler2D b; layout(binding = 2) "
          "uniform highp usampler2D c;",
          "vec4(texture(a, place).r, texture(b, place).r / 100.0, float(texture(c, place).r) / 100.0, 1)");
    draw();
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.2f, 0.4f, 0.6f));
}

TEST_P(RenderTargets, FixedOnlyClampingSparesFloatTargets)
{
    const ref_ptr<Geometry> subject = test::makeQuad(Vec4(4, 0.5f, 0, 1));
    const auto target = unfiltered<Texture2D>(GL_RGBA16F);
    addCamera(subject).attach(Camera::COLOR_BUFFER, target.get());
    state().setTextureAttribute(0, target);
    paint("uniform sampler2D target;", "texture(target, place) / 5.0");
    const auto expectRed = [&](float level) {
        draw();
        EXPECT_PIXEL(canvas, 32, 32, Vec3(level / 5, 0.1f, 0));
    };
    const auto clamp = [&](GLenum vertex, GLenum fragment) {
        subject->getOrCreateStateSet()->setAttribute(new ClampColor(vertex, fragment, GL_FIXED_ONLY));
    };
    expectRed(1);
    clamp(GL_FIXED_ONLY, GL_FIXED_ONLY);
    expectRed(4);
    clamp(GL_FALSE, GL_TRUE);
    expectRed(1);
    clamp(GL_FALSE, GL_FALSE);
    expectRed(4);
    clamp(GL_TRUE, GL_FALSE);
    expectRed(1);
}

TEST_P(RenderTargets, ABrightTextureIsClampedOnlyInTheWindow)
{
    auto* image = new Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_FLOAT);
    image->setColor(Vec4(3, 0.5f, 0, 1), 0, 0);
    const auto bright = unfiltered<Texture2D>(GL_RGBA16F), target = unfiltered<Texture2D>(GL_RGBA16F);
    bright->setImage(image);
    const ref_ptr<Geometry> subject = test::makeQuad(Vec4(white, 1));
    subject->getOrCreateStateSet()->setTextureAttributeAndModes(0, bright);
    addCamera(subject).attach(Camera::COLOR_BUFFER, target.get());

    // In the window the vertex colour is clamped before it modulates.
    state().setTextureAttributeAndModes(0, target);
    state().setAttribute(new ClampColor(GL_FIXED_ONLY, GL_FIXED_ONLY, GL_FIXED_ONLY));
    quad->setColorArray(arrayOf<Vec3Array>({{0.2f, 2, 0}}), Array::BIND_OVERALL);
    draw();
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.6f, 0.5f, 0));
}

TEST_P(RenderTargets, AQueryCountsThePixelsOfItsOwnGeometry)
{
    const ref_ptr<QueryGeometry> query = new QueryGeometry;
    const ref_ptr<Geometry> shape = test::makeQuad(1, {0, 0, 1});
    query->setVertexArray(shape->getVertexArray());
    query->addPrimitiveSet(shape->getPrimitiveSet(0));
    root->addChild(query.get());
    for (int frame = 0; frame < 3; ++frame) draw();
    // ES only says whether there were any.
    EXPECT_EQ(query->getNumPixels(&canvas.camera()), gl().isEsProfile ? unsigned(INT_MAX) : 256u);
}
} // namespace modern
