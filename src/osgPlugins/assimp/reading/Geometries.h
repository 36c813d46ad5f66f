#pragma once

#include "MeshLayout.h"
#include "Surfaces.h"

#include <osg/Geometry>

namespace osgPlugins::models
{
/// `placement` is applied to the vertices.
osg::ref_ptr<osg::Geometry> makeGeometry(const aiMesh& mesh, const MeshLayout& layout, const osg::Matrix& placement,
                                         Surfaces& surfaces, const Job& job);

/// The layout's vertices from among a mesh's positions, or a morph target's.
osg::ref_ptr<osg::Vec3Array> placedPositions(const aiVector3D* positions, const MeshLayout& layout,
                                             const osg::Matrix& placement);
osg::ref_ptr<osg::Vec3Array> placedNormals(const std::vector<osg::Vec3>& normals, const osg::Matrix& placement);
} // namespace osgPlugins::models
