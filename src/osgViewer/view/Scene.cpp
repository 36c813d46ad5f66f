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

Scene::Scene()
{
    const std::lock_guard lock(liveScenes().mutex);
    liveScenes().all.push_back(this);
}

Scene::~Scene()
{
    const std::lock_guard lock(liveScenes().mutex);
    std::erase(liveScenes().all, this);
}

void Scene::setSceneData(osg::Node* node) { _sceneData = node; }

bool Scene::requiresUpdateSceneGraph() const
{
    return _sceneData && (_sceneData->getUpdateCallback() || _sceneData->getNumChildrenRequiringUpdateTraversal() != 0);
}

void Scene::updateSceneGraph(osg::NodeVisitor& updateVisitor)
{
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
