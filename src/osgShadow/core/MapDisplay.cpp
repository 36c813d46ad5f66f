#include "MapDisplay.h"

#include "Glsl.h"

#include <osg/PolygonMode>
#include <osg/Program>

namespace osgShadow::core
{
osg::Shader* makeMapDisplayShader() { return new osg::Shader(osg::Shader::FRAGMENT, glslText("programMapDisplay")); }

osg::ref_ptr<osg::Geometry> makeMapQuad(osg::Texture& map, osg::Shader* painter, const osg::Vec2& corner,
                                        const osg::Vec2& size)
{
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, "void main()\n"
                                                            "{\n"
                                                            "    gl_TexCoord[0] = gl_MultiTexCoord0;\n"
                                                            "    gl_Position = ftransform();\n"
                                                            "}\n"));
    program->addShader(painter);

    osg::ref_ptr<osg::Geometry> quad =
        osg::createTexturedQuadGeometry(osg::Vec3(corner, 0), {size.x(), 0, 0}, {0, size.y(), 0});
    osg::StateSet& state = *quad->getOrCreateStateSet();
    constexpr auto own = osg::StateAttribute::PROTECTED;
    state.setAttribute(program, own);
    state.setAttribute(new osg::PolygonMode, own);
    state.setTextureAttribute(0, &map, own);
    state.addUniform(new osg::Uniform("osgShadow_shownMap", 0));
    for (const GLenum mode : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE, GL_DITHER, GL_STENCIL_TEST})
        state.setMode(mode, own | osg::StateAttribute::OFF);
    for (GLenum plane = 0; plane < 6; ++plane) state.setMode(GL_CLIP_PLANE0 + plane, own | osg::StateAttribute::OFF);
    return quad;
}

osg::ref_ptr<osg::Camera> makeOverlayCamera()
{
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setRenderOrder(osg::Camera::POST_RENDER);
    camera->setClearMask(0);
    camera->setAllowEventFocus(false);
    return camera;
}

osg::ref_ptr<osg::Camera> makeMapDisplay(osg::Texture& map, unsigned place)
{
    constexpr float side = 0.4f, gap = 0.02f;
    osg::ref_ptr<osg::Camera> camera = makeOverlayCamera();
    camera->addChild(makeMapQuad(map, makeMapDisplayShader(), {gap - 1 + place * (side + gap), gap - 1}, {side, side}));
    return camera;
}
} // namespace osgShadow::core
