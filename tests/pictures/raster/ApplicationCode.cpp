// An application's own OpenGL calls, between leaves that composed shaders draw.
#include "../fixedfunction/Swatch.h"

#include <osg/ClipNode>
#include <osg/Fog>
#include <osg/Material>
#include <osg/ShaderAttribute>
#include <osg/ShaderMode>
#include <osg/TexGen>
#include <osgUtil/CullVisitor>

#include <functional>

namespace fixedFunctionTests::applicationCode
{
using Code = std::function<void(osg::State&)>;

const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), white(1, 1, 1);

/// The same square as test::makeQuad(1).
void beginAndEndSquare()
{
    glBegin(GL_QUADS);
    glNormal3f(0, 0, 1);
    for (const osg::Vec2& corner : {osg::Vec2(0, 0), osg::Vec2(1, 0), osg::Vec2(1, 1), osg::Vec2(0, 1)})
    {
        glTexCoord2fv(corner.ptr());
        glVertex2f(corner.x() * 2 - 1, corner.y() * 2 - 1);
    }
    glEnd();
}

struct RawDrawable : osg::Drawable
{
    explicit RawDrawable(Code run) : code(std::move(run)) { setInitialBound(osg::BoundingBox(-1, -1, 0, 1, 1, 0)); }
    void drawImplementation(osg::RenderInfo& info) const override { code(*info.getState()); }
    Code code;
};

/// An attribute of a type of the application's own. Its default runs `undo`.
struct RawAttribute : StateAttribute
{
    RawAttribute(Code run, Code restore) : code(std::move(run)), undo(std::move(restore)) {}
    osg::Object* cloneType() const override { return new RawAttribute(undo, undo); }
    osg::Object* clone(const osg::CopyOp&) const override { return new RawAttribute(code, undo); }
    const char* className() const override { return "RawAttribute"; }
    Type getType() const override { return Type(9001); }
    int compare(const StateAttribute& other) const override { return this == &other ? 0 : this < &other ? -1 : 1; }
    void apply(osg::State& state) const override { code(state); }
    Code code, undo;
};

struct AroundDrawable : osg::Drawable::DrawCallback
{
    AroundDrawable(Code first, Code last) : before(std::move(first)), after(std::move(last)) {}
    void drawImplementation(osg::RenderInfo& info, const osg::Drawable* drawable) const override
    {
        before(*info.getState());
        drawable->drawImplementation(info);
        after(*info.getState());
    }
    Code before, after;
};

struct AroundBin : osgUtil::RenderBin::DrawCallback
{
    AroundBin(Code first, Code last) : before(std::move(first)), after(std::move(last)) {}
    void drawImplementation(osgUtil::RenderBin* bin, osg::RenderInfo& info, osgUtil::RenderLeaf*& previous) override
    {
        before(*info.getState());
        bin->drawImplementation(info, previous);
        after(*info.getState());
    }
    Code before, after;
};

void doNothing(osg::State&) {}

void startBlueFog(osg::State&)
{
    glFogfv(GL_FOG_COLOR, Vec4(blue, 1).ptr());
    glFogf(GL_FOG_DENSITY, 10);
    glEnable(GL_FOG);
}

void endFog(osg::State&) { glDisable(GL_FOG); }

/// Draws a green square above the middle one.
void addGreenSquare(osg::State&)
{
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_LIGHTING);
    glColor3fv(green.ptr());
    glPushMatrix();
    glTranslatef(0, 2.5f, 0);
    beginAndEndSquare();
    glPopMatrix();
    glPopAttrib();
}

ref_ptr<osg::Material> glowing(const Vec3& color, const ref_ptr<osg::Material>& material = new osg::Material)
{
    material->setAmbient(osg::Material::FRONT_AND_BACK, Vec4(0, 0, 0, 1));
    material->setDiffuse(osg::Material::FRONT_AND_BACK, Vec4(0, 0, 0, 1));
    material->setEmission(osg::Material::FRONT_AND_BACK, Vec4(color, 1));
    return material;
}

/// Three squares in a row, each in a bin of its own, that glow red. The test supplies the middle one.
struct ApplicationCodeTest : test::CanvasTest
{
    ApplicationCodeTest()
    {
        root->getOrCreateStateSet()->setAttribute(glowing(red).get());
        for (int i = 0; i < 3; ++i)
        {
            auto* place = new osg::MatrixTransform(Matrix::translate(2.5 * (i - 1), 0, 0));
            place->getOrCreateStateSet()->setRenderBinDetails(i + 1, "RenderBin");
            place->addChild(test::makeQuad(1).get());
            root->addChild(place);
        }
    }
    ~ApplicationCodeTest() override { osgUtil::RenderBin::removeRenderBinPrototype(prototype.get()); }

    osg::Group& middle() const { return *root->getChild(1)->asGroup(); }
    osg::StateSet& middleState() const { return *middle().getStateSet(); }

