#pragma once

#include "osgUtil/mesh/Mesh.h"

#include <osg/Geometry>
#include <osg/TriangleIndexFunctor>

#include <algorithm>

namespace osgUtil::mesh
{

/// The corners of all the Geometry's triangles, but for those that use a vertex beyond the count.
inline Indices listTriangles(const osg::Geometry& geometry, std::size_t vertexCount)
{
    struct Lister
    {
        void operator()(Index a, Index b, Index c)
        {
            if (std::max({a, b, c}) < limit) corners.insert(corners.end(), {a, b, c});
        }
        std::size_t limit = 0;
        Indices corners;
    };
    osg::TriangleIndexFunctor<Lister> lister;
    lister.limit = vertexCount;
    geometry.accept(lister);
    return std::move(lister.corners);
}

} // namespace osgUtil::mesh
