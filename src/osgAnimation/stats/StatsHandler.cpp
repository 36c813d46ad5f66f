#include <osgAnimation/StatsHandler>

#include "WeightGraphs.h"

#include <osgAnimation/TimelineAnimationManager>

namespace osgAnimation
{
namespace
{
struct TimelineFinder : osg::NodeVisitor
{
    TimelineFinder() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::Node& node) override
    {
        for (osg::Callback* callback = node.getUpdateCallback(); callback; callback = callback->getNestedCallback())
            if (auto* manager = dynamic_cast<TimelineAnimationManager*>(callback))
                if (std::ranges::count(timelines, osg::ref_ptr(manager->getTimeline())) == 0)
                    timelines.emplace_back(manager->getTimeline());
        traverse(node);
    }

    std::vector<osg::ref_ptr<Timeline>> timelines;
};

std::vector<osg::ref_ptr<Timeline>> timelinesIn(osg::Node* scene)
{
    TimelineFinder finder;
    if (scene) scene->accept(finder);
    return finder.timelines;
}

void printWeights(osg::Node* scene)
{
    const osg::ref_ptr<WeightHistory> history = new WeightHistory;
    history->sample(timelinesIn(scene));
    const WeightHistory::Page page = history->page();
    for (const double time : page.times) OSG_NOTICE << "Timeline at " << time << " s" << std::endl;
    for (const WeightHistory::Row& row : page.rows)
        OSG_NOTICE << "  " << row.name << ' ' << row.weights.back() << std::endl;
}
} // namespace

StatsHandler::StatsHandler() : _camera(osgViewer::hud::makeCamera(10)), _history(new WeightHistory) {}

StatsHandler::~StatsHandler() = default;

void StatsHandler::reset()
{
    osgViewer::hud::detach(*_camera);
    _timelines.clear();
    _group = nullptr;
    _statsType = NO_STATS;
    _initialized = false;
}

void StatsHandler::setUpHUDCamera(osgViewer::ViewerBase* viewer)
{
    _initialized = viewer && osgViewer::hud::attach(*_camera, *viewer);
    osgViewer::hud::fitPage(*_camera, osgViewer::hud::windowSizeOf(*_camera), {_statsWidth, _statsHeight}, {0, 1});
}

void StatsHandler::setUpScene(osgViewer::Viewer* viewer) { showTimelinesOf(viewer ? viewer->getSceneData() : nullptr); }

void StatsHandler::showTimelinesOf(osg::Node* scene)
{
    _timelines = timelinesIn(scene);
    _history = new WeightHistory;
    _group = makeWeightGraphs(*_history, {_statsWidth, _statsHeight});
    _camera->removeChildren(0, _camera->getNumChildren());
    _camera->addChild(_group.get());
}

void StatsHandler::toggle(osgViewer::View& view)
{
    osgViewer::ViewerBase* viewer = view.getViewerBase();
    if (!viewer) return;
    // The camera joins a context, and its graph is edited.
    const bool wereRunning = viewer->areThreadsRunning();
    if (wereRunning) viewer->stopThreading();

    setUpHUDCamera(viewer);
    _statsType = _initialized && _statsType == NO_STATS ? FRAME_RATE : NO_STATS;
    if (_statsType != NO_STATS) showTimelinesOf(view.getSceneData());
    _camera->setNodeMask(_statsType == NO_STATS ? 0 : ~0u);

    if (wereRunning) viewer->startThreading();
}

bool StatsHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& action)
{
    auto* view = dynamic_cast<osgViewer::View*>(&action);
    if (!view || event.getHandled()) return false;

    if (event.getEventType() == event.FRAME && _statsType != NO_STATS) _history->sample(_timelines);
    if (event.getEventType() == event.RESIZE && _initialized) setUpHUDCamera(view->getViewerBase());
    if (event.getEventType() != event.KEYDOWN) return false;

    if (event.getKey() == _keyEventTogglesOnScreenStats)
        toggle(*view);
    else if (event.getKey() == _keyEventPrintsOutStats)
        printWeights(view->getSceneData());
    else
        return false;
    action.requestRedraw();
    return true;
}

void StatsHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventTogglesOnScreenStats, "Show or hide the weights of the timelines' actions");
    usage.addKeyboardMouseBinding(_keyEventPrintsOutStats, "Print the weights of the timelines' actions");
}
} // namespace osgAnimation