    void useMiddleBin(osgUtil::RenderBin* bin, osgUtil::RenderBin::DrawCallback* callback = nullptr)
    {
        prototype = bin;
        bin->setDrawCallback(callback);
        osgUtil::RenderBin::addRenderBinPrototype("ApplicationBin", bin);
        middleState().setRenderBinDetails(2, "ApplicationBin");
    }

    /// Sets the green and blue of the middle square to a half.
    void addShaderMode() const
    {
        auto* mode = new osg::ShaderMode("paler");
        mode->addInput("vec4", "color");
        mode->addOutput("vec4", "color");
        mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.gb = vec2(0.5);");
        middleState().setAttribute(new osg::ShaderAttribute(mode));
    }

    /// Looks at two frames, since the second shows what the first has left behind.
    void expectMiddle(const Vec3& color, const Vec3& above = test::background, const Vec3& others = red)
    {
        for (int frame = 0; frame < 2; ++frame)
        {
            const auto switches = canvas.state().getShaderComposer()->getCounters().programSwitches;
            canvas.draw(root.get());
            EXPECT_PIXEL(canvas, 12, 32, others) << "frame " << frame;
            EXPECT_PIXEL(canvas, 32, 32, color) << "frame " << frame;
            EXPECT_PIXEL(canvas, 32, 52, above) << "frame " << frame;
            EXPECT_PIXEL(canvas, 52, 32, others) << "frame " << frame;
            EXPECT_GE(canvas.state().getShaderComposer()->getCounters().programSwitches, switches + 2)
                << "the outer squares must be composed";
        }
    }

    ref_ptr<osg::Group> root = new osg::Group;
    ref_ptr<osgUtil::RenderBin> prototype;
};
TEST_ON_PROFILES(ApplicationCodeTest, test::Profile::Compat);

TEST_P(ApplicationCodeTest, BeginAndEndAreLitTexturedFoggedAndClippedLikeGeometry)
{
    auto* fog = new osg::Fog;
    fog->setColor(Vec4(blue, 1));
    fog->setDensity(std::log(2.0f) / 10);
    auto* material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, Vec4(0, 0, 0, 1));
    material->setDiffuse(osg::Material::FRONT_AND_BACK, Vec4(1, 0.5f, 0, 1));
    auto* clip = new osg::ClipNode;
    clip->addClipPlane(new osg::ClipPlane(0, 0, 1, 0, 0.5));
    osg::StateSet& state = *root->getStateSet();
    state.setAttribute(material);
    state.setAttributeAndModes(fog);
    state.setTextureAttributeAndModes(1, solidTexture(Vec4(1, 0.4f, 1, 1)).get());
    clip->setStateSetModes(state, StateAttribute::ON);
    root->addChild(clip);
    middle().setChild(0, new RawDrawable([](osg::State&) { beginAndEndSquare(); }));

    const Vec3 color = mix(Vec3(0.8f, 0.16f, 0), blue, 0.5f);
    expectMiddle(color, test::background, color);
    for (const int x : {12, 32, 52}) EXPECT_PIXEL(canvas, x, 26, test::background);
}

TEST_P(ApplicationCodeTest, StateAppliedInsideADrawableHoldsAtOnce)
{
    const auto material = glowing(green);
    middle().setChild(0, new RawDrawable([&](osg::State& state) {
                          state.applyAttribute(material.get());
                          beginAndEndSquare();
                      }));
    expectMiddle(green);
}

TEST_P(ApplicationCodeTest, AnAttributesApplyFunctionCanBeCalledDirectly)
{
    const auto material = glowing(green);
    middle().setChild(0, new RawDrawable([&](osg::State& state) {
                          material->apply(state);
                          state.haveAppliedAttribute(material.get());
                          beginAndEndSquare();
                      }));
    expectMiddle(green);
}

TEST_P(ApplicationCodeTest, AnAttributeOfItsOwnTypeActsOnGeometry)
{
    middleState().setAttribute(new RawAttribute(startBlueFog, endFog));
    expectMiddle(blue);
}

TEST_P(ApplicationCodeTest, ASubclassCanAmendWhatItsBaseApplies)
{
    struct Amended : osg::Material
    {
        void apply(osg::State& state) const override
        {
            Material::apply(state);
            glMaterialfv(GL_FRONT, GL_EMISSION, Vec4(green, 1).ptr());
        }
    };
    middleState().setAttribute(glowing(blue, new Amended).get());
    expectMiddle(green);
}

TEST_P(ApplicationCodeTest, AModeSwitchesOnTheGenerationThatASubclassHasSetUp)
{
    struct RightHalf : osg::TexGen
    {
        void apply(osg::State&) const override
        {
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
            glTexGenfv(GL_S, GL_OBJECT_PLANE, Vec4(0, 0, 0, 0.75f).ptr());
        }
    };
    const auto halves = imageOf(2, 1, 1, GL_RGB, {0, 0, 255, 0, 255, 0});
    middleState().setAttribute(glowing(white).get());
    middleState().setTextureAttributeAndModes(0,
                                              sampled(new osg::Texture2D(halves.get()), osg::Texture::NEAREST).get());
    middleState().setTextureAttribute(0, new RightHalf);
    middleState().setTextureMode(0, GL_TEXTURE_GEN_S, StateAttribute::ON);
    expectMiddle(green);
}

