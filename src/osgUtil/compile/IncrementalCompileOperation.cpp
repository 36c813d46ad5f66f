#include <osgUtil/IncrementalCompileOperation>

#include "osg/util/Variables.h"

#include <osg/ApplicationUsage>
#include <osg/ColorMask>
#include <osg/Depth>
#include <osg/GLObjects>

#include <algorithm>
#include <mutex>

namespace osgUtil
{
namespace
{

const osg::ApplicationUsageProxy compileVariables[] = {
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_MINIMUM_COMPILE_TIME_PER_FRAME <float>",
     "Seconds that incremental compiling may take even in a late frame"},
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_MAXIMUM_OBJECTS_TO_COMPILE_PER_FRAME <int>",
     "The most objects that incremental compiling handles in a frame"},
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_FORCE_TEXTURE_DOWNLOAD <ON/OFF>",
     "Whether incremental compiling also draws with each texture"}};

} // namespace

IncrementalCompileOperation::IncrementalCompileOperation()
    : osg::GraphicsOperation("IncrementalCompileOperation", true), _markerObject(new osg::DummyObject)
{
    if (const auto seconds = osg::variables::amount<double>("OSG_MINIMUM_COMPILE_TIME_PER_FRAME"))
        setMinimumTimeAvailableForGLCompileAndDeletePerFrame(*seconds);
    if (const auto count = osg::variables::amount<unsigned int>("OSG_MAXIMUM_OBJECTS_TO_COMPILE_PER_FRAME"))
        setMaximumNumOfObjectsToCompilePerFrame(*count);
    if (osg::variables::onOrOff("OSG_FORCE_TEXTURE_DOWNLOAD").value_or(false)) assignForceTextureDownloadGeometry();
}

IncrementalCompileOperation::~IncrementalCompileOperation() = default;

void IncrementalCompileOperation::assignForceTextureDownloadGeometry()
{
    const osg::ref_ptr<osg::Geometry> point = new osg::Geometry;
    point->setVertexArray(new osg::Vec3Array(1));
    point->setTexCoordArray(0, new osg::Vec4Array(1));
    point->addPrimitiveSet(new osg::DrawArrays(GL_POINTS, 0, 1));
    osg::StateSet& invisible = *point->getOrCreateStateSet();
    invisible.setAttribute(new osg::ColorMask(false, false, false, false));
    invisible.setAttribute(new osg::Depth(osg::Depth::ALWAYS, 0, 1, false));
    setForceTextureDownloadGeometry(point.get());
}

void IncrementalCompileOperation::compileAllForNextFrame(unsigned int numFramesToDoCompileAll)
{
    setCompileAllTillFrameNumber(_currentFrameNumber + numFramesToDoCompileAll);
}

// Contexts

bool IncrementalCompileOperation::isActive() const
{
    const std::lock_guard lock(_toCompileMutex);
    return !_contexts.empty();
}

bool IncrementalCompileOperation::requiresCompile(StateToCompile& stateToCompile)
{
    return !stateToCompile.empty() && isActive();
}

void IncrementalCompileOperation::addGraphicsContext(osg::GraphicsContext* context)
{
    // A deleted context may have left its address to this one.
    forgetClosedContexts();
    std::unique_lock lock(_toCompileMutex);
    if (!context || !_contexts.insert(context).second) return;
    _observedContexts[context] = context;
    lock.unlock();
    context->add(this);
}

void IncrementalCompileOperation::removeGraphicsContext(osg::GraphicsContext* context)
{
    if (forgetContext(context)) context->remove(this);
}

void IncrementalCompileOperation::assignContexts(Contexts& contexts)
{
    for (osg::GraphicsContext* context : contexts) addGraphicsContext(context);
}

void IncrementalCompileOperation::removeContexts(Contexts& contexts)
{
    for (osg::GraphicsContext* context : contexts) removeGraphicsContext(context);
}

/// No set waits for the context any longer. Returns whether it was known.
bool IncrementalCompileOperation::forgetContext(osg::GraphicsContext* context)
{
    std::unique_lock lock(_toCompileMutex);
    _observedContexts.erase(context);
    if (_contexts.erase(context) == 0) return false;
    lock.unlock();

    for (const osg::ref_ptr<CompileSet>& set : copyToCompile())
    {
        set->stopWaitingFor(context);
        if (set->compiled()) complete(set.get());
    }
    return true;
}

void IncrementalCompileOperation::forgetClosedContexts()
{
    Contexts closed;
    std::unique_lock lock(_toCompileMutex);
    for (const auto& [address, context] : _observedContexts)
        if (!context || !context->getState()) closed.push_back(address);
    lock.unlock();
    for (osg::GraphicsContext* context : closed) forgetContext(context);
}

