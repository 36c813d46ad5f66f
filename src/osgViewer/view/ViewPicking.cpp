// What lies under the pointer.
#include <osgViewer/View>

namespace osgViewer
{
namespace
{

using osgUtil::Intersector;
using Hits = osgUtil::LineSegmentIntersector::Intersections;

bool pickBelow(osg::Node& root, const osg::ref_ptr<osgUtil::LineSegmentIntersector>& ray, osg::Node::NodeMask mask,
               Hits& hits)
{
    osgUtil::IntersectionVisitor visitor(ray.get());
    visitor.setTraversalMask(mask);
    root.accept(visitor);
    hits = ray->getIntersections();
    return !hits.empty();
}

/// The innermost camera that the event's pointer was found in, or null.
const osg::Camera* lastCameraOf(const osgGA::GUIEventAdapter& event)
{
    const unsigned int count = event.getNumPointerData();
    return count > 0 ? dynamic_cast<const osg::Camera*>(event.getPointerData(count - 1)->object.get()) : nullptr;
}

} // namespace

bool View::computeIntersections(const osg::Camera* camera, Intersector::CoordinateFrame frame, float x, float y,
                                Hits& hits, osg::Node::NodeMask mask)
{
    hits.clear();
    return camera &&
           pickBelow(*const_cast<osg::Camera*>(camera), new osgUtil::LineSegmentIntersector(frame, x, y), mask, hits);
}

bool View::computeIntersections(const osg::Camera* camera, Intersector::CoordinateFrame frame, float x, float y,
                                const osg::NodePath& path, Hits& hits, osg::Node::NodeMask mask)
{
    hits.clear();
    if (!camera || path.empty()) return false;

    // The last node applies its own transform when it is visited.
    osg::Matrixd toFrame = osg::computeLocalToWorld(osg::NodePath(path.begin(), path.end() - 1));
    if (frame != Intersector::MODEL) toFrame.postMult(camera->getViewMatrix());
    if (frame == Intersector::PROJECTION || frame == Intersector::WINDOW)
        toFrame.postMult(camera->getProjectionMatrix());
    if (frame == Intersector::WINDOW && camera->getViewport())
        toFrame.postMult(camera->getViewport()->computeWindowMatrix());

    osg::Matrixd toLocal;
    if (!toLocal.invert(toFrame)) return false;
    const osg::Vec3d start(x, y, frame == Intersector::PROJECTION ? -1 : 0), end(x, y, 1);
    return pickBelow(*path.back(), new osgUtil::LineSegmentIntersector(start * toLocal, end * toLocal), mask, hits);
}

bool View::computeIntersections(float x, float y, Hits& hits, osg::Node::NodeMask mask)
{
    const osg::Camera* camera = getCameraContainingPosition(x, y, x, y);
    return computeIntersections(camera, Intersector::WINDOW, x, y, hits, mask);
}

bool View::computeIntersections(float x, float y, const osg::NodePath& path, Hits& hits, osg::Node::NodeMask mask)
{
    const osg::Camera* camera = getCameraContainingPosition(x, y, x, y);
    return computeIntersections(camera, Intersector::WINDOW, x, y, path, hits, mask);
}

bool View::computeIntersections(const osgGA::GUIEventAdapter& event, Hits& hits, osg::Node::NodeMask mask)
{
    const osg::Camera* camera = lastCameraOf(event);
    if (!camera) return computeIntersections(event.getX(), event.getY(), hits, mask);
    return computeIntersections(camera, Intersector::PROJECTION, event.getXnormalized(), event.getYnormalized(), hits,
                                mask);
}

bool View::computeIntersections(const osgGA::GUIEventAdapter& event, const osg::NodePath& path, Hits& hits,
                                osg::Node::NodeMask mask)
{
    const osg::Camera* camera = lastCameraOf(event);
    if (!camera) return computeIntersections(event.getX(), event.getY(), path, hits, mask);
    return computeIntersections(camera, Intersector::PROJECTION, event.getXnormalized(), event.getYnormalized(), path,
                                hits, mask);
}

} // namespace osgViewer
