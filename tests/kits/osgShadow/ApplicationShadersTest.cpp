// Shaders that were written for OpenSceneGraph 3.6.5's uniforms and texture units.
#include "Yard.h"

#include "support/CapturedMessages.h"

namespace shadowtest
{
namespace
{
class ShadowProgramTest : public test::CanvasTest
{
protected:
    ShadowProgramTest() { yard.addBox(); }

    /// Red in the light and green in shadow, if the base texture is white.
    static osg::Shader* trafficLight(const std::string& base, const std::string& map, int unit = 1)
    {
        return new osg::Shader(osg::Shader::FRAGMENT, "uniform sampler2D " + base + "; uniform sampler2DShadow " + map +
                                                          ";\n" + "void main() { float lit = shadow2DProj(" + map +
                                                          ", gl_TexCoord[" + std::to_string(unit) + "]).r;\n" +
                                                          "gl_FragColor = vec4(lit, 1.0 - lit, 0.0, 1.0) * texture2D(" +
                                                          base + ", vec2(0.5)); }");
    }

    void expectTrafficLight()
    {
        canvas.draw(yard.scene.get());
        EXPECT_TRUE(shows(canvas, {-2, 0, 0}, {0, 1, 0}));
        EXPECT_TRUE(shows(canvas, {-2, 0.9, 0}, {1, 0, 0}));
    }

    Yard yard;
};
TEST_ON_PROFILES(ShadowProgramTest, test::Profile::Compat, test::Profile::Es3);

TEST_P(ShadowProgramTest, AShadowMapUsesAnAddedShaderUntilTheListIsCleared)
{
    ShadowMap* technique = install<ShadowMap>(*yard.scene);
    technique->setTextureUnit(3);
    technique->addShader(trafficLight("osgShadow_baseTexture", "osgShadow_shadowTexture", 3));
    expectTrafficLight();

    technique->clearShaderList();
    technique->setAmbientBias({0.25f, 0.75f});
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, (sceneAmbient + sunDiffuse) / 4));
    EXPECT_EQ(yard.sun->getAmbient().r(), sunAmbient) << "the application's light is not edited";
}

TEST_P(ShadowProgramTest, AMainShaderEditedInPlaceCanCallDynamicShadow)
{
    StandardShadowMap* technique = install<LightSpacePerspectiveShadowMapCB>(*yard.scene);
    technique->setShadowTextureUnit(7);
    technique->setShadowTextureCoordIndex(7);
    canvas.draw(yard.scene.get());
    EXPECT_TRUE(shows(canvas, {-2, 0, 0}, sceneAmbient));

    technique->getMainFragmentShader()->setShaderSource("float DynamicShadow(); void main() { gl_FragColor = "
                                                        "vec4(DynamicShadow(), 1.0 - DynamicShadow(), 0.0, 1.0); }");
    expectTrafficLight();
}

TEST_P(ShadowProgramTest, AProgramInTheSceneFindsTheMapAndItsPlanes)
{
    install<ViewDependentShadowMap>(*yard.scene);
    auto* program = new osg::Program;
    program->addShader(trafficLight("baseTexture", "shadowTexture0"));
    program->addShader(new osg::Shader(osg::Shader::VERTEX, R"(
        void main()
        {
            vec4 eye = gl_ModelViewMatrix * gl_Vertex;
            gl_TexCoord[1] = eye * mat4(gl_EyePlaneS[1], gl_EyePlaneT[1], gl_EyePlaneR[1], gl_EyePlaneQ[1]);
            gl_Position = ftransform();
        })"));
    yard.scene->getOrCreateStateSet()->setAttribute(program);
    lookAslant(canvas);
    expectTrafficLight();
}

TEST_P(ShadowProgramTest, ParallelSplitUsesAnApplicationsGenerator)
{
    struct Generator : ParallelSplitShadowMap::FragmentShaderGenerator
    {
        std::string generateGLSL_FragmentShader_BaseTex(bool, unsigned, double, bool, unsigned, unsigned unit) override
        {
            return osg::ref_ptr<osg::Shader>(trafficLight("baseTexture", "shadowTexture0", int(unit)))
                ->getShaderSource();
        }
    };
    ParallelSplitShadowMap* technique = install<ParallelSplitShadowMap>(*yard.scene);
    technique->setNumSplits(1);
    technique->setFragmentShaderGenerator(new Generator);
    expectTrafficLight();
}

/// A technique as applications derive them: it has a ViewData of its own, which adds to the receivers' state.
class TintedShadowMap : public LightSpacePerspectiveShadowMapDB
{
protected:
    struct ViewData : LightSpacePerspectiveShadowMapDB::ViewData
    {
        virtual void init(TintedShadowMap* technique, osgUtil::CullVisitor* visitor)
        {
            LightSpacePerspectiveShadowMapDB::ViewData::init(technique, visitor);
            auto* program = new osg::Program;
            program->addShader(technique->painter);
            _stateset->setAttribute(program);
        }
    };
    META_ViewDependentShadowTechniqueData(TintedShadowMap, TintedShadowMap::ViewData)

public:
    osg::ref_ptr<osg::Shader> painter;
};

TEST_P(ShadowProgramTest, ASubclassGetsItsOwnViewData)
{
    install<TintedShadowMap>(*yard.scene)->painter = trafficLight("baseTexture", "shadowTexture");
    expectTrafficLight();
}

TEST_P(ShadowProgramTest, TheDefaultProgramsOfTheNativePipelineDrawTheSame)
{
    osg::DisplaySettings& settings = *osg::DisplaySettings::instance();
    const auto usual = settings.getPipeline();
    const test::CapturedMessages messages;
    settings.setPipeline(osg::DisplaySettings::NATIVE_PIPELINE);
    lookAslant(canvas);
    forEachKind([&](Yard& own, const Kind& kind) {
        own.addBox();
        canvas.draw(own.scene.get());
        const bool isFixedFunction = GetParam() == test::Profile::Compat && kind.name == std::string("cascades");
        EXPECT_TRUE(shows(canvas, {-2, 0, 0}, isFixedFunction ? 0 : kind.shadowed));
        EXPECT_TRUE(shows(canvas, {-2, -0.9, 0}, kind.lit));
    });
    settings.setPipeline(usual);
    EXPECT_FALSE(messages.contains("compile")) << messages.text();
}
} // namespace
} // namespace shadowtest
