#include "GlfwWindow.h"

#include "osgViewer/windows/BackEnds.h"

#include <utility>

namespace osgViewer::glfw
{
namespace
{

void hintContext(const ContextRequest& request)
{
    glfwWindowHint(GLFW_CLIENT_API, request.es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, request.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, request.minor);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, request.debug);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, request.forwardCompatible);
    // GLFW refuses a profile for the versions that had none.
    if (!request.es && std::pair(request.major, request.minor) >= std::pair(3, 2))
        glfwWindowHint(GLFW_OPENGL_PROFILE, request.core ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_COMPAT_PROFILE);
}

void hintSurface(const osg::GraphicsContext::Traits& traits)
{
    const std::pair<int, unsigned int> hints[] = {{GLFW_RED_BITS, traits.red},
                                                  {GLFW_GREEN_BITS, traits.green},
                                                  {GLFW_BLUE_BITS, traits.blue},
                                                  {GLFW_ALPHA_BITS, traits.alpha},
                                                  {GLFW_DEPTH_BITS, traits.depth},
                                                  {GLFW_STENCIL_BITS, traits.stencil},
                                                  {GLFW_SAMPLES, traits.samples},
                                                  {GLFW_STEREO, traits.quadBufferStereo},
                                                  {GLFW_DOUBLEBUFFER, traits.doubleBuffer},
                                                  {GLFW_RESIZABLE, traits.supportsResize},
                                                  {GLFW_FLOATING, traits.overrideRedirect},
                                                  {GLFW_DECORATED, traits.windowDecoration && !traits.overrideRedirect},
                                                  {GLFW_VISIBLE, false},
                                                  {GLFW_AUTO_ICONIFY, false}};
    for (const auto& [hint, value] : hints) glfwWindowHint(hint, int(value));
}

int shapeOf(GraphicsWindow::MouseCursor cursor)
{
    switch (cursor)
    {
    case GraphicsWindow::TextCursor: return GLFW_IBEAM_CURSOR;
    case GraphicsWindow::CrosshairCursor: return GLFW_CROSSHAIR_CURSOR;
    case GraphicsWindow::HandCursor: return GLFW_HAND_CURSOR;
    case GraphicsWindow::UpDownCursor:
    case GraphicsWindow::TopSideCursor:
    case GraphicsWindow::BottomSideCursor: return GLFW_VRESIZE_CURSOR;
    case GraphicsWindow::LeftRightCursor:
    case GraphicsWindow::LeftSideCursor:
    case GraphicsWindow::RightSideCursor: return GLFW_HRESIZE_CURSOR;
    default: return GLFW_ARROW_CURSOR;
    }
}

void releaseGlfwThread() { glfwMakeContextCurrent(nullptr); }

} // namespace

std::string Window::open()
{
    if (!start()) return lastError();
    if (_traits->screenNum > 0 && !monitor()) return "there is no screen " + std::to_string(_traits->screenNum);
    const auto* shared = dynamic_cast<const Window*>(_traits->sharedContext.get());
    if (_traits->sharedContext.valid() && !shared) return "it cannot share objects with a context of another toolkit";

    glfwDefaultWindowHints();
    hintContext(ContextRequest(*_traits));
    hintSurface(*_traits);
    // GLFW makes the new context current for a moment.
    claimThread(releaseGlfwThread);
    _window = glfwCreateWindow(_traits->width, _traits->height, _traits->windowName.c_str(), nullptr,
                               shared ? shared->_window : nullptr);
    if (!_window) return lastError();
    if (std::string cause = attachToSystem(); !cause.empty()) return cause;

    giveStateTo(*this);
    _eventQueue->syncWindowRectangleWithGraphicsContext();
    if (!_traits->useCursor) setCursor(NoCursor);
    listen();
    return {};
}

GLFWmonitor* Window::monitor() const
{
    const std::span<GLFWmonitor*> all = monitors();
    return std::size_t(_traits->screenNum) < all.size() ? all[_traits->screenNum] : nullptr;
}

