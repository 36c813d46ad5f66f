#pragma once

#include <osgViewer/Viewer>

/// Adds the event handlers, and the devices that the arguments name. False, after a message, if one cannot be opened.
bool addHandlers(osgViewer::Viewer& viewer, osg::ArgumentParser& arguments);

/// Puts the manipulators, and the camera paths that the arguments name, on the number keys.
/// False, after a message, if a path cannot be played.
bool addManipulators(osgViewer::Viewer& viewer, osg::ArgumentParser& arguments);
