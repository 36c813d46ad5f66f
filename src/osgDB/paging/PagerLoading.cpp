// What a pager's thread does with one request: read, apply the policies, and hand on for compiling or merging.

#include <osgDB/DatabasePager>

#include "Failures.h"
#include "TileSource.h"

#include <mutex>

namespace osgDB
{
namespace
{

using CompileSet = osgUtil::IncrementalCompileOperation::CompileSet;

/// Keeps what one request reads from other threads, until the subgraph is merged and nothing writes to it.
struct RequestCache : ObjectCache
{};

/// Null if the options cache nothing, or in a cache of the application's.
osg::ref_ptr<ObjectCache> cacheForRequest(const Options& options)
{
    const bool caches = options.getObjectCacheHint() & ~Options::CACHE_ARCHIVES;
    ObjectCache* present = options.getObjectCache();
    return caches && (!present || dynamic_cast<RequestCache*>(present)) ? new RequestCache : nullptr;
}

/// It sets only what differs, since an object from a cache may be in use on other threads.
class PolicyVisitor : public osgUtil::StateToCompile
{
public:
    explicit PolicyVisitor(const DatabasePager& pager)
        : StateToCompile(osgUtil::GLObjectsVisitor::COMPILE_STATE_ATTRIBUTES, nullptr),
          _drawablePolicy(pager.getDrawablePolicy())
    {
        _assignPBOToImages = pager.getApplyPBOToImages();
        pager.getUnrefImageDataAfterApplyPolicy(_changeUnref, _unref);
        pager.getMaxAnisotropyPolicy(_changeAnisotropy, _anisotropy);
    }

    using StateToCompile::apply;

    void apply(osg::Drawable& drawable) override
    {
        StateToCompile::apply(drawable);
        if (_drawablePolicy == DatabasePager::DO_NOT_MODIFY_DRAWABLE_SETTINGS) return;
        const bool list = _drawablePolicy == DatabasePager::USE_DISPLAY_LISTS && drawable.getSupportsDisplayList();
        const bool buffers = _drawablePolicy == DatabasePager::USE_VERTEX_BUFFER_OBJECTS;
        if (drawable.getUseDisplayList() != list) drawable.setUseDisplayList(list);
        if (drawable.getUseVertexBufferObjects() != buffers) drawable.setUseVertexBufferObjects(buffers);
    }

    void apply(osg::Texture& texture) override
    {
        if (_changeUnref && texture.getUnRefImageDataAfterApply() != _unref)
            texture.setUnRefImageDataAfterApply(_unref);
        if (_changeAnisotropy && texture.getMaxAnisotropy() != _anisotropy) texture.setMaxAnisotropy(_anisotropy);
        StateToCompile::apply(texture);
    }

private:
    DatabasePager::DrawablePolicy _drawablePolicy;
    bool _changeUnref = false, _unref = false, _changeAnisotropy = false;
    float _anisotropy = 1;
};

} // namespace

/// Holds the queues and not the pager, which may go while a context is finishing the set.
struct DatabasePager::CompileCallback : osgUtil::IncrementalCompileOperation::CompileCompletedCallback
{
    CompileCallback(DatabasePager& pager, DatabaseRequest* compiling)
        : request(compiling), toCompile(pager._dataToCompileList), toMerge(pager._dataToMergeList)
    {}

    bool compileCompleted(CompileSet*) override
    {
        toMerge->add(request.get());
        toCompile->remove(request.get());
        return true;
    }

    osg::ref_ptr<DatabaseRequest> request;
    osg::ref_ptr<RequestQueue> toCompile, toMerge;
};

void DatabasePager::compileCompleted(DatabaseRequest* databaseRequest)
{
    CompileCallback(*this, databaseRequest).compileCompleted(nullptr);
}

void DatabasePager::load(DatabaseRequest& request, DatabaseThread::Mode mode)
{
    std::unique_lock lock(_dr_mutex);
    const std::string fileName = request._fileName;
    const osg::ref_ptr<Options> options = request._loadOptions ? request._loadOptions->cloneOptions() : new Options;
    options->setTerrain(request._terrain);
    options->setParentGroup(request._group);
    lock.unlock();

    const paging::TileSource source(fileName, *options);
    if (mode == DatabaseThread::HANDLE_NON_HTTP && source.isSlow() && hasHttpThread())
        return _httpRequestQueue->add(&request);

    const osg::ref_ptr<ObjectCache> cache = cacheForRequest(*options);
    if (cache) options->setObjectCache(cache.get());
    ReaderWriter::ReadResult result = source.read();
    if (!result.validNode()) return fail(request, result);

    if (!result.loadedFromCache())
    {
        PolicyVisitor policies(*this);
        result.getNode()->accept(policies);
        result.getNode()->getBound();
    }
    deliver(request, *result.getNode(), cache.get());
}

void DatabasePager::fail(DatabaseRequest& request, const ReaderWriter::ReadResult& result)
{
    // The format is fetching the file by itself, and wants to be asked again.
    const bool later = result.status() == ReaderWriter::ReadResult::FILE_REQUESTED;
    if (!later) _failures->report(request._fileName, result);

    const std::lock_guard lock(_dr_mutex);
    if (!later) request._retryTime = request._timestampLastRequest + paging::retryDelay(++request._numFailures);
    request.invalidate();
}

void DatabasePager::deliver(DatabaseRequest& request, osg::Node& model, ObjectCache* cache)
{
    std::unique_lock lock(_dr_mutex);
    request._objectCache = cache;
    if (!request.valid()) return request.invalidate();
    request._loadedModel = &model;

    const osg::ref_ptr<osgUtil::IncrementalCompileOperation> ico = _incrementalCompileOperation;
    if (!_doPreCompile || !ico || !ico->isActive())
    {
        lock.unlock();
        return _dataToMergeList->add(&request);
    }

    const osg::ref_ptr<CompileSet> compileSet = new CompileSet(&model);
    compileSet->_markerObject = _markerObject;
    compileSet->_compileCompletedCallback = new CompileCallback(*this, &request);
    request._compileSet = compileSet;
    lock.unlock();
    _dataToCompileList->add(&request);
    ico->add(compileSet.get());
}

} // namespace osgDB
