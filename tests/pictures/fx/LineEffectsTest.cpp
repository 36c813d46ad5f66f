#include "Scenes.h"

#include "support/Pbuffer.h"

#include <osg/Depth>

namespace fx_test
{
namespace
{
using LineEffects = EffectPicture;
TEST_ON_ALL_PROFILES(LineEffects);

osg::Program* makeRedProgram(const std::string& position)
{
    auto* program = new osg::Program;
    program->addShader(
        new osg::Shader(osg::Shader::VERTEX, "#version 120\nvoid main() { gl_Position = " + position + "; }"));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT,
                                       "#version 120\nvoid main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"));
    return program;
}

/// A small slab before a large one, so that the small one's contour lies inside the silhouette, at column 40.
osg::ref_ptr<osg::Node> makeSteps()
{
    const auto steps = over<osg::Group>(makeSlab());
    steps->addChild(moved(makeSlab(), osg::Matrix::scale(0.5, 0.5, 1) * osg::Matrix::translate(0, 0, 4)));
    return steps;
}

TEST_P(LineEffects, ScribeDrawsEdgesButNoDiagonalsAndFollowsItsSetters)
{
    const auto scribe = yellowScribe(slab);
    show(scribe);
    EXPECT_TRUE(centerIs(litRed));
    EXPECT_PIXEL(canvas, 46, 32, yellow);
    EXPECT_PIXEL(canvas, 44, 32, litRed);

    scribe->setWireframeColor(Vec4(green, 0.2f));
    scribe->setWireframeLineWidth(8);
    show(scribe);
    EXPECT_PIXEL(canvas, 44, 32, Vec4(green, 1));
}

TEST_P(LineEffects, OutlineShowsTheOuterHalfOfItsLines)
{
    show(yellowOutline(slab));
    EXPECT_TRUE(centerIs(litRed));
    EXPECT_PIXEL(canvas, 47, 32, litRed);
    EXPECT_TRUE(rimIs(yellow));
    EXPECT_PIXEL(canvas, 50, 32, yellow);
    EXPECT_PIXEL(canvas, 51, 32, test::background);
}

TEST_P(LineEffects, CartoonInksInnerContoursAndOutlineDoesNot)
{
    show(yellowCartoon(makeSteps()));
    EXPECT_TRUE(centerIs(red * 0.64f));
    EXPECT_TRUE(rimIs(yellow));
    EXPECT_PIXEL(canvas, 40, 32, yellow);
    show(yellowOutline(makeSteps()));
    EXPECT_PIXEL(canvas, 40, 32, litRed);
}

TEST_P(LineEffects, LinesKeepTheirColourOverAChildsProgram)
{
    slab->getOrCreateStateSet()->setAttribute(makeRedProgram("ftransform()"));
    for (const osg::ref_ptr<osg::Node>& effect :
         osg::NodeList{yellowOutline(slab), yellowScribe(slab), yellowCartoon(slab)})
    {
        show(effect);
        EXPECT_TRUE(centerIs(red)) << effect->className();
        EXPECT_TRUE(rimIs(yellow)) << effect->className();
    }
}

using LinesOnDesktop = EffectPicture;
TEST_ON_PROFILES(LinesOnDesktop, test::Profile::Compat, test::Profile::Core);