osg::Vec2i Window::screenOrigin() const
{
    osg::Vec2i origin;
    if (GLFWmonitor* screen = monitor()) glfwGetMonitorPos(screen, &origin.x(), &origin.y());
    return origin;
}

void Window::place(int x, int y, int width, int height, bool decorated)
{
    if (_isInherited) return;
    const GLFWvidmode* mode = monitor() ? glfwGetVideoMode(monitor()) : nullptr;
    const bool fillsScreen = mode && !decorated && x == 0 && y == 0 && width == mode->width && height == mode->height;
    const osg::Vec2i origin = screenOrigin();
    glfwSetWindowMonitor(_window, fillsScreen && _realized ? monitor() : nullptr, origin.x() + x, origin.y() + y, width,
                         height, fillsScreen ? mode->refreshRate : GLFW_DONT_CARE);
}

bool Window::realizeImplementation()
{
    if (!_window || _realized) return _realized;
    _realized = true;
    if (_traits->pbuffer) return true;
    place(_traits->x, _traits->y, _traits->width, _traits->height, _traits->windowDecoration);
    glfwShowWindow(_window);
    return true;
}

void Window::closeImplementation()
{
    if (_window) glfwDestroyWindow(_window);
    if (_cursor) glfwDestroyCursor(_cursor);
    _window = nullptr;
    _cursor = nullptr;
    detachFromSystem();
    _realized = false;
}

bool Window::makeCurrentImplementation()
{
    if (!_window) return false;
    claimThread(releaseGlfwThread);
    glfwMakeContextCurrent(_window);
    return glfwGetCurrentContext() == _window;
}

bool Window::releaseContextImplementation()
{
    if (_window && glfwGetCurrentContext() == _window) releaseGlfwThread();
    return true;
}

void Window::swapBuffersImplementation()
{
    if (!_window) return;
    if (const int interval = _swapInterval; std::exchange(_sentSwapInterval, interval) != interval)
        glfwSwapInterval(interval);
    _traits->doubleBuffer ? glfwSwapBuffers(_window) : glFlush();
}

void Window::setSyncToVBlank(bool on)
{
    _traits->vsync = on;
    _swapInterval = on;
}

bool Window::setWindowRectangleImplementation(int x, int y, int width, int height)
{
    if (!_window || _isInherited || width <= 0 || height <= 0) return false;
    place(x, y, width, height, _traits->windowDecoration);
    _eventQueue->windowResize(x, y, width, height);
    return true;
}

bool Window::setWindowDecorationImplementation(bool decorated)
{
    if (!_window) return false;
    glfwSetWindowAttrib(_window, GLFW_DECORATED, decorated);
    place(_traits->x, _traits->y, _traits->width, _traits->height, decorated);
    return true;
}

void Window::grabFocus()
{
    if (_realized && !_traits->pbuffer) glfwFocusWindow(_window);
}

void Window::grabFocusIfPointerInWindow()
{
    if (_realized && glfwGetWindowAttrib(_window, GLFW_HOVERED)) grabFocus();
}

void Window::setWindowName(const std::string& name)
{
    _traits->windowName = name;
    if (_window) glfwSetWindowTitle(_window, name.c_str());
}

void Window::setCursor(MouseCursor cursor)
{
    _traits->useCursor = cursor != NoCursor;
    if (!_window) return;
    glfwSetInputMode(_window, GLFW_CURSOR, _traits->useCursor ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
    GLFWcursor* previous = std::exchange(_cursor, glfwCreateStandardCursor(shapeOf(cursor)));
    glfwSetCursor(_window, _cursor);
    glfwDestroyCursor(previous);
}

} // namespace osgViewer::glfw

namespace osgViewer
{

osg::ref_ptr<osg::GraphicsContext> createGlfwWindow(osg::GraphicsContext::Traits& traits, std::string& cause)
{
    const osg::ref_ptr<glfw::Window> window = new glfw::Window(traits);
    cause = window->open();
    return cause.empty() ? window.get() : nullptr;
}

bool isGlfwWindow(const osg::GraphicsContext* context) { return dynamic_cast<const glfw::Window*>(context) != nullptr; }

} // namespace osgViewer
