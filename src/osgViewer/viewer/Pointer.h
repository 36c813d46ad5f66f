// An event's pointer data lists where it points: in its window, in the camera there, and in that camera's master.
#pragma once

#include <osgViewer/View>

namespace osgViewer
{

/// Fills the pointer data for the topmost camera of these views that lies under the pointer.
void locateUnderPointer(const ViewerBase::Views& views, osgGA::GUIEventAdapter& event);

/// Fills it for the camera of an earlier event, so that a drag stays with the camera where it began.
void locateAsBefore(const osgGA::GUIEventAdapter& earlier, osgGA::GUIEventAdapter& event);

/// Adds the place in the master camera, if this camera is a slave that shows the master's picture.
void locateInMaster(osg::Camera& camera, osgGA::GUIEventAdapter& event);

/// The camera that the event's pointer was found in, or null.
osg::Camera* cameraUnderPointer(const osgGA::GUIEventAdapter& event);

} // namespace osgViewer
