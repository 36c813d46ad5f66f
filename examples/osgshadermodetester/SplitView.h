#pragma once

#include <osgViewer/Viewer>

namespace tester
{

/// A part of the master camera's viewport, in fractions of its width.
struct Columns
{
    double left, width;
};

/// Adds a slave that draws after the earlier ones, with its own back end, wherever the master camera draws.
/// With no scene of its own it has the master's scene and view; with one, its units are pixels from the top left.
osg::Camera& addPane(osgViewer::Viewer& viewer, Columns columns, osg::DisplaySettings::Pipeline pipeline,
                     osg::Node* overlay = nullptr);

} // namespace tester
