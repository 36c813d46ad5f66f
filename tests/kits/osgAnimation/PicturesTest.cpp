// The hardware transforms draw what the software ones do, whatever else is in the state.
#include "Figures.h"
#include "support/Canvas.h"
#include "support/Frames.h"
#include "support/TemporaryFolder.h"

#include <osg/Fog>
#include <osg/Material>
#include <osg/PolygonMode>
#include <osg/ShaderMode>
#include <osg/StandardModes>
#include <osgFX/Outline>

#include <algorithm>
#include <functional>

namespace animationTests
{
using Dressing = std::function<void(const Arm&)>;

int differenceOf(const test::Picture& a, const test::Picture& b)
{
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        count += std::ranges::any_of(std::array{0, 1, 2}, [&](int c) { return std::abs(a[i][c] - b[i][c]) > 2; });
    return count;
}

/// A morphed arm, bent up and tilted towards the eye.
Arm posedArm(bool rigInShaders, bool morphInShaders)
{
    const ref_ptr<MorphGeometry> morph = makeMorph(morphInShaders);
    morph->setWeight(0, 0.2f);
    morph->setWeight(1, 0.5f);
    Arm arm(rigInShaders, morph);
    arm.bend(1.4, {0, -0.4f, 1});
    return arm;
}

osg::Program* programOf(const std::string& vertexCode)
{
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertexCode));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "void main() { gl_FragColor = vec4(0, 1, 0, 1); }"));
    return program;
}

class AnimationPicture : public test::CanvasTest
{
protected:
    ~AnimationPicture() override { EXPECT_EQ(messages.text(), ""); }

    test::Picture pictureOf(osg::Node* scene)
    {
        canvas.draw(scene);
        return canvas.pixels();
    }

    /// Leaves the picture of the two hardware transforms on the canvas.
    void expectAllAlike(const Dressing& dress)
    {
        test::Picture expected;
        for (int kinds = 0; kinds < 4; ++kinds)
        {
            const Arm arm = posedArm(kinds & 1, kinds & 2);
            dress(arm);
            const test::Picture picture = pictureOf(arm.root.get());
            if (kinds == 0) expected = picture;
            EXPECT_LE(differenceOf(picture, expected), 2) << "kinds " << kinds;
        }
        EXPECT_GT(differenceOf(expected, pictureOf(new osg::Group)), 50);
        const Arm arm = posedArm(true, true);
        dress(arm);
        canvas.draw(arm.root.get());
    }

    bool isDrawnAt(float x, float y) const
    {
        return !test::pixelIs(canvas, int(32 + 8 * x), int(32 + 8 * y), test::background);
    }

    test::CapturedMessages messages{osg::WARN};
};
TEST_ON_ALL_PROFILES(AnimationPicture);

TEST_P(AnimationPicture, IsLitAlike)
{
    expectAllAlike([](const Arm&) {});
    EXPECT_TRUE(isDrawnAt(0, 2.5f));
    EXPECT_FALSE(isDrawnAt(2.5f, 0));
}

TEST_P(AnimationPicture, IsPosedByTheModesAndNotOnTheCpu)
{
    // Shows where each vertex was as it came into the shader.
    const ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("rest");
    mode->addSource("#pragma position SOURCE 0.0001\n#pragma input vec4 objectPosition\n#pragma output float restX\n"
                    "#pragma output vec4 objectPosition\n#pragma code vertex main\nrestX = objectPosition.x;\n");
    const ref_ptr<osg::ShaderMode> output = new osg::ShaderMode("show");
    output->addSource(
        "#pragma input float restX\n#pragma code fragment main\ngl_FragColor = vec4(restX / 3.0, 0, 0, 1);\n");
    const Arm arm(true);
    arm.bend();
    arm.root->getOrCreateStateSet()->setAttribute(mode->createAttribute());
    arm.root->getStateSet()->setAttribute(output->createAttribute());
    canvas.draw(arm.root.get());
    EXPECT_PIXEL(canvas, 32, 48, Vec3(16.5f / 24, 0, 0));
}

TEST_P(AnimationPicture, FollowsEachFrameForEachOfSeveralMeshes)
{
    for (const bool inShaders : {false, true})
    {
        const Arm still(inShaders), moving(inShaders);
        const ref_ptr<MorphGeometry> morph = makeMorph(inShaders);
        moving.skeleton->setMatrix(osg::Matrix::translate(0, -3, 0));
        still.root->addChild(moving.root);
        still.root->addChild(morph);
        canvas.draw(still.root.get());
        EXPECT_TRUE(isDrawnAt(2.5f, -3));
        moving.bend();
        morph->setWeight(0, 1);
        canvas.draw(still.root.get());
        EXPECT_FALSE(isDrawnAt(2.5f, -3));
        EXPECT_TRUE(isDrawnAt(0, -1.5f) && isDrawnAt(2.5f, 0) && isDrawnAt(2.5f, 2));
    }
}

