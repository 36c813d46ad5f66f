// How the statistics answer events. StatsPages.cpp lays them out.
#include <osgViewer/ViewerEventHandlers>

#include "Hud.h"
#include "osgViewer/handlers/Handling.h"

#include <sstream>

namespace osgViewer
{
namespace
{

void printStats(ViewerBase& viewer)
{
    const osg::Stats* own = viewer.getViewerStats();
    if (!own) return;
    ViewerBase::Cameras cameras;
    viewer.getCameras(cameras);

    std::ostringstream report;
    for (unsigned int frame = own->getEarliestFrameNumber(); frame < own->getLatestFrameNumber(); ++frame)
    {
        own->report(report, frame);
        for (const osg::Camera* camera : cameras)
            if (camera->getStats()) camera->getStats()->report(report, frame, "    ");
    }
    if (report.view().empty()) report << "No statistics have been collected: show them first";
    OSG_NOTICE << report.view() << std::endl;
}

} // namespace

StatsHandler::StatsHandler() : _camera(hud::makeCamera(10)) {}

void StatsHandler::reset()
{
    const StoppedThreads stopped(_viewer.get());
    hud::detach(*_camera);
    _initialized = false;
}

void StatsHandler::collectWhichCamerasToRenderStatsFor(ViewerBase* viewer, ViewerBase::Cameras& cameras)
{
    if (viewer) viewer->getCameras(cameras);
}

bool StatsHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    ViewerBase* viewer = viewerBehind(source);
    if (!viewer) return false;

    if (pressesKey(event, _keyEventTogglesOnScreenStats))
    {
        _statsType = (_statsType + 1) % LAST;
        showPages(*viewer);
        source.requestRedraw();
        return true;
    }
    if (pressesKey(event, _keyEventPrintsOutStats))
    {
        printStats(*viewer);
        return true;
    }
    const bool isStale =
        !_initialized || _windowSize != hud::windowSizeOf(*_camera) || _threadingModel != viewer->getThreadingModel();
    if (_statsType != NO_STATS && isStale) showPages(*viewer);
    return false;
}

void StatsHandler::showPages(ViewerBase& viewer)
{
    const StoppedThreads stopped(&viewer);
    const bool needsScene = !_initialized || !_switch;
    setUpHUDCamera(&viewer);
    if (needsScene) setUpScene(&viewer);
    _threadingModel = viewer.getThreadingModel();
    updateThreadingModelText();

    int level = FRAME_RATE;
    for (const unsigned int page : {_frameRateChildNum, _viewerChildNum, _cameraSceneChildNum, _viewerSceneChildNum})
        _switch->setValue(page, _statsType >= level++);
    _camera->setNodeMask(_statsType == NO_STATS ? 0 : ~0u);
    collectForPages(viewer);
}

void StatsHandler::collectForPages(ViewerBase& viewer)
{
    // Showing a page never stops what the application collects for itself; hiding them all does.
    const auto collect = [this](osg::Stats* stats, StatsType level, std::initializer_list<const char*> subjects) {
        if (!stats || (_statsType != NO_STATS && _statsType < level)) return;
        for (const char* subject : subjects) stats->collectStats(subject, _statsType != NO_STATS);
    };
    collect(viewer.getViewerStats(), FRAME_RATE, {"frame_rate"});
    collect(viewer.getViewerStats(), VIEWER_STATS, {"event", "update"});
    collect(viewer.getViewerStats(), VIEWER_SCENE_STATS, {"scene"});

    ViewerBase::Cameras cameras;
    collectWhichCamerasToRenderStatsFor(&viewer, cameras);
    for (osg::Camera* camera : cameras)
    {
        collect(camera->getStats(), VIEWER_STATS, {"rendering", "gpu"});
        collect(camera->getStats(), CAMERA_SCENE_STATS, {"scene", "composition"});
    }
}

void StatsHandler::setUpHUDCamera(ViewerBase* viewer)
{
    _viewer = viewer;
    _initialized = viewer && hud::attach(*_camera, *viewer);
    _windowSize = hud::windowSizeOf(*_camera);
    setWindowSize(int(_windowSize.x()), int(_windowSize.y()));
}

void StatsHandler::setWindowSize(int width, int height)
{
    hud::fitPage(*_camera, osg::Vec2(width, height), {_statsWidth, _statsHeight}, {0, 1});
}

void StatsHandler::updateThreadingModelText()
{
    if (_threadingModelText)
        _threadingModelText->setText(std::string("Threading model: ") + nameOfThreadingModel(_threadingModel));
}

void StatsHandler::addUserStatsLine(const std::string& label, const osg::Vec4& textColor, const osg::Vec4& barColor,
                                    const std::string& timeTakenName, float multiplier, bool average,
                                    bool averageInInverseSpace, const std::string& beginTimeName,
                                    const std::string& endTimeName, float maxValue)
{
    _userStatsLines.emplace_back(label, textColor, barColor, timeTakenName, multiplier, average, averageInInverseSpace,
                                 beginTimeName, endTimeName, maxValue);
    _initialized = false;
}

void StatsHandler::removeUserStatsLine(const std::string& label)
{
    if (std::erase_if(_userStatsLines, [&](const UserStatsLine& line) { return line.label == label; }) > 0)
        _initialized = false;
}

void StatsHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventTogglesOnScreenStats, "Show more statistics, and then none");
    usage.addKeyboardMouseBinding(_keyEventPrintsOutStats, "Print the statistics");
}

} // namespace osgViewer
