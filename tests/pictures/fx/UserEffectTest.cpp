// Effect, Technique, Validator and Registry, as an application's own effect meets them.
#include "Scenes.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osgFX/Registry>
#include <osgFX/Validator>
#include <osgUtil/CullVisitor>

namespace fx_test
{
namespace
{
/// Draws the children in one colour, and then adds a quarter of blue to them, or to a substitute.
class Paint : public osgFX::Technique
{
public:
    Paint(const Vec3& color, std::string extension, osg::Node* substitute)
        : _color(color), _extension(std::move(extension)), _substitute(substitute)
    {}
    META_Technique("Paint", "Two coats")

        void getRequiredExtensions(std::vector<std::string>& extensions) const override
    {
        extensions.push_back(_extension);
    }

protected:
    void define_passes() override
    {
        addPass(coat(_color));
        addPass(nullptr);
        osg::StateSet* glaze = coat(blue / 4);
        glaze->setAttributeAndModes(new osg::BlendFunc(GL_ONE, GL_ONE));
        glaze->setAttribute(new osg::Depth(osg::Depth::LEQUAL));
        addPass(glaze);
    }

    osg::Node* getOverrideChild(int pass) override { return pass == 1 ? _substitute.get() : nullptr; }

private:
    static osg::StateSet* coat(const Vec3& color)
    {
        auto* material = new osg::Material;
        material->setAmbient(osg::Material::FRONT_AND_BACK, Vec4());
        material->setDiffuse(osg::Material::FRONT_AND_BACK, Vec4());
        material->setEmission(osg::Material::FRONT_AND_BACK, Vec4(color, 1));
        auto* pass = new osg::StateSet;
        pass->setAttribute(material, StateAttribute::OVERRIDE);
        return pass;
    }

    Vec3 _color;
    std::string _extension;
    osg::ref_ptr<osg::Node> _substitute;
};

class Painted : public osgFX::Effect
{
public:
    Painted() = default;
    Painted(const Painted& other, const osg::CopyOp& copyop) : osgFX::Effect(other, copyop) {}
    META_Effect(fx_test, Painted, "Painted", "Yellow at best, or else green",
                "A user") using osgFX::Effect::dirtyTechniques;

    std::string secondExtension = "GL_ARB_texture_env_add";
    osg::ref_ptr<osg::Node> substitute;
    bool definable = true;

protected:
    bool define_techniques() override
    {
        addTechnique(new Paint(yellow, "GL_NONE_such", substitute.get()));
        addTechnique(new Paint(green, secondExtension, substitute.get()));
        return definable;
    }
};

class UserEffect : public EffectPicture
{
protected:
    void expectPlainChildrenAndOneWarning(const osg::ref_ptr<osg::Node>& node, const std::string& words)
    {
        for (int frame = 0; frame < 3; ++frame)
        {
            show(node);
            EXPECT_TRUE(centerIs(litRed));
        }
        EXPECT_EQ(messages.count(words), 1) << messages.text();
        messages.clear();
    }

    /// From now on the scene is culled as by a thread that does not have the context.
    void cullWithoutContext()
    {
        struct Away : osg::NodeCallback
        {
            void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
            {
                osg::GraphicsContext* context = visitor->asCullVisitor()->getState()->getGraphicsContext();
                context->releaseContext();
                traverse(node, visitor);
                context->makeCurrent();
            }
        };
        root->setCullCallback(new Away);
    }