TEST_P(AnimationPicture, TakesHundredsOfBonesAndTablesOfManyRows)
{
    const auto draw = [&](bool inShaders) {
        const Arm arm(inShaders);
        for (int i = 0; i < 800; ++i)
        {
            auto* bone = new Bone(std::to_string(i));
            bone->setMatrixInSkeletonSpace(osg::Matrix::translate(0, i / 200.0, 0));
            arm.upper->addChild(bone);
            for (unsigned vertex = 8; vertex < 14; ++vertex)
                arm.influence(bone->getName()).emplace_back(vertex, vertex);
        }
        return pictureOf(arm.root.get());
    };
    const test::Picture software = draw(false);
    EXPECT_LE(differenceOf(draw(true), software), 2);
    EXPECT_TRUE(isDrawnAt(2.5f, 2));
}

TEST_P(AnimationPicture, CombinesWithWindFogAndAnOutline)
{
    expectAllAlike([](const Arm& arm) {
        auto* fog = new osg::Fog;
        fog->setDensity(0.08f);
        fog->setColor({1, 0, 0, 1});
        osg::ShaderAttribute* wind = osg::modes::wind({-1, 0, 0});
        arm.root->getOrCreateStateSet()->setAttributeAndModes(fog);
        arm.root->getStateSet()->setAttribute(wind);
        arm.root->getStateSet()->addUniform(new osg::Uniform("osg_SimulationTime", 0.0f));

        // Turned over, as an outline follows the back faces.
        auto* outline = new osgFX::Outline;
        outline->setWidth(6);
        outline->setColor({1, 1, 0, 1});
        arm.skeleton->setMatrix(osg::Matrix::scale(-1, 1, 1));
        arm.root->replaceChild(arm.skeleton, outline);
        outline->addChild(arm.skeleton);
    });
    EXPECT_GT(std::ranges::count_if(canvas.pixels(), [](osg::Vec4ub p) { return p.g() > 90 && p.b() == 0; }), 100);
}

TEST_P(AnimationPicture, DrawsWireframesAlike)
{
    expectAllAlike([](const Arm& arm) {
        arm.root->getOrCreateStateSet()->setAttribute(
            new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE));
    });
}

TEST_P(AnimationPicture, KeepsThePoseUnderADepthOnlyRoot)
{
    const ref_ptr<osg::ShaderAttribute> depth = osg::modes::depthView(8, 12);
    expectAllAlike([&](const Arm& arm) {
        arm.root->getOrCreateStateSet()->setAttribute(depth.get(), osg::StateAttribute::OVERRIDE);
        arm.root->getStateSet()->setAttribute(new osg::Program, osg::StateAttribute::OVERRIDE);
    });
}

TEST_P(AnimationPicture, KeepsThePoseUnderAProgramThatKnowsNothingOfIt)
{
    const ref_ptr<osg::Program> program = programOf("void main() { gl_Position = ftransform(); }");
    expectAllAlike([&](const Arm& arm) { arm.root->getOrCreateStateSet()->setAttribute(program.get()); });
    EXPECT_PIXEL(canvas, 32, 52, Vec3(0, 1, 0));
}

TEST_P(AnimationPicture, KeepsThePoseOnTheNativeBackEnd)
{
    if (GetParam() != test::Profile::Compat) GTEST_SKIP() << "only compatibility contexts have it";
    const ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
    settings->setPipeline(osg::DisplaySettings::NATIVE_PIPELINE);
    canvas.camera().setDisplaySettings(settings.get());
    expectAllAlike([](const Arm& arm) { arm.root->getOrCreateStateSet()->setAttribute(new osg::Material); });
}

