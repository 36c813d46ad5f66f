#include "PrimitiveModes.h"

#include <algorithm>

namespace osg::composition
{
ShaderComponent* primitiveMarker(unsigned size)
{
    static const ref_ptr<ShaderComponent> markers[] = {new ShaderComponent, new ShaderComponent};
    return markers[size - 1].get();
}

unsigned primitiveSizeOf(const ShaderComponents& components)
{
    for (const unsigned size : {1, 2})
        if (std::ranges::find(components, primitiveMarker(size)) != components.end()) return size;
    return 3;
}
} // namespace osg::composition
