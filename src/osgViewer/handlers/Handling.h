#pragma once

// What the viewer's event handlers share.

#include <osgViewer/View>

namespace osgViewer
{

/// Null if the events do not come from a View that belongs to a viewer.
inline ViewerBase* viewerBehind(osgGA::GUIActionAdapter& source)
{
    auto* view = dynamic_cast<View*>(&source);
    return view ? view->getViewerBase() : nullptr;
}

/// False for an event that another handler has used, and for the key 0.
inline bool isKeyEvent(const osgGA::GUIEventAdapter& event, osgGA::GUIEventAdapter::EventType type, int key)
{
    return event.getEventType() == type && !event.getHandled() && key != 0 && event.getKey() == key;
}

inline bool pressesKey(const osgGA::GUIEventAdapter& event, int key)
{
    return isKeyEvent(event, osgGA::GUIEventAdapter::KEYDOWN, key);
}

inline bool releasesKey(const osgGA::GUIEventAdapter& event, int key)
{
    return isKeyEvent(event, osgGA::GUIEventAdapter::KEYUP, key);
}

/// Keeps a viewer's cull and draw threads stopped while it lives, so that what they use may be changed.
class StoppedThreads
{
public:
    explicit StoppedThreads(ViewerBase* viewer) : _viewer(viewer && viewer->areThreadsRunning() ? viewer : nullptr)
    {
        if (_viewer) _viewer->stopThreading();
    }

    ~StoppedThreads()
    {
        if (_viewer) _viewer->startThreading();
    }

    StoppedThreads(const StoppedThreads&) = delete;
    StoppedThreads& operator=(const StoppedThreads&) = delete;

private:
    ViewerBase* _viewer;
};

const char* nameOfThreadingModel(ViewerBase::ThreadingModel model);

} // namespace osgViewer
