#pragma once

#include <osgUtil/StateGraph>

namespace osgFX
{
/// A line pass puts composed shaders in the place of any Program, which is wrong for one that moves its vertices. This
/// gives the leaves that cull has just put below a line pass such a Program again, with the line colour as its output.
void keepMovingPrograms(osgUtil::StateGraph& linePass, unsigned contextID);
} // namespace osgFX
