// The handlers whose keys each change one setting.
#include <osgViewer/ViewerEventHandlers>

#include "Handling.h"
#include "osgViewer/viewer/Environment.h"

namespace osgViewer
{

const char* nameOfThreadingModel(ViewerBase::ThreadingModel model)
{
    for (const auto& [name, named] : threadingModelNames)
        if (named == model) return name;
    return "AutomaticSelection";
}

ThreadingHandler::ThreadingHandler() = default;

bool ThreadingHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    ViewerBase* viewer = viewerBehind(source);
    if (!viewer) return false;

    if (_changeThreadingModel && releasesKey(event, _keyEventChangeThreadingModel))
    {
        const ViewerBase::ThreadingModel current = viewer->getThreadingModel();
        const bool isLast = current >= ViewerBase::CullThreadPerCameraDrawThreadPerContext;
        viewer->setThreadingModel(isLast ? ViewerBase::SingleThreaded : ViewerBase::ThreadingModel(current + 1));
        OSG_NOTICE << "Threading model: " << nameOfThreadingModel(viewer->getThreadingModel()) << std::endl;
    }
    else if (_changeEndBarrierPosition && releasesKey(event, _keyEventChangeEndBarrierPosition))
    {
        const bool wasAfter = viewer->getEndBarrierPosition() == ViewerBase::AfterSwapBuffers;
        viewer->setEndBarrierPosition(wasAfter ? ViewerBase::BeforeSwapBuffers : ViewerBase::AfterSwapBuffers);
        OSG_NOTICE << "A frame now ends " << (wasAfter ? "before" : "after") << " the swap" << std::endl;
    }
    else
        return false;
    source.requestRedraw();
    return true;
}

void ThreadingHandler::getUsage(osg::ApplicationUsage& usage) const
{
    if (_changeThreadingModel) usage.addKeyboardMouseBinding(_keyEventChangeThreadingModel, "Next threading model");
    if (_changeEndBarrierPosition)
        usage.addKeyboardMouseBinding(_keyEventChangeEndBarrierPosition, "End frames before or after the swap");
}

LODScaleHandler::LODScaleHandler() = default;

bool LODScaleHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    const bool increases = releasesKey(event, _keyEventIncreaseLODScale);
    if (!increases && !releasesKey(event, _keyEventDecreaseLODScale)) return false;
    osg::Camera* camera = source.asView() ? source.asView()->getCamera() : nullptr;
    if (!camera) return false;

    constexpr float step = 1.1f;
    camera->setLODScale(increases ? camera->getLODScale() * step : camera->getLODScale() / step);
    OSG_NOTICE << "LOD scale: " << camera->getLODScale() << std::endl;
    source.requestRedraw();
    return true;
}

void LODScaleHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventIncreaseLODScale, "Raise the LOD scale, for less detail");
    usage.addKeyboardMouseBinding(_keyEventDecreaseLODScale, "Lower the LOD scale, for more detail");
}

ToggleSyncToVBlankHandler::ToggleSyncToVBlankHandler() = default;

bool ToggleSyncToVBlankHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    ViewerBase* viewer = releasesKey(event, _keyEventToggleSyncToVBlank) ? viewerBehind(source) : nullptr;
    if (!viewer) return false;

    const StoppedThreads stopped(viewer);
    ViewerBase::Windows windows;
    viewer->getWindows(windows);
    for (GraphicsWindow* window : windows) window->setSyncToVBlank(!window->getSyncToVBlank());
    source.requestRedraw();
    return true;
}

void ToggleSyncToVBlankHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventToggleSyncToVBlank, "Wait for the vertical blank, or not");
}

} // namespace osgViewer
