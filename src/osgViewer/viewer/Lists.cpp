#include "Lists.h"

#include "osgViewer/view/Cameras.h"

#include <algorithm>
#include <cmath>

namespace osgViewer
{
namespace
{

/// An embedded window is valid for ever, but has no State once it is closed.
bool isActive(const osg::Camera* camera)
{
    const osg::GraphicsContext* context = camera ? camera->getGraphicsContext() : nullptr;
    return context && context->valid() && (context->getState() || !context->isRealized());
}

} // namespace

HeldViews::HeldViews(ViewerBase& viewer) : _views(listFrom(viewer, &ViewerBase::getViews))
{
    // A Viewer is its own view, and may be on the stack, where dropping the only reference would delete it.
    for (View* view : _views)
        if (view->referenceCount() > 0) _references.emplace_back(view);
}

ViewerBase::Cameras listCameras(const ViewerBase::Views& views, bool onlyActive)
{
    ViewerBase::Cameras cameras;
    for (View* view : views)
        for (osg::Camera* camera : camerasOf(*view))
            if (!onlyActive || isActive(camera)) cameras.push_back(camera);
    return cameras;
}

ViewerBase::Contexts listContexts(const ViewerBase::Views& views, bool onlyValid)
{
    ViewerBase::Contexts contexts;
    for (osg::Camera* camera : listCameras(views, onlyValid))
    {
        osg::GraphicsContext* context = camera->getGraphicsContext();
        if (context && std::ranges::count(contexts, context) == 0) contexts.push_back(context);
    }
    return contexts;
}

ViewerBase::OperationThreads listOperationThreads(ViewerBase& viewer, bool onlyActive)
{
    ViewerBase::OperationThreads threads;
    for (osg::GraphicsContext* context : listFrom(viewer, &ViewerBase::getContexts))
        threads.push_back(context->getGraphicsThread());
    for (osg::Camera* camera : listCameras(listFrom(viewer, &ViewerBase::getViews), false))
        threads.push_back(camera->getCameraThread());
    std::erase_if(threads, [onlyActive](osg::OperationThread* thread) {
        return !thread || (onlyActive && !thread->isRunning());
    });
    return threads;
}

ViewerBase::Threads listAllThreads(ViewerBase& viewer, bool onlyActive)
{
    ViewerBase::OperationThreads found;
    viewer.getOperationThreads(found, onlyActive);
    ViewerBase::Threads threads(found.begin(), found.end());
    for (Scene* scene : listFrom(viewer, &ViewerBase::getScenes))
    {
        osgDB::DatabasePager* pager = scene->getDatabasePager();
        for (unsigned int i = 0; pager && i < pager->getNumDatabaseThreads(); ++i)
            if (!onlyActive || pager->getDatabaseThread(i)->isRunning()) threads.push_back(pager->getDatabaseThread(i));
    }
    return threads;
}

bool hasRealizedContext(const View& view)
{
    const auto isRealized = [](const osg::Camera* camera) {
        return isActive(camera) && camera->getGraphicsContext()->isRealized();
    };
    for (unsigned int i = 0; i < view.getNumSlaves(); ++i)
        if (isRealized(view.getSlave(i)._camera.get())) return true;
    return isRealized(view.getCamera());
}

void describeControls(const View& view, osg::ApplicationUsage& usage)
{
    for (const auto& handler : view.getEventHandlers()) handler->getUsage(usage);
    if (view.getCameraManipulator()) view.getCameraManipulator()->getUsage(usage);
}

osg::Timer_t startTickOf(ViewerBase& viewer)
{
    const ViewerBase::Views views = listFrom(viewer, &ViewerBase::getViews);
    return views.empty() ? osg::Timer::instance()->getStartTick() : views.front()->getStartTick();
}

osg::Timer_t tickSecondsAgo(double seconds)
{
    const osg::Timer& timer = *osg::Timer::instance();
    return timer.tick() - static_cast<osg::Timer_t>(std::llround(seconds / timer.getSecondsPerTick()));
}

} // namespace osgViewer
