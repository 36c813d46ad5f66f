#include <osg/GraphicsThread>

#include "DrawLock.h"

#include <osg/FrameStamp>
#include <osg/GLObjects>
#include <osg/GraphicsContext>

namespace osg
{

GraphicsThread::GraphicsThread() = default;

void GraphicsThread::run()
{
    // The context stops this thread before it dies, so a plain pointer is enough.
    auto* context = dynamic_cast<GraphicsContext*>(getParent());
    const bool held = context && context->makeCurrent();
    OperationThread::run();
    if (held) context->releaseContext();
}

void GraphicsOperation::operator()(Object* object)
{
    auto* context = dynamic_cast<GraphicsContext*>(object);
    if (!context) return;
    const State* state = context->getState();
    if (!state || GraphicsContext::getCompileContext(state->getContextID()) != context) return (*this)(context);

    // A compile context fills the per-context data that the draw thread reads, so the two take turns.
    const auto drawing = lockDrawing(*context);
    (*this)(context);
    publishToSharingContexts(*context);
}

void SwapBuffersOperation::operator()(GraphicsContext* context)
{
    context->swapBuffersCallbackOrImplementation();
    context->clear();
}

BarrierOperation::BarrierOperation(int numThreads, PreBlockOp op, bool keep)
    : Operation("Barrier", keep), OpenThreads::Barrier(numThreads), _preBlockOp(op)
{}

void BarrierOperation::release() { OpenThreads::Barrier::release(); }

void BarrierOperation::operator()(Object*)
{
    switch (_preBlockOp)
    {
    case GL_FINISH: glFinish(); break;
    case GL_FLUSH: glFlush(); break;
    case NO_OPERATION: break;
    }
    block();
}

void ReleaseContext_Block_MakeCurrentOperation::release() { RefBlock::release(); }

void ReleaseContext_Block_MakeCurrentOperation::operator()(GraphicsContext* context)
{
    // Closed before the context is let go, so that its next holder cannot release us too early.
    reset();
    context->releaseContext();
    block();
    context->makeCurrent();
}

BlockAndFlushOperation::BlockAndFlushOperation() : GraphicsOperation("Block", false) {}

void BlockAndFlushOperation::release() { OpenThreads::Block::release(); }

void BlockAndFlushOperation::operator()(GraphicsContext*)
{
    glFlush();
    release();
}

FlushDeletedGLObjectsOperation::FlushDeletedGLObjectsOperation(double availableTime, bool keep)
    : GraphicsOperation("FlushDeletedGLObjectsOperation", keep), _availableTime(availableTime)
{}

void FlushDeletedGLObjectsOperation::operator()(GraphicsContext* context)
{
    const State* state = context->getState();
    if (!state) return;
    const FrameStamp* stamp = state->getFrameStamp();
    double secondsLeft = _availableTime;
    flushDeletedGLObjects(state->getContextID(), stamp ? stamp->getReferenceTime() : 0.0, secondsLeft);
}

void RunOperations::operator()(GraphicsContext* context) { context->runOperations(); }

EndOfDynamicDrawBlock::EndOfDynamicDrawBlock(unsigned int numberOfBlocks) : OpenThreads::BlockCount(numberOfBlocks) {}

EndOfDynamicDrawBlock::~EndOfDynamicDrawBlock() = default;

void EndOfDynamicDrawBlock::completed(State*) { OpenThreads::BlockCount::completed(); }

} // namespace osg
