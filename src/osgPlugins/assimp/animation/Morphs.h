#pragma once

#include "osgPlugins/assimp/reading/MeshLayout.h"

#include <osg/Geode>
#include <osg/Geometry>

namespace osgPlugins::models
{
/// A MorphGeometry with the mesh's targets. `rest` is the layout's plain geometry.
osg::ref_ptr<osg::Geometry> makeMorph(const osg::Geometry& rest, const aiMesh& mesh, const MeshLayout& layout,
                                      Format format);

/// Lets animations set the weights of the morphs in the Geode of this node.
void listenForWeights(osg::Geode& geode, const aiNode& node, const Import& import);

/// The target name of the channels that do so.
inline std::string weightsTargetOf(const aiNode& node) { return std::string(node.mName.C_Str()) + "_weights"; }
} // namespace osgPlugins::models
