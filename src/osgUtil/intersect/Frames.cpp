#include "Frames.h"

namespace osgUtil::intersect
{

osg::Matrix localToFrame(const IntersectionVisitor& iv, Intersector::CoordinateFrame frame)
{
    // Entry n leads from frame n + 1 to frame n.
    const osg::Matrix* steps[] = {iv.getWindowMatrix(), iv.getProjectionMatrix(), iv.getViewMatrix()};
    osg::Matrix matrix = orIdentity(iv.getModelMatrix());
    for (int step = Intersector::VIEW; step >= int(frame); --step)
        if (steps[step]) matrix.postMult(*steps[step]);
    return matrix;
}

osg::Matrix frameToLocal(const IntersectionVisitor& iv, Intersector::CoordinateFrame frame)
{
    osg::Matrix inverse;
    return inverse.invert(localToFrame(iv, frame)) ? inverse : osg::Matrix::scale(0, 0, 0);
}

osg::Polytope polytopeInLocalSpace(const osg::Polytope& polytope, const osg::Matrix& localToFrame)
{
    osg::Polytope local(polytope.getPlaneList());
    for (osg::Plane& plane : local.getPlaneList()) plane.transformProvidingInverse(localToFrame);
    return local;
}

} // namespace osgUtil::intersect