TEST_P(LinesOnDesktop, FollowAProgramThatMovesItsVertices)
{
    // Core contexts cannot both cull quads and hide their diagonals under a Program.
    const GLushort triangles[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    slab->setPrimitiveSet(0, new osg::DrawElementsUShort(GL_TRIANGLES, 12, triangles));
    canvas.camera().setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const osg::ref_ptr<osg::Program> program = makeRedProgram("ftransform() + vec4(0.25, 0.0, 0.0, 0.0)");
    for (osg::StateSet* owner : {slab->getOrCreateStateSet(), &sceneState()})
    {
        owner->setAttribute(program);
        for (const osg::ref_ptr<osg::Node>& effect :
             osg::NodeList{yellowOutline(slab), yellowScribe(slab), yellowOutline(yellowCartoon(slab))})
        {
            for (int frame = 0; frame < 2; ++frame) show(effect);
            EXPECT_TRUE(rimIs(red)) << effect->className();
            EXPECT_PIXEL(canvas, 56, 32, yellow) << effect->className();
        }
        owner->removeAttribute(program);
    }
}

TEST_P(LineEffects, LinesKeepTheirColourOverTexturesAndUnlitChildren)
{
    osg::StateSet& state = *slab->getOrCreateStateSet();
    for (const unsigned textureUnit : {0, 2})
        state.setTextureAttributeAndModes(textureUnit, solidTexture(blue),
                                          StateAttribute::ON | StateAttribute::PROTECTED);
    state.setMode(GL_LIGHTING, StateAttribute::OFF | StateAttribute::PROTECTED);
    for (const osg::ref_ptr<osg::Node>& effect :
         osg::NodeList{yellowOutline(slab), yellowScribe(slab), yellowCartoon(slab)})
    {
        show(effect);
        EXPECT_TRUE(rimIs(yellow)) << effect->className();
    }
}

TEST_P(LineEffects, OutlineIsTheSameWhenTheStencilIsNeverCleared)
{
    const auto scene = over<osg::Group>(yellowOutline(makeSteps()));
    // Neither another effect nor a late bin may paint over the rim from behind.
    scene->addChild(over<osgFX::SpecularHighlights>(test::makeQuad(Vec4(green, 1), 1.5f, Vec3(2, 0, -5))));
    const osg::ref_ptr<osg::Node> late = test::makeQuad(Vec4(blue, 1), 1.5f, Vec3(-2, 0, -5));
    late->getOrCreateStateSet()->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    scene->addChild(late);
    show(scene);
    const std::vector<osg::Vec4ub> withStencil = canvas.pixels();
    EXPECT_TRUE(rimIs(yellow));

    canvas.camera().setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int frame = 0; frame < 2; ++frame) show(scene);
    EXPECT_TRUE(canvas.pixels() == withStencil);
}

TEST_P(LineEffects, OutlineWithoutStencilInheritsTheDepthTest)
{
    canvas.camera().setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    canvas.camera().setClearDepth(0);
    canvas.camera().setProjectionMatrixAsOrtho(-4, 4, -4, 4, 100, 1);
    sceneState().setAttribute(new osg::Depth(osg::Depth::GREATER));
    show(yellowOutline(slab));
    EXPECT_TRUE(centerIs(litRed));
    EXPECT_TRUE(rimIs(yellow));
}

TEST_P(LineEffects, OutlineWorksInAFramebufferThatHasNoStencil)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(64, 64, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    const auto camera = over<osg::Camera>(yellowOutline(makeSteps()));
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setViewport(0, 0, 64, 64);
    camera->setClearMask(canvas.camera().getClearMask());
    camera->attach(osg::Camera::COLOR_BUFFER, image.get());
    show(camera);
    EXPECT_EQ(image->getColor(48, 32), Vec4(yellow, 1));
    EXPECT_EQ(image->getColor(40, 32).g(), 0);
}

TEST_P(LineEffects, OutlineHidesItsLinesBehindGlassIfItHasAStencil)
{
    slab->getOrCreateStateSet()->setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false));
    show(yellowOutline(slab));
    EXPECT_PIXEL(canvas, 47, 32, litRed);
    EXPECT_TRUE(rimIs(yellow));
}

TEST_P(LineEffects, OutlineWorksInAWindowThatHasNoStencilThoughTheCameraClearsIt)
{
    const osg::ref_ptr<osg::GraphicsContext::Traits> traits = test::pbufferTraits(GetParam());
    traits->stencil = 0;
    const osg::ref_ptr<osg::Camera> camera = new osg::Camera(canvas.camera());
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    camera->setGraphicsContext(osg::GraphicsContext::createGraphicsContext(traits.get()));
    camera->attach(osg::Camera::COLOR_BUFFER, image.get());
    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setCamera(camera.get());
    viewer.setSceneData(yellowOutline(makeSteps()));
    viewer.frame();
    EXPECT_EQ(image->getColor(48, 32), Vec4(yellow, 1));
    EXPECT_EQ(image->getColor(40, 32).g(), 0);
}
} // namespace
} // namespace fx_test