    osg::ref_ptr<Painted> effect = over<Painted>(slab);
};
TEST_ON_ALL_PROFILES(UserEffect);

TEST_P(UserEffect, TakesTheFirstValidTechniqueOrTheSelectedOne)
{
    EXPECT_EQ(effect->getNumTechniques(), 0);
    show(effect);
    EXPECT_TRUE(centerIs(green + blue / 4));
    EXPECT_EQ(effect->getTechnique(0)->getNumPasses(), 0);
    ASSERT_EQ(effect->getTechnique(1)->getNumPasses(), 2);
    EXPECT_EQ(effect->getTechnique(1)->getPassStateSet(1)->getBinNumber(), 2);

    effect->selectTechnique(0);
    show(effect);
    EXPECT_TRUE(centerIs(yellow + blue / 4));
    effect->setEnabled(false);
    show(effect);
    EXPECT_TRUE(centerIs(litRed));
}

TEST_P(UserEffect, APassCanDrawAnotherNode)
{
    effect->substitute = test::makeQuad(1.0f, Vec3(2, 0, 2));
    show(effect);
    EXPECT_TRUE(centerIs(green));
    EXPECT_TRUE(rimIs(test::background + blue / 4));
}

TEST_P(UserEffect, ShowsInTheFrameInWhichItIsAddedOrDirtied)
{
    show(slab);
    show(effect);
    EXPECT_TRUE(centerIs(green + blue / 4));
    effect->substitute = new osg::Node;
    effect->dirtyTechniques();
    show(effect);
    EXPECT_TRUE(centerIs(green));
}

TEST_P(UserEffect, NothingVanishesWhenValidationHasToWaitForTheDraw)
{
    show(slab);
    cullWithoutContext();
    for (int round = 0; round < 2; ++round)
    {
        effect->dirtyTechniques();
        show(effect);
        EXPECT_TRUE(centerIs(litRed));
        show(effect);
        EXPECT_TRUE(centerIs(green + blue / 4));
    }
    show(yellowCartoon(slab));
    EXPECT_TRUE(rimIs(yellow));
}

TEST_P(UserEffect, ChildrenAreDrawnPlainlyWhenThereIsNoTechniqueToUse)
{
    effect->secondExtension = "GL_NONE_either";
    effect->setName("varnish");
    expectPlainChildrenAndOneWarning(effect, "\"varnish\" draws its children plainly: none of its techniques is valid");
    for (const int index : {2, -2})
    {
        effect->selectTechnique(index);
        expectPlainChildrenAndOneWarning(effect, "no technique " + std::to_string(index));
    }

    const auto undefined = over<Painted>(slab);
    undefined->definable = false;
    expectPlainChildrenAndOneWarning(undefined, "could not define");
    undefined->definable = true;
    show(undefined);
    EXPECT_TRUE(centerIs(green + blue / 4));
}

TEST_P(UserEffect, ALightOrUnitThatDoesNotExistIsNamed)
{
    // The message is given once in a process, so each profile has a number of its own.
    const int number = 8 + int(GetParam());
    const auto cartoon = over<osgFX::Cartoon>(slab);
    cartoon->setLightNumber(number);
    expectPlainChildrenAndOneWarning(cartoon, "cannot use light " + std::to_string(number));
    const auto bumps = over<osgFX::BumpMapping>(slab);
    bumps->setDiffuseTextureUnit(-number);
    expectPlainChildrenAndOneWarning(bumps, "cannot use texture unit " + std::to_string(-number));
}

using NativePipelineEffects = UserEffect;
TEST_ON_PROFILES(NativePipelineEffects, test::Profile::Compat);

TEST_P(NativePipelineEffects, LinesAreDrawnAndShadingIsDeclined)
{
    const osg::ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
    settings->setPipeline(osg::DisplaySettings::NATIVE_PIPELINE);
    canvas.camera().setDisplaySettings(settings.get());
    show(yellowOutline(slab));
    EXPECT_TRUE(rimIs(yellow));
    expectPlainChildrenAndOneWarning(over<osgFX::AnisotropicLighting>(slab), "none of its techniques");
}

TEST(EffectTraversal, OtherVisitorsSeeTheChildrenOnceAndNothingElse)
{
    struct Counter : osg::NodeVisitor
    {
        using osg::NodeVisitor::NodeVisitor;
        void apply(osg::Node& node) override
        {
            ++count;
            traverse(node);
        }
        int count = 0;
    };
    const auto effect = over<Painted>(makeSlab());
    for (const int selection : {-1, 0})
    {
        effect->selectTechnique(selection);
        Counter counter(osg::NodeVisitor::TRAVERSE_ACTIVE_CHILDREN);
        effect->accept(counter);
        EXPECT_EQ(counter.count, 2);
    }
    EXPECT_EQ(effect->getNumTechniques(), 2);
}

TEST(EffectRegistry, ListsTheSixEffectsAndAUsersWhileItsProxyLives)
{
    const auto names = [] {
        std::string joined;
        for (const auto& entry : osgFX::Registry::instance()->getEffectMap()) joined += entry.first + ',';
        return joined;
    };
    {
        const osgFX::Registry::Proxy proxy(new Painted);
        EXPECT_EQ(names(), "Anisotropic Lighting,Bump Mapping,Cartoon,Outline,Painted,Scribe,Specular Highlights,");
    }
    EXPECT_EQ(names(), "Anisotropic Lighting,Bump Mapping,Cartoon,Outline,Scribe,Specular Highlights,");
}

TEST(EffectCopies, AreIndependentOfTheirOriginals)
{
    const auto scribe = yellowScribe(makeSlab());
    const osg::ref_ptr<osgFX::Scribe> copy = osg::clone(scribe.get());
    scribe->setWireframeColor(Vec4(red, 1));
    EXPECT_EQ(copy->getWireframeColor(), Vec4(yellow, 1));
    EXPECT_EQ(copy->getWireframeLineWidth(), 4);
}

TEST(BumpPreparation, MakesOnlyMissingAttributesAndMarksMirroredCoordinates)
{
    const osg::ref_ptr<osg::Geometry> quad = test::makeQuad();
    for (osg::Vec2& coordinate : static_cast<osg::Vec2Array&>(*quad->getTexCoordArray(0))) coordinate.x() *= -3;
    const osg::ref_ptr<osg::Array> own = new osg::Vec3Array(4);
    quad->setVertexAttribArray(7, own.get(), osg::Array::BIND_PER_VERTEX);
    over<osgFX::BumpMapping>(quad)->prepareChildren();
    EXPECT_EQ(dynamic_cast<osg::Vec4Array&>(*quad->getVertexAttribArray(6))[2], Vec4(-1, 0, 0, -1));
    EXPECT_EQ(quad->getVertexAttribArray(7), own.get());
    EXPECT_EQ(dynamic_cast<osg::Vec4Array&>(*quad->getVertexAttribArray(15))[2], Vec4(0, 0, 1, 0));
}

TEST(BumpPreparation, TheDemoGivesCoordinatesToGeometryThatHasNone)
{
    const test::CapturedMessages messages;
    const osg::ref_ptr<osg::Geometry> slab = makeSlab();
    const auto effect = over<osgFX::BumpMapping>(slab);
    effect->prepareChildren();
    EXPECT_TRUE(messages.contains("no texture coordinates on unit 0"));
    effect->setUpDemo();
    EXPECT_NEAR(dynamic_cast<osg::Vec2Array&>(*slab->getTexCoordArray(1))[2].x(), 2 * 5 / 3.0, 1e-5);
    EXPECT_NE(slab->getVertexAttribArray(6), nullptr);
}
} // namespace
} // namespace fx_test
