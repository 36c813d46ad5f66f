// Applications that own the context, or that use State and the OpenGL function table themselves.
#include "Hooks.h"
#include "support/Pbuffer.h"

#include <osg/Depth>
#include <osg/VertexArrayState>
#include <osgUtil/SceneView>

#include <functional>

namespace hookTests::context
{
/// A context that the library is told nothing of, as a GUI toolkit's would be.
class ForeignContext : public test::ProfileTest
{
protected:
    void SetUp() override { ASSERT_TRUE(owner && owner->realize() && owner->makeCurrent()); }

    static void aim(osg::Camera& camera)
    {
        camera.setViewport(0, 0, 64, 64);
        camera.setClearColor(red);
        camera.setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 100);
        camera.setViewMatrixAsLookAt(osg::Vec3d(0, 0, 10), osg::Vec3d(), osg::Vec3d(0, 1, 0));
    }

    static void expectGreenOnRed()
    {
        std::array<osg::Vec4ub, 64> row;
        glReadPixels(0, 32, 64, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        EXPECT_EQ(row[2], osg::Vec4ub(255, 0, 0, 255));
        EXPECT_EQ(row[32], osg::Vec4ub(0, 255, 0, 255));
        EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
    }

    osg::ref_ptr<osg::GraphicsContext> owner =
        osg::GraphicsContext::createGraphicsContext(test::pbufferTraits(GetParam()).get());
};
TEST_ON_ALL_PROFILES(ForeignContext);

TEST_P(ForeignContext, AnEmbeddedWindowDrawsIntoTheToolkitsFramebuffer)
{
    owner->getState()->initializeExtensionProcs();
    const osg::GLExtensions& gl = *owner->getState()->get<osg::GLExtensions>();
    GLuint framebuffer = 0, color = 0;
    gl.glGenRenderbuffers(1, &color);
    gl.glBindRenderbuffer(GL_RENDERBUFFER, color);
    gl.glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 64, 64);
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);

    // This camera leaves its own framebuffer for the default one, which has to be the toolkit's.
    const osg::ref_ptr<osg::Camera> mirror = new osg::Camera;
    mirror->setRenderOrder(osg::Camera::PRE_RENDER);
    mirror->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    mirror->attach(osg::Camera::COLOR_BUFFER, GL_RGBA8);
    mirror->addChild(square(red).get());

    osgViewer::Viewer viewer;
    osgViewer::GraphicsWindow* window = viewer.setUpViewerAsEmbeddedInWindow(0, 0, 64, 64);
    window->setDefaultFboId(framebuffer);
    EXPECT_NE(window->getState()->getContextID(), owner->getState()->getContextID());
    aim(*viewer.getCamera());
    viewer.setSceneData(groupOf({mirror, square(green)}));
    viewer.frame();

    GLint bound = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    EXPECT_EQ(GLuint(bound), framebuffer);
    expectGreenOnRed();
}

TEST_P(ForeignContext, ASceneViewDrawsWithNoViewerThroughASubclassOfState)
{
    struct OwnState : osg::State
    {
        bool knowsMode(GLenum mode) const { return _modeMap.contains(mode); }
    };
    const osg::ref_ptr<OwnState> state = new OwnState;
    state->setContextID(owner->getState()->getContextID());
    const osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    view->setDefaults();
    view->setState(state.get());
    view->setFrameStamp(new osg::FrameStamp);
    aim(*view->getCamera());
    view->setSceneData(square(green).get());
    view->update();
    view->cull();
    view->draw();
    expectGreenOnRed();
    EXPECT_TRUE(state->knowsMode(GL_LIGHTING));
}

struct AtDraw : osg::Drawable
{
    explicit AtDraw(std::function<void(osg::RenderInfo&)> run) : code(std::move(run))
    {
        setInitialBound(osg::BoundingBox(-1, -1, 0, 1, 1, 0));
        getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    }
    void drawImplementation(osg::RenderInfo& info) const override { code(info); }
    std::function<void(osg::RenderInfo&)> code;
};

using StateHooks = test::CanvasTest;
TEST_ON_ALL_PROFILES(StateHooks);

TEST_P(StateHooks, ADrawableCanEditAndReadTheStacks)
{
    const osg::ref_ptr<osg::Depth> never = new osg::Depth(osg::Depth::NEVER);
    const osg::ref_ptr<osg::StateSet> hiding = new osg::StateSet;
    hiding->setAttribute(never.get(), osg::StateAttribute::OVERRIDE);
    hiding->addUniform(new osg::Uniform("level", 1.0f));
    const osg::ref_ptr<osg::Geometry> hidden = square(red, -2), shown = square(green, 2);
    canvas.draw(groupOf({new AtDraw([&](osg::RenderInfo& info) {
        osg::State& state = *info.getState();
        state.insertStateSet(0, hiding.get());
        state.apply(hidden->getStateSet());
        EXPECT_EQ(state.getAttributeVec(never.get()).back().first, never.get());
        EXPECT_EQ(state.getUniformMap().at("level").uniformVec.size(), 1u);
        EXPECT_EQ(state.getLastAppliedProgramObject(), nullptr);
        hidden->draw(info);
        state.removeStateSet(0);
        state.apply(shown->getStateSet());
        shown->draw(info);
    })}));
    EXPECT_PIXEL(canvas, 16, 32, test::background);
    EXPECT_PIXEL(canvas, 48, 32, green);
}

TEST_P(StateHooks, ADrawableCanSetArraysAndCallOpenGlThroughTheTable)
{
    const osg::ref_ptr<osg::Vec3Array> corners = new osg::Vec3Array;
    corners->asVector() = {{-2, -2, 0}, {2, -2, 0}, {0, 2, 0}};
    corners->setVertexBufferObject(new osg::VertexBufferObject);
    canvas.draw(groupOf({new AtDraw([&](osg::RenderInfo& info) {
        osg::State& state = *info.getState();
        const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
        EXPECT_EQ(&gl, osg::GLExtensions::Get(state.getContextID(), false));
        EXPECT_TRUE(gl.isGlslSupported && gl.isFrameBufferObjectSupported);

        osg::VertexArrayState& arrays = *state.getCurrentVertexArrayState();
        arrays.lazyDisablingOfVertexAttributes();
        arrays.setVertexArray(state, corners.get());
        arrays.applyDisablingOfVertexAttributes(state);
        state.Color(0, 1, 0, 1);
        gl.glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
        state.unbindVertexBufferObject();
        state.disableAllVertexArrays();
    })}));
    EXPECT_PIXEL(canvas, 32, 32, green);
}
} // namespace hookTests::context
