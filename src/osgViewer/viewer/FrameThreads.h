#pragma once

#include "osg/context/ParallelWork.h"

#include <osgViewer/Renderer>
#include <osgViewer/ViewerBase>

#include <atomic>
#include <optional>

namespace osgViewer
{

/// The cull and draw threads of one threading model, for one set of contexts and cameras.
///
/// A draw thread waits at a gate between frames. It therefore never looks at its context's cameras while the
/// application may be changing them, and any camera of the context is drawn, whether or not a view owns it.
class FrameThreads : public osg::Referenced
{
public:
    struct Settings
    {
        ViewerBase::ThreadingModel model;
        ViewerBase::BarrierPosition endPosition;
        osg::BarrierOperation::PreBlockOp endOperation;
    };

    /// Starts the threads. No other thread may hold one of the contexts.
    FrameThreads(const Settings& settings, const ViewerBase::Contexts& contexts, const ViewerBase::Cameras& cameras);

    /// Whether these are still the contexts and cameras to work for, and every thread is there.
    bool serves(const ViewerBase::Contexts& contexts, const ViewerBase::Cameras& cameras) const;

    /// Culls and draws a frame, and returns as soon as the model lets the application change the scene.
    void renderFrame();

    /// Returns when the draw threads no longer use the scene.
    void waitForDraw();

    /// Lets the frame finish, ends the threads, and has the renderers cull for themselves again.
    void stop();

    // Those that the model does not use are null.
    osg::ref_ptr<osg::BarrierOperation> startBarrier, endBarrier;
    osg::ref_ptr<osg::EndOfDynamicDrawBlock> dynamicBlock;

private:
    class Loop;

    ~FrameThreads() override;

    void startDrawThread(osg::GraphicsContext& context);
    void startCullThread(osg::Camera& camera);
    void adoptRenderers();
    void cullOnThisThread();
    void cullStep(osg::Object& camera);
    void drawStep(osg::Object& context);
    void dismiss();

    Settings _settings;
    std::vector<osg::ref_ptr<osg::GraphicsContext>> _contexts;
    std::vector<osg::ref_ptr<osg::Camera>> _cullThreadCameras;

    struct Drawn
    {
        osg::ref_ptr<osg::Camera> camera;
        osg::ref_ptr<Renderer> renderer;
    };
    std::vector<Drawn> _drawn; ///< in the frame that may still be under way

    osg::ref_ptr<osg::BarrierOperation> _drawGate, _swapBarrier;
    std::atomic<bool> _dismissed{false};
    std::optional<osg::ParallelWork> _parallelWork;
    osg::StaleBounds _staleBounds;
};

} // namespace osgViewer
