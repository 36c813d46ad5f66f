#pragma once

#include "support/Pbuffer.h"

#include <osg/Camera>
#include <osg/Vec4ub>

#include <vector>

namespace test
{

using Picture = std::vector<osg::Vec4ub>;

/// Keeps every frame that a context shows, whichever thread draws it. Look at them once the threads have stopped.
struct Frames : osg::GraphicsContext::SwapCallback
{
    void swapBuffersImplementation(osg::GraphicsContext* context) override
    {
        width = context->getTraits()->width;
        const int height = context->getTraits()->height;
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, all.emplace_back(width * height).data());
        errors += glGetError() != GL_NO_ERROR;
        context->swapBuffersImplementation();
    }

    /// In the last frame. Row 0 is the bottom one.
    osg::Vec4ub pixel(int x, int y) const { return all.back().at(y * width + x); }

    static Frames& of(osg::GraphicsContext& context) { return static_cast<Frames&>(*context.getSwapCallback()); }

    std::vector<Picture> all;
    int width = 0, errors = 0;
};

/// An off-screen context of 64 by 64 pixels that keeps its frames.
inline osg::ref_ptr<osg::GraphicsContext> recordedContext(osg::GraphicsContext* shared = nullptr,
                                                          Profile profile = Profile::Core)
{
    const osg::ref_ptr<osg::GraphicsContext::Traits> traits = pbufferTraits(profile);
    traits->sharedContext = shared;
    osg::ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits.get());
    context->setSwapCallback(new Frames);
    return context;
}

/// Gives the camera the context, and a Canvas's view and clear colour.
inline void showIn(osg::Camera& camera, osg::GraphicsContext* context)
{
    camera.setGraphicsContext(context);
    camera.setViewport(0, 0, 64, 64);
    camera.setClearColor({0, 0, 0.4f, 1});
    camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 100);
    camera.setViewMatrixAsLookAt({0, 0, 10}, {0, 0, 0}, {0, 1, 0});
}

} // namespace test
