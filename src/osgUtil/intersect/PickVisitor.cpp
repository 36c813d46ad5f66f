#include <osgUtil/IntersectVisitor>

#include <osg/Camera>
#include <osg/Projection>

namespace osgUtil
{

PickVisitor::PickVisitor(const osg::Viewport* viewport, const osg::Matrixd& proj, const osg::Matrixd& view, float mx,
                         float my)
    : _mx(mx), _my(my), _lastViewport(viewport), _lastProjectionMatrix(proj), _lastViewMatrix(view)
{
    setLODSelectionMode(USE_SEGMENT_START_POINT_AS_EYE_POINT_FOR_LOD_LEVEL_SELECTION);

    // The segment is in eye space, where an absolute transform can still use it.
    IntersectState& state = *_intersectStateStack.back();
    state._view_matrix = new osg::RefMatrix(view);
    state._view_inverse = new osg::RefMatrix(osg::Matrixd::inverse(view));

    const osg::Matrixd toEye = osg::Matrixd::inverse(viewport ? proj * viewport->computeWindowMatrix() : proj);
    const osg::ref_ptr<osg::LineSegment> segment =
        new osg::LineSegment(osg::Vec3d(mx, my, viewport ? 0 : -1) * toEye, osg::Vec3d(mx, my, 1) * toEye);
    addLineSegment(segment.get());
}

void PickVisitor::runNestedPickVisitor(osg::Node& node, const osg::Viewport* viewport, const osg::Matrix& proj,
                                       const osg::Matrix& view, float mx, float my)
{
    PickVisitor nested(viewport, proj, view, mx, my);
    nested.setTraversalMask(getTraversalMask());
    nested.setNodeMaskOverride(getNodeMaskOverride());
    nested.getNodePath() = getNodePath();
    node.traverse(nested);
    _segHitList.merge(nested._segHitList);
}

void PickVisitor::apply(osg::Projection& projection)
{
    runNestedPickVisitor(projection, _lastViewport.get(), projection.getMatrix(), _lastViewMatrix, _mx, _my);
}

void PickVisitor::apply(osg::Camera& camera)
{
    if (camera.isRenderToTextureCamera()) return;

    const auto combined = [&](const osg::Matrixd& own, const osg::Matrixd& outer) {
        if (camera.getReferenceFrame() != osg::Transform::RELATIVE_RF) return own;
        return camera.getTransformOrder() == osg::Camera::POST_MULTIPLY ? outer * own : own * outer;
    };
    runNestedPickVisitor(camera, camera.getViewport() ? camera.getViewport() : _lastViewport.get(),
                         combined(camera.getProjectionMatrix(), _lastProjectionMatrix),
                         combined(camera.getViewMatrix(), _lastViewMatrix), _mx, _my);
}

} // namespace osgUtil