TEST_P(ApplicationCodeTest, AnAttributeCanBindAProgramOfItsOwn)
{
    const osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
    const char* source = "void main() { gl_FragColor = vec4(0, 1, 0, 1); }";
    const GLuint shader = gl.glCreateShader(GL_FRAGMENT_SHADER), program = gl.glCreateProgram();
    gl.glShaderSource(shader, 1, &source, nullptr);
    gl.glCompileShader(shader);
    gl.glAttachShader(program, shader);
    gl.glLinkProgram(program);
    middleState().setAttribute(
        new RawAttribute([&](osg::State&) { gl.glUseProgram(program); }, [&](osg::State&) { gl.glUseProgram(0); }));
    expectMiddle(green);
}

TEST_P(ApplicationCodeTest, ADrawCallbackCanChangeStateForItsGeometry)
{
    middle().getChild(0)->asDrawable()->setDrawCallback(new AroundDrawable(startBlueFog, endFog));
    expectMiddle(blue);
}

TEST_P(ApplicationCodeTest, ADrawCallbackHasFixedFunctionAgainAfterAShaderMode)
{
    addShaderMode();
    middle().getChild(0)->asDrawable()->setDrawCallback(new AroundDrawable(doNothing, addGreenSquare));
    expectMiddle(Vec3(1, 0.5f, 0.5f), green);
}

TEST_P(ApplicationCodeTest, ABinCallbackCanChangeStateForItsLeaves)
{
    useMiddleBin(new osgUtil::RenderBin, new AroundBin(startBlueFog, endFog));
    expectMiddle(blue);
}

TEST_P(ApplicationCodeTest, ABinCallbackDrawsInTheStateOfTheLeafBefore)
{
    const auto drawLitSquare = [](osg::State& state) {
        state.applyModelViewMatrix(Matrix::translate(0, 2.5, -10));
        beginAndEndSquare();
    };
    middleState().setAttribute(glowing(blue).get());
    useMiddleBin(new osgUtil::RenderBin, new AroundBin(drawLitSquare, doNothing));
    expectMiddle(blue, red);
    addShaderMode();
    useMiddleBin(new osgUtil::RenderBin, new AroundBin(doNothing, drawLitSquare));
    expectMiddle(Vec3(0, 0.5f, 0.5f), blue);
}

TEST_P(ApplicationCodeTest, ABinSubclassCanDraw)
{
    struct MarkingBin : osgUtil::RenderBin
    {
        osg::Object* clone(const osg::CopyOp&) const override { return new MarkingBin; }
        void drawImplementation(osg::RenderInfo& info, osgUtil::RenderLeaf*& previous) override
        {
            RenderBin::drawImplementation(info, previous);
            addGreenSquare(*info.getState());
        }
    };
    useMiddleBin(new MarkingBin);
    expectMiddle(red, green);
}

TEST_P(ApplicationCodeTest, ALeafSubclassCanDraw)
{
    struct MarkingLeaf : osgUtil::RenderLeaf
    {
        explicit MarkingLeaf(const RenderLeaf& leaf)
            : RenderLeaf(leaf._drawable.get(), leaf._projection.get(), leaf._modelview.get())
        {
            _parent = leaf._parent;
        }
        void render(osg::RenderInfo& info, RenderLeaf* previous) override
        {
            RenderLeaf::render(info, previous);
            addGreenSquare(*info.getState());
        }
    };
    struct Replacer : osgUtil::RenderBin::SortCallback
    {
        void sortImplementation(osgUtil::RenderBin* bin) override
        {
            ref_ptr<osgUtil::RenderLeaf>& leaf = bin->getStateGraphList().front()->_leaves.front();
            leaf = new MarkingLeaf(*leaf);
        }
    };
    useMiddleBin(new osgUtil::RenderBin);
    prototype->setSortCallback(new Replacer);
    expectMiddle(red, green);
}

using BinCallbackTest = ApplicationCodeTest;
TEST_ON_ALL_PROFILES(BinCallbackTest);

TEST_P(BinCallbackTest, MayDrawThroughStateAndUnbindWhatItLikes)
{
    const auto drawAndUnbind = [](osg::State& state) {
        const float corners[] = {-1, 1.5f, 1, 1.5f, 1, 3.5f, -1, 3.5f};
        state.applyModelViewMatrix(Matrix::translate(0, 0, -10));
        state.setVertexPointer(2, GL_FLOAT, 0, corners);
        state.drawQuads(0, 4);
        state.get<osg::GLExtensions>()->glBindVertexArray(0);
        state.get<osg::GLExtensions>()->glUseProgram(0);
    };
    useMiddleBin(new osgUtil::RenderBin, new AroundBin(drawAndUnbind, drawAndUnbind));
    expectMiddle(red, red);
}
} // namespace fixedFunctionTests::applicationCode
