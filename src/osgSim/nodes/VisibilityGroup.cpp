#include <osgSim/VisibilityGroup>

#include <osgUtil/CullVisitor>
#include <osgUtil/LineSegmentIntersector>

namespace osgSim
{
VisibilityGroup::VisibilityGroup() = default;

VisibilityGroup::VisibilityGroup(const VisibilityGroup& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _visibilityVolume(copyop(other._visibilityVolume.get())),
      _volumeIntersectionMask(other._volumeIntersectionMask), _segmentLength(other._segmentLength)
{}

void VisibilityGroup::setVisibilityVolume(osg::Node* volume)
{
    _visibilityVolume = volume;
    // Computed now, so that cull threads only read it.
    if (volume) volume->getBound();
}

bool VisibilityGroup::contains(const osg::Vec3d& eye, const osg::Vec3d& look) const
{
    if (!_visibilityVolume || !_visibilityVolume->getBound().valid()) return false;
    // A little more than the diameter, for a face that touches the bound.
    const double length = _segmentLength != 0 ? _segmentLength : 2.01 * _visibilityVolume->getBound().radius();
    const osg::ref_ptr<osgUtil::LineSegmentIntersector> ray =
        new osgUtil::LineSegmentIntersector(eye, eye + look * (length / look.length()));
    osgUtil::IntersectionVisitor visitor(ray.get());
    visitor.setTraversalMask(_volumeIntersectionMask);
    _visibilityVolume->accept(visitor);
    return ray->containsIntersections() && osg::Vec3d(ray->getFirstIntersection().getWorldIntersectNormal()) * look > 0;
}

void VisibilityGroup::traverse(osg::NodeVisitor& nv)
{
    const osgUtil::CullVisitor* cv =
        nv.getTraversalMode() == nv.TRAVERSE_ACTIVE_CHILDREN ? nv.asCullVisitor() : nullptr;
    if (cv)
    {
        const osg::Matrix eyeToLocal = osg::Matrix::inverse(*cv->getModelViewMatrix());
        if (!contains(eyeToLocal.getTrans(), osg::Matrix::transform3x3(osg::Vec3d(0, 0, -1), eyeToLocal))) return;
    }
    osg::Group::traverse(nv);
}
} // namespace osgSim
