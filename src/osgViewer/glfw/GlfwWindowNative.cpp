// What GLFW has no words for: the native handles, and living inside another toolkit's window.
#include "GlfwWindow.h"

#ifdef OSG_HAS_X11

#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_EXPOSE_NATIVE_GLX
#include <GLFW/glfw3native.h>

namespace osgViewer::glfw
{

std::string Window::attachToSystem()
{
    _display = glfwGetX11Display();
    const auto* inherited = dynamic_cast<const WindowData*>(_traits->inheritedWindowData.get());
    if (_traits->inheritedWindowData && (!inherited || !_display)) return "the inherited window is not one of X11";
    // GLFW may have chosen Wayland.
    if (!_display) return {};

    _context = glfwGetGLXContext(_window);
    _nativeWindow = glfwGetX11Window(_window);
    _isInherited = inherited && inherited->_window;
    _nativeParent = _isInherited ? inherited->_window : DefaultRootWindow(_display);
    if (!_isInherited) return {};

    // Xlib's own answer to a bad window is to end the program.
    const XErrorHandler previous = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XWindowAttributes parent;
    const bool exists = XGetWindowAttributes(_display, _nativeParent, &parent);
    XSetErrorHandler(previous);
    if (!exists) return "the inherited window " + std::to_string(_nativeParent) + " does not exist";

    XReparentWindow(_display, _nativeWindow, _nativeParent, 0, 0);
    _traits->width = parent.width;
    _traits->height = parent.height;
    fillInheritedWindow();
    return {};
}

void Window::detachFromSystem()
{
    _display = nullptr;
    _context = nullptr;
    _nativeWindow = _nativeParent = 0;
}

void Window::fillInheritedWindow()
{
    XWindowAttributes parent;
    int width = 0, height = 0;
    glfwGetWindowSize(_window, &width, &height);
    if (XGetWindowAttributes(_display, _nativeParent, &parent) && (parent.width != width || parent.height != height))
        glfwSetWindowSize(_window, parent.width, parent.height);
}

// GLFW moves the pointer only for a window that has the focus, which one that has just opened may not.
void Window::movePointer(double x, double y)
{
    if (!_display) return glfwSetCursorPos(_window, x, y);
    XWarpPointer(_display, None, _nativeWindow, 0, 0, 0, 0, int(x), int(y));
    XSync(_display, False);
}

} // namespace osgViewer::glfw

#else

namespace osgViewer::glfw
{

std::string Window::attachToSystem() { return _traits->inheritedWindowData ? "only X11 windows can be inherited" : ""; }

// Without X11 there are no handles, and no window is ever inherited.
void Window::detachFromSystem() {}
void Window::fillInheritedWindow() {}

void Window::movePointer(double x, double y) { glfwSetCursorPos(_window, x, y); }

} // namespace osgViewer::glfw

#endif
