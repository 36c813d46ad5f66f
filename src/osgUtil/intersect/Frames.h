#pragma once

#include <osgUtil/IntersectionVisitor>

namespace osgUtil::intersect
{

inline const osg::Matrix& orIdentity(const osg::Matrix* matrix)
{
    static const osg::Matrix identity;
    return matrix ? *matrix : identity;
}

/// From the visitor's current local space to the frame.
osg::Matrix localToFrame(const IntersectionVisitor& iv, Intersector::CoordinateFrame frame);

/// Where there is no inverse, everything goes to one point, so that lines have no length and hit nothing.
osg::Matrix frameToLocal(const IntersectionVisitor& iv, Intersector::CoordinateFrame frame);

/// Moves every plane, including those beyond the 32 that a polytope's mask covers.
osg::Polytope polytopeInLocalSpace(const osg::Polytope& polytope, const osg::Matrix& localToFrame);

/// The z at which picking starts.
inline double nearZOf(Intersector::CoordinateFrame frame) { return frame == Intersector::PROJECTION ? -1 : 0; }

/// Fills in what the hits of all intersectors have in common.
template<class Intersection> Intersection hitOn(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    Intersection hit;
    hit.nodePath = iv.getNodePath();
    hit.drawable = drawable;
    hit.matrix = iv.getModelMatrix();
    return hit;
}

} // namespace osgUtil::intersect
