#include <osgViewer/GraphicsWindow>

#include "BackEnds.h"
#include "osg/util/WarnOnce.h"

#include <osgViewer/View>

#include <algorithm>
#include <tuple>

namespace osgViewer
{
namespace
{

bool cannot(const GraphicsWindow& window, const char* action)
{
    osg::warnOnce(std::string(window.className()) + " cannot " + action);
    return false;
}

void setRectangle(osg::GraphicsContext::Traits& traits, int x, int y, int width, int height)
{
    std::tie(traits.x, traits.y, traits.width, traits.height) = std::tie(x, y, width, height);
}

} // namespace

GraphicsWindow::GraphicsWindow() : _eventQueue(new osgGA::EventQueue) { _eventQueue->setGraphicsContext(this); }

bool GraphicsWindow::checkEvents() { return !_eventQueue->empty(); }

void GraphicsWindow::setWindowRectangle(int x, int y, int width, int height)
{
    if (setWindowRectangleImplementation(x, y, width, height)) resized(x, y, width, height);
}

void GraphicsWindow::getWindowRectangle(int& x, int& y, int& width, int& height)
{
    if (_traits) std::tie(x, y, width, height) = std::tie(_traits->x, _traits->y, _traits->width, _traits->height);
}

void GraphicsWindow::setWindowDecoration(bool flag)
{
    if (setWindowDecorationImplementation(flag) && _traits) _traits->windowDecoration = flag;
}

std::string GraphicsWindow::getWindowName() { return _traits ? _traits->windowName : std::string(); }

void GraphicsWindow::useCursor(bool cursorOn) { setCursor(cursorOn ? InheritCursor : NoCursor); }

void GraphicsWindow::getSwapGroup(bool& on, GLuint& group, GLuint& barrier) const
{
    on = _traits && _traits->swapGroupEnabled;
    group = _traits ? _traits->swapGroup : 0;
    barrier = _traits ? _traits->swapBarrier : 0;
}

bool GraphicsWindow::setWindowRectangleImplementation(int, int, int, int)
{
    return cannot(*this, "move or resize itself");
}
bool GraphicsWindow::setWindowDecorationImplementation(bool) { return cannot(*this, "change its decoration"); }
void GraphicsWindow::grabFocus() { cannot(*this, "take the focus"); }
void GraphicsWindow::grabFocusIfPointerInWindow() { cannot(*this, "take the focus"); }
void GraphicsWindow::raiseWindow() { cannot(*this, "raise itself"); }
void GraphicsWindow::setWindowName(const std::string&) { cannot(*this, "change its title"); }
void GraphicsWindow::setCursor(MouseCursor) { cannot(*this, "change the cursor"); }
void GraphicsWindow::setSyncToVBlank(bool) { cannot(*this, "change its swap interval"); }
void GraphicsWindow::setSwapGroup(bool, GLuint, GLuint) { cannot(*this, "join a swap group"); }
bool GraphicsWindow::valid() const { return cannot(*this, "tell whether it is valid"); }
bool GraphicsWindow::realizeImplementation() { return cannot(*this, "be realized"); }
bool GraphicsWindow::isRealizedImplementation() const { return cannot(*this, "tell whether it is realized"); }
void GraphicsWindow::closeImplementation() { cannot(*this, "close itself"); }
bool GraphicsWindow::makeCurrentImplementation() { return cannot(*this, "be made current"); }
bool GraphicsWindow::makeContextCurrentImplementation(GraphicsContext*)
{
    return cannot(*this, "read from another context");
}
bool GraphicsWindow::releaseContextImplementation() { return cannot(*this, "release its context"); }
void GraphicsWindow::bindPBufferToTextureImplementation(GLenum) { cannot(*this, "be bound as a texture"); }
void GraphicsWindow::swapBuffersImplementation() { cannot(*this, "swap buffers"); }

void GraphicsWindow::getViews(Views& views)
{
    views.clear();
    for (osg::Camera* camera : _cameras)
    {
        auto* view = dynamic_cast<View*>(camera->getView());
        if (view && std::ranges::count(views, view) == 0) views.push_back(view);
    }
}

void GraphicsWindow::requestRedraw()
{
    Views views;
    getViews(views);
    for (View* view : views) view->requestRedraw();
}

GraphicsWindowEmbedded::GraphicsWindowEmbedded(osg::GraphicsContext::Traits* traits)
{
    _traits = traits;
    init();
}

GraphicsWindowEmbedded::GraphicsWindowEmbedded(int x, int y, int width, int height)
{
    _traits = new Traits;
    setRectangle(*_traits, x, y, width, height);
    init();
}

void GraphicsWindowEmbedded::init()
{
    if (!getState()) giveStateTo(*this);
    _eventQueue->syncWindowRectangleWithGraphicsContext();
}

} // namespace osgViewer
