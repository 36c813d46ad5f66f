#pragma once

#include "Import.h"

#include <osg/PrimitiveSet>

namespace osgPlugins::models
{
/// The points, lines or triangles of a mesh, over vertices of their own.
struct MeshLayout
{
    osg::PrimitiveSet::Mode mode;
    std::vector<unsigned> indices;
    /// For each vertex, the one in the mesh that it stands for.
    std::vector<unsigned> sources;
    /// Of unit length, and made where the file has none. Points and lines may be without.
    std::vector<osg::Vec3> normals;
};

/// One layout for each kind of primitive in the mesh.
std::vector<MeshLayout> layOut(const aiMesh& mesh, const Job& job);
} // namespace osgPlugins::models
