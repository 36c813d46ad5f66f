#pragma once

#include "FixedFunctionState.h"

namespace osg
{
class State;
}

namespace osg::pipeline
{
/// Sends the changed parts to a compatibility context as OpenGL 2.1 calls, apart from what RasterState sends.
/// It leaves the active texture unit as it was, and GL_MODELVIEW as the matrix mode.
void sendNativeState(State& state, PartSet changed);

/// glColor and its kin.
void sendNativeVertexValue(State& state, unsigned slot, const Vec4f& value);
} // namespace osg::pipeline
