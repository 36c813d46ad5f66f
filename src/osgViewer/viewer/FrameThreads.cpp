#include "FrameThreads.h"

#include "osg/context/DrawLock.h"

#include <algorithm>

namespace osgViewer
{

/// Runs a step again and again, with whatever the application adds to the thread between the rounds.
class FrameThreads::Loop : public osg::Operation
{
public:
    using Step = void (FrameThreads::*)(osg::Object&);

    Loop(FrameThreads& threads, osg::OperationThread& thread, Step step)
        : osg::Operation("Frame", true), _threads(threads), _thread(thread), _step(step)
    {}

    void operator()(osg::Object* parent) override
    {
        if (parent) (_threads.*_step)(*parent);
        if (_threads._dismissed) _thread.setDone(true);
    }

    /// The others would wait for ever for a thread that has been cancelled, so they all go.
    void release() override { _threads.dismiss(); }

private:
    FrameThreads& _threads;
    osg::OperationThread& _thread;
    Step _step;
};

FrameThreads::FrameThreads(const Settings& settings, const ViewerBase::Contexts& contexts,
                           const ViewerBase::Cameras& cameras)
    : _settings(settings), _contexts(contexts.begin(), contexts.end())
{
    if (settings.model == ViewerBase::ThreadPerCamera) _cullThreadCameras.assign(cameras.begin(), cameras.end());
    const int drawThreads = int(contexts.size()), cullThreads = int(_cullThreadCameras.size());

    // The gate opens when the frame is culled: by the cull threads if there are any, else by the main thread.
    _drawGate = new osg::BarrierOperation(drawThreads + std::max(cullThreads, 1));
    _swapBarrier = new osg::BarrierOperation(drawThreads);
    startBarrier = cullThreads > 0 ? new osg::BarrierOperation(cullThreads + 1) : _drawGate.get();
    if (settings.model == ViewerBase::CullDrawThreadPerContext)
        endBarrier = new osg::BarrierOperation(drawThreads + 1, settings.endOperation);
    else
        dynamicBlock = new osg::EndOfDynamicDrawBlock(0);

    if (drawThreads > 1 || cullThreads > 1) _parallelWork.emplace();
    adoptRenderers();
    for (const auto& context : _contexts) startDrawThread(*context);
    for (const auto& camera : _cullThreadCameras) startCullThread(*camera);
}

FrameThreads::~FrameThreads() { stop(); }

void FrameThreads::startDrawThread(osg::GraphicsContext& context)
{
    if (context.getState()) context.getState()->setDynamicObjectRenderingCompletedCallback(dynamicBlock.get());
    context.createGraphicsThread();
    osg::GraphicsThread& thread = *context.getGraphicsThread();
    if (context.getTraits()) thread.setProcessorAffinity(context.getTraits()->affinity);
    thread.add(new Loop(*this, thread, &FrameThreads::drawStep));
    thread.startThread();
}

void FrameThreads::startCullThread(osg::Camera& camera)
{
    camera.createCameraThread();
    osg::OperationThread& thread = *camera.getCameraThread();
    thread.add(new Loop(*this, thread, &FrameThreads::cullStep));
    thread.startThread();
}

bool FrameThreads::serves(const ViewerBase::Contexts& contexts, const ViewerBase::Cameras& cameras) const
{
    const auto same = [](const auto& held, const auto* listed) { return held == listed; };
    return !_dismissed && std::ranges::equal(_contexts, contexts, same) &&
           (_cullThreadCameras.empty() || std::ranges::equal(_cullThreadCameras, cameras, same));
}

void FrameThreads::adoptRenderers()
{
    if (!dynamicBlock) return;
    std::vector<Drawn> drawn;
    for (const auto& context : _contexts)
        for (osg::Camera* camera : context->getCameras())
            if (auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer())) drawn.push_back({camera, renderer});

    const auto rendererOf = [](const Drawn& entry) { return entry.renderer.get(); };
    if (std::ranges::equal(drawn, _drawn, {}, rendererOf, rendererOf)) return;
    waitForDraw();
    for (const Drawn& entry : _drawn) entry.renderer->setGraphicsThreadDoesCull(true);
    for (const Drawn& entry : drawn)
    {
        entry.renderer->reset();
        entry.renderer->setGraphicsThreadDoesCull(false);
    }
    dynamicBlock->setBlockCount(unsigned(drawn.size()));
    _drawn = std::move(drawn);
}

void FrameThreads::renderFrame()
{
    _staleBounds.dirtyAll();
    if (endBarrier)
    {
        startBarrier->block();
        endBarrier->block();
        return;
    }
    adoptRenderers();
    dynamicBlock->reset();
    cullOnThisThread();
    startBarrier->block();
    dynamicBlock->block();
}

void FrameThreads::cullOnThisThread()
{
    for (const Drawn& entry : _drawn)
        if (std::ranges::count(_cullThreadCameras, entry.camera) == 0) entry.renderer->cull();
}

void FrameThreads::cullStep(osg::Object& camera)
{
    startBarrier->block();
    if (_dismissed) return;
    if (auto* renderer = dynamic_cast<Renderer*>(camera.asCamera()->getRenderer())) renderer->cull();
    _drawGate->block();
}

void FrameThreads::drawStep(osg::Object& object)
{
    _drawGate->block();
    if (_dismissed) return;

    auto& context = static_cast<osg::GraphicsContext&>(object);
    _staleBounds.collectForThisThread();
    const bool endsBeforeSwap = _settings.endPosition == ViewerBase::BeforeSwapBuffers;
    context.runOperations();
    if (endBarrier && endsBeforeSwap) (*endBarrier)(&context);
    // All windows show the frame together.
    _swapBarrier->block();
    context.swapBuffersCallbackOrImplementation();
    context.clear();
    if (endBarrier && !endsBeforeSwap) (*endBarrier)(&context);
}

void FrameThreads::waitForDraw()
{
    for (const auto& context : _contexts) osg::waitForDraw(*context);
}

void FrameThreads::dismiss()
{
    _dismissed = true;
    for (osg::BarrierOperation* barrier : {startBarrier.get(), endBarrier.get(), _drawGate.get(), _swapBarrier.get()})
        if (barrier) barrier->invalidate();
    if (dynamicBlock) dynamicBlock->release();
}

void FrameThreads::stop()
{
    dismiss();
    for (const auto& camera : _cullThreadCameras) camera->setCameraThread(nullptr);
    for (const auto& context : _contexts)
    {
        context->setGraphicsThread(nullptr);
        if (context->getState()) context->getState()->setDynamicObjectRenderingCompletedCallback(nullptr);
    }
    for (const Drawn& entry : _drawn)
    {
        entry.renderer->setGraphicsThreadDoesCull(true);
        entry.renderer->reset();
    }
    _staleBounds.dirtyAll();
    _cullThreadCameras.clear();
    _drawn.clear();
    _contexts.clear();
}

} // namespace osgViewer
