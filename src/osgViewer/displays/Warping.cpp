#include "Warping.h"

#include "osgViewer/view/Screens.h"

#include <osg/PolygonMode>
#include <osg/TexMat>
#include <osg/TextureRectangle>

namespace osgViewer
{

osg::ref_ptr<osg::GraphicsContext> openWholeScreen(osg::DisplaySettings* settings, unsigned int screenNum)
{
    return osg::GraphicsContext::createGraphicsContext(screenTraits(settings, screenNum).get());
}

osg::ref_ptr<osg::DisplaySettings> withoutStereo(const osg::DisplaySettings* settings)
{
    osg::ref_ptr<osg::DisplaySettings> copy =
        new osg::DisplaySettings(settings ? *settings : *osg::DisplaySettings::instance());
    copy->setStereo(false);
    copy->setUseSceneViewForStereoHint(false);
    return copy;
}

osg::Camera& addTextureSlave(View& view, osg::GraphicsContext* context, int width, int height, osg::Texture* texture,
                             unsigned int face, const osg::Matrixd& viewOffset)
{
    auto* camera = new osg::Camera;
    camera->setName("Render to texture camera");
    camera->setGraphicsContext(context);
    camera->setDisplaySettings(withoutStereo(view.getDisplaySettings()).get());
    camera->setViewport(new osg::Viewport(0, 0, width, height));
    camera->setAllowEventFocus(false);
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->attach(osg::Camera::COLOR_BUFFER, texture, 0, face);
    view.addSlave(camera, osg::Matrixd(), viewOffset);
    return *camera;
}

osg::Camera& addMeshSlave(View& view, osg::GraphicsContext* context, const WindowArea& area, osg::Node* mesh,
                          osg::Texture* texture)
{
    auto* camera = new osg::Camera;
    camera->setName("DistortionCorrectionCamera");
    camera->setGraphicsContext(context);
    camera->setDisplaySettings(withoutStereo(view.getDisplaySettings()).get());
    camera->setViewport(new osg::Viewport(area.x, area.y, area.width, area.height));
    camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    camera->setProjectionMatrixAsOrtho2D(0, area.width, 0, area.height);
    camera->setProjectionResizePolicy(osg::Camera::FIXED);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullMask(~0u);
    camera->setClearColor(osg::Vec4(0, 0, 0, 1));
    camera->addChild(mesh);

    // What is done to the master's StateSet, such as switching textures off, is meant for the scene alone.
    constexpr unsigned int on = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
    constexpr unsigned int off = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;
    osg::StateSet& cameraState = *camera->getOrCreateStateSet();
    for (const GLenum mode : {GL_LIGHTING, GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND, GL_FOG})
        cameraState.setMode(mode, off);
    cameraState.setAttribute(new osg::PolygonMode, on);
    osg::StateSet& meshState = *mesh->getOrCreateStateSet();
    meshState.setTextureAttributeAndModes(0, texture, on);
    if (dynamic_cast<osg::TextureRectangle*>(texture))
    {
        auto* toTexels = new osg::TexMat;
        toTexels->setScaleByTextureRectangleSize(true);
        meshState.setTextureAttribute(0, toTexels, on);
    }
    view.addSlave(camera, false);
    return *camera;
}

osg::Texture* View::createDistortionTexture(int width, int height)
{
    auto* texture = new osg::Texture2D;
    texture->setTextureSize(width, height);
    texture->setInternalFormat(GL_RGB);
    texture->setResizeNonPowerOfTwoHint(false);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
    return texture;
}

osg::Camera* View::assignRenderToTextureCamera(osg::GraphicsContext* context, int width, int height,
                                               osg::Texture* texture)
{
    return &addTextureSlave(*this, context, width, height, texture);
}

} // namespace osgViewer
