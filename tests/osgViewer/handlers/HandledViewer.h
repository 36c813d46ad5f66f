#pragma once

#include "support/Pbuffer.h"

#include <osg/Geometry>
#include <osgViewer/ViewerEventHandlers>

namespace handler_test
{

using Model = osgViewer::ViewerBase::ThreadingModel;

/// Keeps the pictures that it is given.
struct Album : osgViewer::ScreenCaptureHandler::CaptureOperation
{
    void operator()(const osg::Image& image, unsigned int) override
    {
        pictures.emplace_back(new osg::Image(image, osg::CopyOp::DEEP_COPY_ALL));
    }
    std::vector<osg::ref_ptr<osg::Image>> pictures;
};

/// Gives the view a blue off-screen picture, and one quad that is too small to matter in it.
inline void setUpView(osgViewer::View& view, osg::GraphicsContext* context)
{
    osg::Camera& camera = *view.getCamera();
    camera.setGraphicsContext(context);
    camera.setViewport(0, 0, context->getTraits()->width, context->getTraits()->height);
    camera.setClearColor({0, 0, 1, 1});
    camera.setProjectionMatrixAsOrtho2D(-1, 1, -1, 1);
    camera.setSmallFeatureCullingPixelSize(0);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(osg::createTexturedQuadGeometry({0.9f, -0.9f, 0}, {1e-4f, 0, 0}, {0, 1e-4f, 0}));
    view.setSceneData(root);
}

inline osg::ref_ptr<osg::GraphicsContext> makeContext(test::Profile profile, int size)
{
    return osg::GraphicsContext::createGraphicsContext(test::pbufferTraits(profile, size).get());
}

/// Presses and releases each key, with a frame after each.
inline void type(osgViewer::View& view, const std::string& keys)
{
    // Realizing restarts the clock, which would put off events that are already waiting.
    if (!view.getViewerBase()->isRealized()) view.getViewerBase()->realize();
    for (const char key : keys)
    {
        view.getEventQueue()->keyPress(key);
        view.getEventQueue()->keyRelease(key);
        view.getViewerBase()->frame();
    }
}

} // namespace handler_test
