#pragma once

#include <osg/Polytope>
#include <osgUtil/CullVisitor>

namespace osgShadow::core
{
struct BoundsQuery
{
    osg::Node::NodeMask mask = ~0u;
    bool inheritsMovingModes = false;
    const osg::Polytope* within = nullptr; ///< in the space of the result; what lies wholly outside is left out
    osg::Matrixd sceneToResult = {};
};

/// A box round the children that the mask selects, which is never flat. A drawable whose vertices a ShaderMode moves
/// is given its own diameter of room on every side, since its bounds know nothing of that.
osg::BoundingBox measureChildren(const osg::Group& scene, const BoundsQuery& query);

/// Whether the visitor's current state has a mode that moves vertices.
bool inheritsMovingModes(osgUtil::CullVisitor& visitor);

/// The box round a transformed box.
osg::BoundingBox transformBox(const osg::BoundingBox& box, const osg::Matrixd& matrix);

/// Grown by a little more than the rounding of its corners.
osg::BoundingBox thickened(osg::BoundingBox box);
} // namespace osgShadow::core