// Work

void IncrementalCompileOperation::add(osg::Node* subgraphToCompile) { add(nullptr, subgraphToCompile); }

void IncrementalCompileOperation::add(osg::Group* attachmentPoint, osg::Node* subgraphToCompile)
{
    add(new CompileSet(attachmentPoint, subgraphToCompile));
}

void IncrementalCompileOperation::add(CompileSet* compileSet, bool callBuildCompileMap)
{
    const osg::ref_ptr<CompileSet> set = compileSet;
    if (!set) return;
    if (!set->_markerObject) set->_markerObject = _markerObject;
    // Computed here, the bounds cost the frame that first draws the subgraph nothing.
    if (set->_subgraphToCompile) set->_subgraphToCompile->getBound();

    std::unique_lock lock(_toCompileMutex);
    if (callBuildCompileMap)
    {
        ContextSet contexts = _contexts;
        lock.unlock();
        set->buildCompileMap(contexts);
        lock.lock();
    }
    for (const auto& entry : set->_compileMap)
        if (!_contexts.contains(entry.first)) set->stopWaitingFor(entry.first);
    _toCompile.push_back(set);
}

void IncrementalCompileOperation::remove(CompileSet* compileSet)
{
    // The set is deleted, if at all, after the locks have gone.
    const osg::ref_ptr<CompileSet> set = compileSet;
    const std::scoped_lock lock(_toCompileMutex);
    const std::scoped_lock compiledLock(_compiledMutex);
    _toCompile.remove(set);
    _compiled.remove(set);
}

IncrementalCompileOperation::CompileSets IncrementalCompileOperation::copyToCompile() const
{
    const std::lock_guard lock(_toCompileMutex);
    return _toCompile;
}

/// Several contexts may find at once that a set is finished; the one that takes it from the list reports it.
void IncrementalCompileOperation::complete(CompileSet* compileSet)
{
    std::unique_lock lock(_toCompileMutex);
    if (_toCompile.remove(compileSet) == 0) return;
    lock.unlock();

    CompileCompletedCallback* callback = compileSet->_compileCompletedCallback.get();
    if (callback && callback->compileCompleted(compileSet)) return;
    const std::lock_guard compiledLock(_compiledMutex);
    _compiled.emplace_back(compileSet);
}

void IncrementalCompileOperation::compileSets(CompileSets& toCompile, CompileInfo& compileInfo)
{
    std::erase_if(toCompile, [&](const osg::ref_ptr<CompileSet>& set) {
        const bool finished = compileInfo.okToCompile() ? set->compile(compileInfo) : set->compiled();
        if (finished) complete(set.get());
        return finished;
    });
}

void IncrementalCompileOperation::operator()(osg::GraphicsContext* context)
{
    osg::State& state = *context->getState();
    state.initializeExtensionProcs();
    const osg::FrameStamp* frameStamp = state.getFrameStamp();

    const double leftOfFrame = _targetFrameRate > 0 ? 1 / _targetFrameRate - context->getTimeSinceLastClear() : 0;
    const double allowance =
        std::max(leftOfFrame * _conservativeTimeRatio, getMinimumTimeAvailableForGLCompileAndDeletePerFrame());

    // The allowance runs from here, so compiling gets whatever deleting leaves.
    CompileInfo info(context, this);
    info.allocatedTime = allowance;
    info.maxNumObjectsToCompile = _maximumNumOfObjectsToCompilePerFrame;
    info.compileAll = _compileAllTillFrameNumber > _currentFrameNumber;
    info.owesProgress = true;

    double flushTime = allowance * _flushTimeRatio;
    osg::flushDeletedGLObjects(state.getContextID(), frameStamp ? frameStamp->getReferenceTime() : 0, flushTime);
    CompileSets sets = copyToCompile();
    compileSets(sets, info);
}

void IncrementalCompileOperation::mergeCompiledSubgraphs(const osg::FrameStamp* frameStamp)
{
    if (frameStamp) setCurrentFrameNumber(frameStamp->getFrameNumber());
    forgetClosedContexts();

    CompileSets finished;
    std::unique_lock lock(_compiledMutex);
    finished.swap(_compiled);
    lock.unlock();
    for (const osg::ref_ptr<CompileSet>& set : finished)
        if (osg::ref_ptr<osg::Group> group; set->_attachmentPoint.lock(group))
            group->addChild(set->_subgraphToCompile.get());
}

} // namespace osgUtil
