#include "osgUtil/cull/CameraStageCache.h"

#include <mutex>

namespace osgUtil
{
namespace
{

class CameraStageCache : public osg::Object
{
public:
    CameraStageCache() = default;
    CameraStageCache(const CameraStageCache& other, const osg::CopyOp& copyop) : osg::Object(other, copyop) {}
    META_Object(osgUtil, CameraStageCache)

    RenderStage& stageFor(CullVisitor& visitor)
    {
        const std::scoped_lock lock(_mutex);
        std::erase_if(_entries, [](const Entry& entry) { return !entry.visitor.valid(); });
        for (const Entry& entry : _entries)
            if (entry.visitor.get() == &visitor) return *entry.stage;

        const RenderStage* root = visitor.getRenderStage();
        RenderStage* stage = root ? static_cast<RenderStage*>(root->cloneType()) : new RenderStage;
        _entries.push_back({&visitor, stage});
        return *stage;
    }

    void releaseGLObjects(osg::State* state) const override
    {
        const std::scoped_lock lock(_mutex);
        for (const Entry& entry : _entries) entry.stage->releaseGLObjects(state);
    }

private:
    struct Entry
    {
        osg::observer_ptr<CullVisitor> visitor;
        osg::ref_ptr<RenderStage> stage;
    };

    mutable std::mutex _mutex;
    std::vector<Entry> _entries;
};

CameraStageCache& stageCacheOf(osg::Camera& camera)
{
    // Several views may reach the camera at once. Its own mutex is held for a whole set-up, so it is not used here.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    auto* cache = dynamic_cast<CameraStageCache*>(camera.getRenderingCache());
    if (!cache) camera.setRenderingCache(cache = new CameraStageCache);
    return *cache;
}

} // namespace

RenderStage& stageOfCamera(osg::Camera& camera, CullVisitor& visitor) { return stageCacheOf(camera).stageFor(visitor); }

} // namespace osgUtil
