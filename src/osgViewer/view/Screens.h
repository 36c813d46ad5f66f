#pragma once

#include <osg/GraphicsContext>

namespace osgViewer
{

/// Traits for a window that covers the screen; its size is 0 if there is no such screen.
osg::ref_ptr<osg::GraphicsContext::Traits> screenTraits(osg::DisplaySettings* settings, unsigned int screenNum);

} // namespace osgViewer
