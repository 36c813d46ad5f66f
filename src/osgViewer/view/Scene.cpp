#include <osgViewer/Scene>

#include <mutex>
#include <vector>

namespace osgViewer
{
namespace
{

struct LiveScenes
{
    std::mutex mutex;
    std::vector<Scene*> all;
};

/// Never destroyed, since a static viewer may outlive any other static object.
LiveScenes& liveScenes()
{
    static auto* scenes = new LiveScenes;
    return *scenes;
}

} // namespace

Scene::Scene() : _databasePager(osgDB::DatabasePager::create()), _imagePager(new osgDB::ImagePager)
{
    const std::lock_guard lock(liveScenes().mutex);
    liveScenes().all.push_back(this);
}

Scene::~Scene()
{
    const std::lock_guard lock(liveScenes().mutex);
    std::erase(liveScenes().all, this);
}

void Scene::setSceneData(osg::Node* node)
{
    _sceneData = node;
    if (_databasePager) _databasePager->registerPagedLODs(node);
}

void Scene::setDatabasePager(osgDB::DatabasePager* pager)
{
    _databasePager = pager;
    if (pager) pager->registerPagedLODs(getSceneData());
}

void Scene::setImagePager(osgDB::ImagePager* pager) { _imagePager = pager; }

bool Scene::requiresRedraw() const { return _databasePager && _databasePager->requiresRedraw(); }

bool Scene::requiresUpdateSceneGraph() const
{
    if (_databasePager && _databasePager->requiresUpdateSceneGraph()) return true;
    if (_imagePager && _imagePager->requiresUpdateSceneGraph()) return true;
    return _sceneData && (_sceneData->getUpdateCallback() || _sceneData->getNumChildrenRequiringUpdateTraversal() != 0);
}

void Scene::updateSceneGraph(osg::NodeVisitor& updateVisitor)
{
    if (const osg::FrameStamp* frameStamp = updateVisitor.getFrameStamp())
    {
        if (_databasePager) _databasePager->updateSceneGraph(*frameStamp);
        if (_imagePager) _imagePager->updateSceneGraph(*frameStamp);
    }
    updateVisitor.setImageRequestHandler(getImagePager());
    // A callback may replace the root.
    if (const osg::ref_ptr<osg::Node> root = _sceneData) root->accept(updateVisitor);
}

Scene* Scene::getScene(osg::Node* node)
{
    const std::lock_guard lock(liveScenes().mutex);
    for (Scene* scene : liveScenes().all)
        if (node && scene->getSceneData() == node) return scene;
    return nullptr;
}

Scene* Scene::getOrCreateScene(osg::Node* node)
{
    if (Scene* existing = getScene(node); existing || !node) return existing;
    auto* made = new Scene;
    made->setSceneData(node);
    return made;
}

} // namespace osgViewer
