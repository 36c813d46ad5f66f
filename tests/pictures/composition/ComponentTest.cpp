#include "Modes.h"

#include <osg/BlendFunc>
#include <osg/Fog>
#include <osg/Light>

namespace composition_test
{
class ComponentTest : public ComposedQuad
{
protected:
    static osg::ref_ptr<osg::ShaderComponent> injecting(std::initializer_list<std::pair<float, const char*>> pieces)
    {
        auto* shader = new osg::Shader(fragment);
        for (const auto& [position, code] : pieces) shader->addCodeInjection(position, code);
        osg::ref_ptr<osg::ShaderComponent> component = new osg::ShaderComponent;
        component->addShader(shader);
        return component;
    }

    /// At the quad's distance it is half black.
    osg::Fog* addFog()
    {
        auto* fog = new osg::Fog;
        fog->setMode(osg::Fog::LINEAR);
        fog->setEnd(20);
        root->getStateSet()->setAttributeAndModes(fog);
        return fog;
    }
};
TEST_ON_ALL_PROFILES(ComponentTest);

TEST_P(ComponentTest, InjectedCodeGoesBeforeInsideAndAfterMain)
{
    attach(*quad, injecting({{0.8f, "gl_FragColor.g = halve(level);"},
                             {2.0f, "float halve(float x) { return 0.5 * x; }"},
                             {0.2f, "float level = 0.5;"},
                             {-1.0f, "float halve(float x);"}}));
    EXPECT_TRUE(shows({0.2f, 0.25f, 0.6f}));
}

TEST_P(ComponentTest, InjectionsOfSeveralComponentsInterleaveByPosition)
{
    const auto outer = injecting({{0.1f, "gl_FragColor.r = 0.1;"}, {0.9f, "gl_FragColor.r *= 2.0;"}});
    outer->setName("outer");
    attach(*root, outer);
    attach(*quad, injecting({{0.5f, "gl_FragColor.r += 0.3;"}}));
    EXPECT_TRUE(shows({0.8f, 0.4f, 0.6f}));
}

TEST_P(ComponentTest, AnInjectionMayChangeAValueAmongTheModes)
{
    addFog();
    attach(*quad, injecting({{osg::ShaderMode::FOG_POSITION - 0.01f, "color.r = 1.0;"}}));
    EXPECT_TRUE(shows({0.5f, 0.2f, 0.3f}));
}

TEST_P(ComponentTest, AnAttributeSuppliesUniformsThatAStateSetMayReplace)
{
    auto* attribute = new osg::ShaderAttribute;
    auto* shader =
        new osg::Shader(fragment, "#version 110\nuniform float red;\nvec4 paint(vec4 c) { c.r = red; return c; }");
    shader->addCodeInjection(0.5f, "gl_FragColor = paint(gl_FragColor);");
    attribute->addShader(shader);
    attribute->addUniform(new osg::Uniform("red", 1.0f));
    root->getStateSet()->setAttribute(attribute);
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    attribute->findUniform("red")->set(0.75f);
    EXPECT_TRUE(shows({0.75f, 0.4f, 0.6f}));
    quad->getOrCreateStateSet()->addUniform(new osg::Uniform("red", 0.0f));
    EXPECT_TRUE(shows({0, 0.4f, 0.6f}));
}

TEST_P(ComponentTest, AModeNumberOfItsOwnSwitchesItAndNeverReachesOpenGl)
{
    constexpr GLenum glow = 0x7F000001;
    const auto mode = colorMode("glow", "color.r = 1.0;");
    mode->addGLMode(glow);
    root->getStateSet()->setAttributeAndModes(new osg::ShaderAttribute(mode));
    EXPECT_EQ(root->getStateSet()->getMode(glow), unsigned(osg::StateAttribute::ON));
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    quad->getOrCreateStateSet()->setMode(glow, osg::StateAttribute::OFF);
    EXPECT_TRUE(shows(plain));
}

TEST_P(ComponentTest, TakingAModeOverKeepsItFromTheBuiltInPipeline)
{
    addFog();
    const auto mist = colorMode("mist", "color.r = 1.0;");
    mist->addGLMode(GL_FOG);
    attach(*quad, mist);
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    quad->setStateSet(nullptr);
    EXPECT_TRUE(shows(plain * 0.5f));
}

TEST_P(ComponentTest, TakingAModeOverKeepsItFromOpenGlButOthersPass)
{
    root->getStateSet()->setAttributeAndModes(new osg::BlendFunc(GL_ONE, GL_ONE));
    const auto mode = colorMode("mine", "color.r = 1.0;");
    attach(*quad, mode);
    EXPECT_TRUE(shows(osg::Vec3(1, 0.4f, 0.6f) + test::background));
    mode->addGLMode(GL_BLEND);
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
}

TEST_P(ComponentTest, AnAttributesComponentIsSharedByTypeAndReplaceablePerObject)
{
    osg::Fog* fog = addFog();
    const osg::ref_ptr<osg::Fog> other = new osg::Fog;
    ASSERT_NE(fog->getShaderComponent(), nullptr);
    EXPECT_EQ(fog->getShaderComponent(), other->getShaderComponent());
    EXPECT_NE(osg::ref_ptr(new osg::BlendFunc)->getShaderComponent(), nullptr);

    fog->setShaderComponent(colorMode("redFog", "color.r = 1.0;").get());
    EXPECT_NE(fog->getShaderComponent(), other->getShaderComponent());
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    quad->getOrCreateStateSet()->setMode(GL_FOG, osg::StateAttribute::OFF);
    EXPECT_TRUE(shows(plain));
}

TEST_P(ComponentTest, AnApplicationsAttributeSuppliesValuesFromApply)
{
    struct Brightness : osg::StateAttribute
    {
        Brightness() = default;
        Brightness(const Brightness& other, const osg::CopyOp& copyop) : StateAttribute(other, copyop) {}
        META_StateAttribute(app, Brightness, Type(4000))
        int compare(const StateAttribute& other) const override { return compareClasses(*this, other); }
        void apply(osg::State& state) const override { state.applyShaderCompositionUniform(level.get()); }
        osg::ref_ptr<osg::Uniform> level = new osg::Uniform("level", 0.5f);
    };
    const auto mode = colorMode("brightness", "color.rgb *= level;");
    mode->addCode(fragment, osg::Shader::VARS, "uniform float level;");
    auto* attribute = new Brightness;
    attribute->setShaderComponent(mode.get());
    root->getStateSet()->setAttribute(attribute);
    EXPECT_TRUE(shows(plain * 0.5f));
}

TEST_P(ComponentTest, AModeSeesTheDefinesThatItImports)
{
    const auto mode = colorMode("defined", "#ifdef RED\ncolor.r = RED;\n#endif");
    mode->addCode(fragment, osg::Shader::VARS, "#pragma import_defines(RED)");
    attach(*root, mode);
    EXPECT_TRUE(shows(plain));
    quad->getOrCreateStateSet()->setDefine("RED", "1.0");
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
}
} // namespace composition_test
