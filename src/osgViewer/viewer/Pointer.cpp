#include "Pointer.h"

#include "osgViewer/view/Cameras.h"

#include <osg/TextureRectangle>

#include <algorithm>

namespace osgViewer
{
namespace
{

/// Turns the event's y upwards and starts its pointer data with the place in the window. False if it has no window.
bool locateInWindow(osgGA::GUIEventAdapter& event)
{
    auto* window = dynamic_cast<GraphicsWindow*>(event.getGraphicsContext());
    if (!window || !window->getTraits()) return false;
    const float width = float(window->getTraits()->width), height = float(window->getTraits()->height);
    const float y = event.getMouseYOrientation() == osgGA::GUIEventAdapter::Y_INCREASING_UPWARDS
                        ? event.getY()
                        : height - 1 - event.getY();
    event.setPointerDataList({new osgGA::PointerData(window, event.getX(), 0, width - 1, y, 0, height - 1)});
    event.setMouseYOrientationAndUpdateCoords(osgGA::GUIEventAdapter::Y_INCREASING_UPWARDS);
    return true;
}

osg::Vec3d pixelOf(const osgGA::GUIEventAdapter& event)
{
    if (event.getNumPointerData() == 0) return {event.getX(), event.getY(), 0};
    return {event.getPointerData(0u)->x, event.getPointerData(0u)->y, 0};
}

void locateInCamera(osg::Camera& camera, osgGA::GUIEventAdapter& event)
{
    const osg::Viewport& area = *camera.getViewport();
    const osg::Vec3d pixel = pixelOf(event);
    const auto normalized = [](double offset, double size) { return float(2 * offset / std::max(size - 1, 1.0) - 1); };
    event.addPointerData(new osgGA::PointerData(&camera, normalized(pixel.x() - area.x(), area.width()), -1, 1,
                                                normalized(pixel.y() - area.y(), area.height()), -1, 1));
}

void addPlaceInMaster(const osg::Vec3d& inWorld, osg::Camera& master, osgGA::GUIEventAdapter& event)
{
    const osg::Vec3d place = inWorld * (master.getViewMatrix() * master.getProjectionMatrix());
    event.addPointerData(new osgGA::PointerData(&master, float(place.x()), -1, 1, float(place.y()), -1, 1));
}

const osg::Texture* flatTargetOf(const osg::Camera& camera)
{
    const auto found = camera.getBufferAttachmentMap().find(osg::Camera::COLOR_BUFFER);
    const osg::Texture* texture =
        found == camera.getBufferAttachmentMap().end() ? nullptr : found->second._texture.get();
    return texture && texture->getTextureTarget() != GL_TEXTURE_CUBE_MAP ? texture : nullptr;
}

/// Follows the pointer through a mesh that shows another slave's picture, as for keystone correction.
void locateThroughMesh(osg::Camera& camera, osg::View& view, osgGA::GUIEventAdapter& event)
{
    std::vector<osg::Camera*> sources = camerasOf(view);
    std::erase_if(sources, [](const osg::Camera* source) { return !flatTargetOf(*source); });
    if (sources.empty()) return;

    const osg::Vec3d pixel = pixelOf(event);
    const osg::ref_ptr<osgUtil::LineSegmentIntersector> ray =
        new osgUtil::LineSegmentIntersector(osgUtil::Intersector::WINDOW, pixel.x(), pixel.y());
    osgUtil::IntersectionVisitor visitor(ray.get());
    camera.accept(visitor);
    osg::Vec3 place;
    const osg::Texture* texture =
        ray->containsIntersections() ? ray->getFirstIntersection().getTextureLookUp(place) : nullptr;
    const auto source =
        std::ranges::find(sources, texture, [](const osg::Camera* each) { return flatTargetOf(*each); });
    if (source == sources.end()) return;

    if (texture->getTextureTarget() == GL_TEXTURE_RECTANGLE)
        place = osg::componentDivide(place, osg::Vec3(texture->getTextureWidth(), texture->getTextureHeight(), 1));
    const osg::Matrixd toWorld = osg::Matrixd::inverse((*source)->getViewMatrix() * (*source)->getProjectionMatrix());
    addPlaceInMaster(osg::Vec3d(place.x() * 2 - 1, place.y() * 2 - 1, -1) * toWorld, *view.getCamera(), event);
}

} // namespace

void locateInMaster(osg::Camera& camera, osgGA::GUIEventAdapter& event)
{
    osg::View* view = camera.getView();
    const osg::View::Slave* slave = view ? view->findSlaveForCamera(&camera) : nullptr;
    if (!slave || !view->getCamera() || !camera.getViewport()) return;
    if (camera.getReferenceFrame() == osg::Transform::RELATIVE_RF)
        addPlaceInMaster(pixelOf(event) * osg::Matrixd::inverse(worldToWindow(camera)), *view->getCamera(), event);
    else if (!slave->_useMastersSceneData)
        locateThroughMesh(camera, *view, event);
}

void locateUnderPointer(const ViewerBase::Views& views, osgGA::GUIEventAdapter& event)
{
    if (!locateInWindow(event)) return;
    const auto order = [](const osg::Camera* camera) {
        return std::pair(camera->getRenderOrder(), camera->getRenderOrderNum());
    };
    const osg::Vec3d pixel = pixelOf(event);
    osg::Camera* topmost = nullptr;
    for (osg::Camera* camera : event.getGraphicsContext()->getCameras())
    {
        const bool isOurs = std::count(views.begin(), views.end(), camera->getView()) > 0;
        const bool isUnder = isOurs && takesPointer(*camera) && viewportContains(*camera, pixel.x(), pixel.y());
        if (isUnder && (!topmost || order(camera) >= order(topmost))) topmost = camera;
    }
    if (!topmost) return;
    locateInCamera(*topmost, event);
    locateInMaster(*topmost, event);
}

void locateAsBefore(const osgGA::GUIEventAdapter& earlier, osgGA::GUIEventAdapter& event)
{
    osg::Camera* camera = cameraUnderPointer(earlier);
    if (!locateInWindow(event) || !camera || !camera->getViewport()) return;
    locateInCamera(*camera, event);
    locateInMaster(*camera, event);
}

osg::Camera* cameraUnderPointer(const osgGA::GUIEventAdapter& event)
{
    return event.getNumPointerData() >= 2 ? dynamic_cast<osg::Camera*>(event.getPointerData(1u)->object.get())
                                          : nullptr;
}

} // namespace osgViewer
