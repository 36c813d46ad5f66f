#pragma once

#include <osg/CoordinateSystemNode>
#include <osgUtil/IntersectionVisitor>

namespace osgSim
{
/// Up and sea level in a scene: those of its root's ellipsoid if there is one, and otherwise z and z = 0.
class Ground
{
public:
    explicit Ground(const osg::Node* scene);

    osg::Vec3d upAt(const osg::Vec3d& point) const;
    double heightOf(const osg::Vec3d& point) const;
    osg::Vec3d atSeaLevel(const osg::Vec3d& point) const { return point - upAt(point) * heightOf(point); }
    /// Along the surface at sea level.
    double distance(const osg::Vec3d& from, const osg::Vec3d& to) const;

private:
    const osg::EllipsoidModel* _ellipsoid = nullptr;
};

/// Runs the intersector through a scene, which may be null.
void intersectScene(osg::Node* scene, osg::Node::NodeMask mask, osgUtil::IntersectionVisitor& visitor,
                    osgUtil::Intersector& intersector);

/// The hits of many segments, in one traversal: for each, in world coordinates and in order from its start.
std::vector<std::vector<osg::Vec3d>> intersectSegments(osg::Node* scene, osg::Node::NodeMask mask,
                                                       osgUtil::IntersectionVisitor& visitor,
                                                       const std::vector<std::pair<osg::Vec3d, osg::Vec3d>>& segments);
} // namespace osgSim
