#pragma once

#include <osgViewer/Renderer>

namespace osgViewer
{

/// Records "GPU draw time taken", and its begin and end times, from timer queries. Null if the context has none.
osg::ref_ptr<OpenGLQuerySupport> makeGpuTimer(osg::State& state, osg::Timer_t startTick);

} // namespace osgViewer
