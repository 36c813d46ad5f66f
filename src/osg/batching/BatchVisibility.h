#pragma once

#include <osg/Shader>

namespace osg::batching
{
/// Whether the component's code names something that a batch does not give each drawable its own value of.
bool couldNoticeBatch(const ShaderComponent& component);
} // namespace osg::batching
