#pragma once

#include <osg/Polytope>
#include <osgShadow/ShadowedScene>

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

/// The same for the casters of the scene that the visitor is in.
osg::BoundingBox measureCasters(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique);

/// Whether a mode that moves vertices is on the path to this state.
bool movesVertices(const osgUtil::StateGraph* graph);
osg::BoundingBox withRoomToMove(const osg::BoundingBox& box);

/// The box round a transformed box.
osg::BoundingBox transformBox(const osg::BoundingBox& box, const osg::Matrixd& matrix);

/// Grown by a little more than the rounding of its corners.
osg::BoundingBox thickened(osg::BoundingBox box);
} // namespace osgShadow::core
