#pragma once

#include <osg/Shader>

namespace osg::batching
{
/// Whether the component's code names something that a batch does not give each drawable its own value of.
bool couldNoticeBatch(const ShaderComponent& component);
/// The same for a batch in which each instance has its own Material.
bool couldNoticeInstanceMaterials(const ShaderComponent& component);
} // namespace osg::batching
