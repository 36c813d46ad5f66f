#include "Capture.h"

#include "osg/composition/EmbeddedGlsl.h"

namespace osgSim
{
osg::ref_ptr<osg::Texture2D> makeTarget(int width, int height)
{
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    texture->setTextureSize(width, height);
    texture->setInternalFormat(GL_RGBA);
    texture->setResizeNonPowerOfTwoHint(false);
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::LINEAR);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
    return texture;
}

osg::ref_ptr<osg::Camera> makeCaptureCamera(osg::Texture2D& target)
{
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->attach(osg::Camera::COLOR_BUFFER, &target);
    camera->setViewport(0, 0, target.getTextureWidth(), target.getTextureHeight());
    camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setInheritanceMask(camera->getInheritanceMask() & ~osg::Camera::COMPUTE_NEAR_FAR_MODE);
    return camera;
}

std::string modeSource(std::string_view name)
{
    static constexpr osg::composition::GlslFile files[] = {
#include "SimGlsl.inc"
    };
    return std::string(osg::composition::textOf(files, name));
}
} // namespace osgSim
