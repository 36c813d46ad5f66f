#include <osgViewer/ViewerEventHandlers>

#include <osg/TextureRectangle>
#include <osgUtil/LineSegmentIntersector>

#include <cmath>

namespace osgViewer
{

InteractiveImageHandler::InteractiveImageHandler() = default;

InteractiveImageHandler::InteractiveImageHandler(osg::Image* image) : _image(image) {}

InteractiveImageHandler::InteractiveImageHandler(osg::Image* image, osg::Texture2D* texture, osg::Camera* camera)
    : _image(image), _texture(texture), _fullscreen(true), _camera(camera)
{
    if (const osg::Viewport* viewport = camera ? camera->getViewport() : nullptr)
        resize(int(viewport->width()), int(viewport->height()));
}

InteractiveImageHandler::InteractiveImageHandler(const InteractiveImageHandler& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osgGA::GUIEventHandler(other, copyop),
      osg::DrawableCullCallback(other, copyop), _image(other._image), _texture(other._texture),
      _fullscreen(other._fullscreen), _camera(other._camera)
{}

InteractiveImageHandler::~InteractiveImageHandler() = default;

bool InteractiveImageHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source, osg::Object*,
                                     osg::NodeVisitor* visitor)
{
    using Input = osgGA::GUIEventAdapter;
    if (event.getHandled() || !_image.valid()) return false;
    const Input::EventType type = event.getEventType();

    if (type == Input::RESIZE && _fullscreen && _camera.valid())
    {
        _camera->setViewport(0, 0, event.getWindowWidth(), event.getWindowHeight());
        resize(event.getWindowWidth(), event.getWindowHeight());
        return true;
    }
    const bool isKey = type & (Input::KEYDOWN | Input::KEYUP);
    const bool isPointer = type & (Input::MOVE | Input::DRAG | Input::PUSH | Input::RELEASE | Input::DOUBLECLICK);
    int x = 0, y = 0;
    if (!(isKey || isPointer) || !mousePosition(dynamic_cast<View*>(&source), visitor, event, x, y)) return false;
    return isKey ? _image->sendKeyEvent(event.getKey(), type == Input::KEYDOWN)
                 : _image->sendPointerEvent(x, y, event.getButtonMask());
}

bool InteractiveImageHandler::mousePosition(View* view, osg::NodeVisitor* visitor, const osgGA::GUIEventAdapter& event,
                                            int& x, int& y) const
{
    if (!view || !_image.valid()) return false;
    osg::Vec3 pixel(event.getX(), event.getY(), 0);
    if (!_fullscreen)
    {
        osgUtil::LineSegmentIntersector::Intersections hits;
        const bool hasPath = visitor && !visitor->getNodePath().empty();
        hasPath ? view->computeIntersections(event, visitor->getNodePath(), hits)
                : view->computeIntersections(event, hits);
        if (hits.empty()) return false;

        const osg::Texture* texture = hits.begin()->getTextureLookUp(pixel);
        if (!texture || (!hasPath && texture->getImage(0) != _image.get())) return false;
        if (!dynamic_cast<const osg::TextureRectangle*>(texture))
            pixel = osg::componentMultiply(pixel, osg::Vec3(_image->s(), _image->t(), 0));
    }
    x = int(std::floor(pixel.x()));
    y = int(std::floor(pixel.y()));
    return true;
}

bool InteractiveImageHandler::cull(osg::NodeVisitor* visitor, osg::Drawable*, osg::RenderInfo*) const
{
    if (osg::ref_ptr<osg::Image> image; visitor && _image.lock(image))
        image->setFrameLastRendered(visitor->getFrameStamp());
    return false;
}

void InteractiveImageHandler::resize(int width, int height)
{
    if (width <= 0 || height <= 0) return;
    if (_image.valid()) _image->scaleImage(width, height, 1);
    if (_texture.valid()) _texture->setTextureSize(width, height);
}

} // namespace osgViewer
