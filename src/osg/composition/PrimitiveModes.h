#pragma once

#include <osg/ShaderComposer>

namespace osg::composition
{
/// An empty component that tells the composer what a geometry stage is given: 1 for points, 2 for lines.
ShaderComponent* primitiveMarker(unsigned size);

/// 3 unless the components include a marker.
unsigned primitiveSizeOf(const ShaderComponents& components);
} // namespace osg::composition
