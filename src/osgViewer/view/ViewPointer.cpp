// The parts of View that turn event coordinates into places in its windows.
#include <osgViewer/View>

#include "Cameras.h"

namespace osgViewer
{

const osg::Camera* View::getCameraContainingPosition(float x, float y, float& local_x, float& local_y) const
{
    const osgGA::GUIEventAdapter& state = *_eventQueue->getCurrentEventState();
    const bool downwards = state.getMouseYOrientation() == osgGA::GUIEventAdapter::Y_INCREASING_DOWNWARDS;
    const double across = (x - state.getXmin()) / (state.getXmax() - state.getXmin());
    const double along = (y - state.getYmin()) / (state.getYmax() - state.getYmin());
    const double up = downwards ? 1 - along : along;

    // Before any window has sent an event, every window is a candidate.
    const auto isUnderPointer = [&](const osg::Camera* camera) {
        const osg::GraphicsContext* context = camera ? camera->getGraphicsContext() : nullptr;
        if (!context || !context->getTraits() || !takesPointer(*camera)) return false;
        if (state.getGraphicsContext() && state.getGraphicsContext() != context) return false;
        const double windowX = across * (context->getTraits()->width - 1);
        const double windowY = up * (context->getTraits()->height - 1);
        if (!viewportContains(*camera, windowX, windowY)) return false;
        local_x = float(windowX);
        local_y = float(windowY);
        return true;
    };
    if (isUnderPointer(getCamera())) return getCamera();
    for (auto slave = _slaves.rbegin(); slave != _slaves.rend(); ++slave)
        if (isUnderPointer(slave->_camera.get())) return slave->_camera.get();
    local_x = x;
    local_y = y;
    return nullptr;
}

void View::requestWarpPointer(float x, float y)
{
    float windowX = 0, windowY = 0;
    const osg::Camera* found = getCameraContainingPosition(x, y, windowX, windowY);
    for (osg::Camera* camera : camerasOf(*this))
    {
        auto* window = camera == found ? dynamic_cast<GraphicsWindow*>(camera->getGraphicsContext()) : nullptr;
        if (!window) continue;
        osgGA::EventQueue& queue = *window->getEventQueue();
        if (queue.getCurrentEventState()->getMouseYOrientation() == osgGA::GUIEventAdapter::Y_INCREASING_DOWNWARDS)
            windowY = float(window->getTraits()->height - 1) - windowY;
        _eventQueue->mouseWarped(x, y);
        queue.mouseWarped(windowX, windowY);
        window->requestWarpPointer(windowX, windowY);
    }
}

} // namespace osgViewer
