#include <osg/GraphicsContext>

#include "DrawLock.h"
#include "osg/geometry/VertexArrayPool.h"

#include <osg/Camera>
#include <osg/ContextData>
#include <osg/GLObjects>

#include <algorithm>
#include <thread>
#include <utility>

namespace osg
{
namespace
{

/// Only compared, never followed: it may have died.
thread_local const GraphicsContext* lastMadeCurrent = nullptr;

size_t callingThread() { return std::hash<std::thread::id>()(std::this_thread::get_id()); }

bool isLastUserOfID(unsigned int id)
{
    const ContextData* data = getContextData(id);
    return !data || data->getNumContexts() <= 1;
}

/// A compile context would keep the id, and all its objects, after the last context that it worked for had gone.
void closeUnneededCompileContext(const GraphicsContext& closing)
{
    if (!closing.getState()) return;
    const unsigned int id = closing.getState()->getContextID();
    const ref_ptr<GraphicsContext> compiler = GraphicsContext::getCompileContext(id);
    if (!compiler || compiler == &closing || getContextData(id)->getNumContexts() > 2) return;
    GraphicsContext::setCompileContext(id, nullptr);
    compiler->close();
}

} // namespace

GraphicsContext::GraphicsContext() : _operationsBlock(new RefBlock) { registerGraphicsContext(this); }

GraphicsContext::GraphicsContext(const GraphicsContext&, const CopyOp&) : GraphicsContext() {}

GraphicsContext::~GraphicsContext()
{
    close(false);
    unregisterGraphicsContext(this);
}

bool GraphicsContext::realize() { return realizeImplementation(); }

void GraphicsContext::close(bool callCloseImplementation)
{
    setGraphicsThread(nullptr);
    closeUnneededCompileContext(*this);
    const auto drawing = lockDrawing(*this);
    const bool lastUser = _state && isLastUserOfID(_state->getContextID());
    // Without extensions the context was never current, and has made nothing.
    const bool wasUsed = lastUser && GLExtensions::Get(_state->getContextID(), false);
    const bool canDelete = wasUsed && callCloseImplementation && isRealized() && makeCurrent();

    if (lastUser)
    {
        for (Camera* camera : _cameras) camera->releaseGLObjects(_state.get());
        _state->releaseGLObjects();
    }
    if (canDelete)
    {
        deleteAllGLObjects(_state->getContextID());
        _state->reset();
        releaseContext();
    }
    if (callCloseImplementation) closeImplementation();
    if (!_state) return;

    const unsigned int id = _state->getContextID();
    _state->get<geometry::VertexArrayPool>()->retire();
    _state->setGraphicsContext(nullptr);
    _state = nullptr;
    if (lastUser) discardAllGLObjects(id);
    decrementContextIDUsageCount(id);
}

bool GraphicsContext::makeCurrent() { return makeCurrentImplementation() && becameCurrent(); }

bool GraphicsContext::makeContextCurrent(GraphicsContext* readContext)
{
    return makeContextCurrentImplementation(readContext) && becameCurrent();
}

bool GraphicsContext::becameCurrent()
{
    _threadOfLastMakeCurrent = callingThread();
    lastMadeCurrent = this;
    if (_state) _state->initializeExtensionProcs();
    return true;
}

bool GraphicsContext::releaseContext()
{
    _threadOfLastMakeCurrent = 0;
    return releaseContextImplementation();
}

bool GraphicsContext::isCurrent() const
{
    return lastMadeCurrent == this && _threadOfLastMakeCurrent == callingThread();
}

void GraphicsContext::clear()
{
    _lastClearTick = Timer::instance()->tick();
    if (!_clearMask || !_traits) return;

    const auto drawing = lockDrawing(*this);
    glScissor(0, 0, _traits->width, _traits->height);
    glViewport(0, 0, _traits->width, _traits->height);
    if (_state) _state->haveAppliedAttribute(StateAttribute::VIEWPORT);
    if (_state) _state->haveAppliedAttribute(StateAttribute::SCISSOR);
    glClearColor(_clearColor.r(), _clearColor.g(), _clearColor.b(), _clearColor.a());
    glClear(_clearMask);
}

double GraphicsContext::getTimeSinceLastClear() const
{
    const Timer& timer = *Timer::instance();
    return timer.delta_s(_lastClearTick, timer.tick());
}

void GraphicsContext::swapBuffers()
{
    const bool threadHoldsContext = _graphicsThread && _graphicsThread->isRunning() && !isCurrent();
    if (threadHoldsContext)
    {
        const ref_ptr<Operation> swap = new SwapBuffersOperation;
        swap->setKeep(false);
        _graphicsThread->add(swap.get());
    }
    else if (isCurrent() || makeCurrent())
    {
        swapBuffersCallbackOrImplementation();
        clear();
    }
}

void GraphicsContext::swapBuffersCallbackOrImplementation()
{
    if (_state) _state->frameCompleted();
    if (!_swapCallback) return swapBuffersImplementation();
    // The callback may read the traits and the cameras, which the main thread changes between frames.
    const auto drawing = lockDrawing(*this);
    _swapCallback->swapBuffersImplementation(this);
}

void GraphicsContext::createGraphicsThread()
{
    if (!_graphicsThread) setGraphicsThread(new GraphicsThread);
}

void GraphicsContext::setGraphicsThread(GraphicsThread* thread)
{
    if (thread == _graphicsThread.get()) return;
    if (thread) thread->setParent(this);
    const ref_ptr<GraphicsThread> previous = _graphicsThread;
    if (previous)
    {
        previous->cancel();
        previous->setParent(nullptr);
    }
    _graphicsThread = thread;
}

void GraphicsContext::addCamera(Camera* camera) { _cameras.push_back(camera); }

void GraphicsContext::removeCamera(Camera* camera)
{
    const auto drawing = lockDrawing(*this);
    if (_cameras.remove(camera) == 0 || !_state) return;

    // Once the camera has gone, nothing leads from this context to what only that camera showed.
    for (unsigned int i = 0; i < camera->getNumChildren(); ++i)
    {
        const Node* child = camera->getChild(i);
        const auto showsChild = [child](const Camera* other) { return other->containsNode(child); };
        if (std::ranges::none_of(_cameras, showsChild)) child->releaseGLObjects(_state.get());
    }
    if (const StateSet* stateSet = camera->getStateSet()) stateSet->releaseGLObjects(_state.get());
    if (const Object* cache = camera->getRenderingCache()) cache->releaseGLObjects(_state.get());
}

SyncSwapBuffersCallback::SyncSwapBuffersCallback() = default;

void SyncSwapBuffersCallback::swapBuffersImplementation(GraphicsContext* gc)
{
    gc->swapBuffersImplementation();
    const GLExtensions& gl = *gc->getState()->get<GLExtensions>();
    if (!gl.glFenceSync) return;

    constexpr GLuint64 oneSecond = 1'000'000'000;
    const GLsync thisFrame = gl.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (const GLsync lastFrame = std::exchange(_previousSync, thisFrame))
    {
        gl.glClientWaitSync(lastFrame, GL_SYNC_FLUSH_COMMANDS_BIT, oneSecond);
        gl.glDeleteSync(lastFrame);
    }
}

} // namespace osg