TEST_P(AnimationPicture, ServesAnApplicationsSkinningShader)
{
    const std::string code = R"(#version 120
        uniform mat4 matrixPalette[MAX_MATRIX];
        attribute vec4 boneWeight0;
        void main()
        {
            mat4 pose = matrixPalette[int(boneWeight0.x)] * boneWeight0.y + matrixPalette[int(boneWeight0.z)] * boneWeight0.w;
            gl_Position = gl_ModelViewProjectionMatrix * pose * gl_Vertex;
            gl_FrontColor = vec4(0.0, 1.0, 0.0, 1.0);
        })";
    const Arm given(true), found(true);
    static_cast<RigTransformHardware*>(given.rig->getRigTransformImplementation())
        ->setShader(new osg::Shader(osg::Shader::VERTEX, code));
    found.rig->getSourceGeometry()->getOrCreateStateSet()->setAttribute(programOf(code));
    for (const Arm* arm : {&given, &found})
    {
        canvas.draw(arm->root.get());
        arm->bend();
        canvas.draw(arm->root.get());
        EXPECT_PIXEL(canvas, 32, 52, Vec3(0, 1, 0));
        EXPECT_FALSE(isDrawnAt(2.5f, 0));
        EXPECT_TRUE(isPickedAt(*arm->root, 0, 2.5f));
    }
}

TEST_P(AnimationPicture, ServesAnApplicationsMorphingShader)
{
    if (GetParam() == test::Profile::Es3) GTEST_SKIP() << "ES 3.0 has no texture buffers";
    const ref_ptr<MorphGeometry> morph = makeMorph(true);
    morph->getOrCreateStateSet()->setAttribute(programOf(R"(#version 150 compatibility
        uniform float morphWeights[MAX_MORPHWEIGHT];
        uniform uint nbMorphVertex;
        uniform samplerBuffer morphTargets;
        void main()
        {
            vec4 position = gl_Vertex;
            for (int i = 0; i < MAX_MORPHWEIGHT; ++i)
                position.xyz += morphWeights[i] * texelFetch(morphTargets, 2 * (i * int(nbMorphVertex) + gl_VertexID)).xyz;
            gl_Position = gl_ModelViewProjectionMatrix * position;
        })"));
    morph->setWeight(0, 1);
    morph->setWeight(1, 0.75f);
    canvas.draw(morph.get());
    EXPECT_PIXEL(canvas, 60, 48, Vec3(0, 1, 0));
    EXPECT_FALSE(isDrawnAt(0, 0));
}

TEST_P(AnimationPicture, MakesGlslThatTheReferenceCompilerAccepts)
{
    if (std::system("glslangValidator --version > /dev/null 2>&1") != 0) GTEST_SKIP() << "no glslangValidator";
    canvas.draw(posedArm(true, true).root.get());

    // The program may be any of the context's first objects.
    const osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
    std::string found;
    for (GLuint name = 1; name < 100; ++name)
    {
        std::string source(100000, '\0');
        GLsizei length = 0;
        if (gl.glIsShader(name)) gl.glGetShaderSource(name, GLsizei(source.size()), &length, source.data());
        source.resize(length);
        if (source.find("osg_SkinMoving") != std::string::npos && source.find("osg_MorphMoving") != std::string::npos)
            found = source;
    }
    ASSERT_FALSE(found.empty());
    const test::TemporaryFolder folder;
    const std::string version = GetParam() == test::Profile::Es3 ? "#version 300 es" : "#version 330 core";
    const std::string file = folder.write("posed.vert", version + found.substr(found.find('\n')));
    EXPECT_EQ(std::system(("glslangValidator '" + file + "' > '" + folder.file("log") + "'").c_str()), 0)
        << folder.read("log");
}

TEST(AnimationThreads, ShowEachFramesOwnPoseInEveryContext)
{
    for (const bool inShaders : {false, true})
    {
        const Arm arm(inShaders, makeMorph(inShaders));
        playOn(*arm.root,
               animationOf({channelOf<QuatStepChannel>("lower", "quaternion", {{}, {osg::PI_2, osg::Z_AXIS}, {}})}));
        osgViewer::Viewer viewer;
        const ref_ptr<osg::GraphicsContext> contexts[] = {test::recordedContext(), test::recordedContext()};
        for (const ref_ptr<osg::GraphicsContext>& context : contexts)
        {
            auto* camera = new osg::Camera;
            test::showIn(*camera, context.get());
            camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
            viewer.addSlave(camera);
        }
        viewer.setSceneData(arm.root.get());
        viewer.setThreadingModel(osgViewer::Viewer::CullThreadPerCameraDrawThreadPerContext);
        viewer.realize();
        for (int frame = 0; frame < 10; ++frame) viewer.frame(frame + 0.5);
        viewer.stopThreading();
        for (const ref_ptr<osg::GraphicsContext>& context : contexts)
        {
            const std::vector<test::Picture>& frames = test::Frames::of(*context).all;
            ASSERT_GE(frames.size(), 9u);
            for (std::size_t i = 0; i < frames.size(); ++i) EXPECT_EQ(frames[i][52 * 64 + 32].r() > 0, i % 2 == 1) << i;
        }
    }
}
} // namespace animationTests
