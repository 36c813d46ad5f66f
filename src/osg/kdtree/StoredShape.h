#pragma once

#include <osg/KdTree>

namespace osg::kdtree
{

/// The shape that a file should hold. A KdTree can be built again from the geometry, so leaving it out loses nothing.
inline Shape* shapeToStore(const Drawable& drawable)
{
    auto* shape = const_cast<Shape*>(drawable.getShape());
    return dynamic_cast<KdTree*>(shape) ? nullptr : shape;
}

} // namespace osg::kdtree
