#pragma once

#include "osgUtil/mesh/Mesh.h"

namespace osgUtil::mesh
{

struct TexturedVertex
{
    osg::Vec3 position;
    osg::Vec3 normal; ///< zero to take those of its triangles
    osg::Vec3 texCoord;
};

/// Unit vectors. The first two are zero where the texture coordinates of no triangle have an area.
struct TangentFrame
{
    osg::Vec3 alongS, alongT, normal;
    float handedness = 1;
};

/// The mean, at each vertex, of the directions in which the texture coordinates of its triangles grow.
std::vector<TangentFrame> computeFrames(std::span<const TexturedVertex> vertices, std::span<const Index> triangles);

} // namespace osgUtil::mesh
