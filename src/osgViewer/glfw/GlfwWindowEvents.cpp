#include "GlfwWindow.h"

#include <algorithm>
#include <utility>

namespace osgViewer::glfw
{

void Window::listen()
{
    glfwSetWindowUserPointer(_window, this);
    glfwSetInputMode(_window, GLFW_LOCK_KEY_MODS, GLFW_TRUE);

    glfwSetCursorPosCallback(_window, [](GLFWwindow* w, double x, double y) { of(w).pointerMoved(x, y); });
    glfwSetScrollCallback(_window, [](GLFWwindow* w, double x, double y) { of(w).scrolled(x, y); });
    glfwSetMouseButtonCallback(_window, [](GLFWwindow* w, int button, int action, int modifiers) {
        of(w).buttonChanged(button, action == GLFW_PRESS, modifiers);
    });
    glfwSetKeyCallback(_window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        of(w)._keyboard.keyChanged(*of(w)._eventQueue, key, scancode, action != GLFW_RELEASE, modifiers);
    });
    glfwSetCharCallback(_window, [](GLFWwindow* w, unsigned int character) {
        of(w)._keyboard.characterTyped(*of(w)._eventQueue, character);
    });
    glfwSetWindowCloseCallback(_window, [](GLFWwindow* w) { of(w)._eventQueue->closeWindow(); });
    glfwSetWindowRefreshCallback(_window, [](GLFWwindow* w) { of(w).requestRedraw(); });

    const auto noteGeometry = [](GLFWwindow* w, int, int) { of(w)._geometryChanged = true; };
    glfwSetFramebufferSizeCallback(_window, noteGeometry);
    glfwSetWindowPosCallback(_window, noteGeometry);
}

bool Window::checkEvents()
{
    if (_realized)
    {
        if (_isInherited) fillInheritedWindow();
        glfwPollEvents();
        _keyboard.flush(*_eventQueue);
        if (std::exchange(_geometryChanged, false)) followGeometry();
    }
    return GraphicsWindow::checkEvents();
}

void Window::followGeometry()
{
    int x = 0, y = 0, width = 0, height = 0;
    glfwGetFramebufferSize(_window, &width, &height);
    glfwGetWindowPos(_window, &x, &y);
    const osg::Vec2i origin = screenOrigin();
    x -= origin.x();
    y -= origin.y();
    const bool same = x == _traits->x && y == _traits->y && width == _traits->width && height == _traits->height;
    if (same || width == 0 || height == 0) return;

    resized(x, y, width, height);
    _eventQueue->windowResize(x, y, width, height);
    requestRedraw();
}

// Events are in pixels, but on a scaled display GLFW measures the pointer in larger units.
osg::Vec2f Window::pixelsPerUnit() const
{
    int width = 0, height = 0, pixelsAcross = 0, pixelsDown = 0;
    glfwGetWindowSize(_window, &width, &height);
    glfwGetFramebufferSize(_window, &pixelsAcross, &pixelsDown);
    return width > 0 && height > 0 ? osg::Vec2f(float(pixelsAcross) / width, float(pixelsDown) / height)
                                   : osg::Vec2f(1, 1);
}

void Window::pointerMoved(double x, double y)
{
    const osg::Vec2f scale = pixelsPerUnit();
    _keyboard.flush(*_eventQueue);
    _eventQueue->mouseMotion(float(x) * scale.x(), float(y) * scale.y());
}

void Window::requestWarpPointer(float x, float y)
{
    if (!_realized) return;
    const osg::Vec2f scale = pixelsPerUnit();
    movePointer(x / scale.x(), y / scale.y());
    _eventQueue->mouseWarped(x, y);
}

void Window::buttonChanged(int button, bool down, int modifiers)
{
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    const unsigned int number = button == GLFW_MOUSE_BUTTON_LEFT ? 1 : button == GLFW_MOUSE_BUTTON_MIDDLE ? 2 : 3;
    _keyboard.flush(*_eventQueue);
    syncModifiers(*_eventQueue, modifiers);

    // Not glfwGetCursorPos: that tells where the pointer is now, which may be after the drag that follows.
    const osgGA::GUIEventAdapter& last = *_eventQueue->getCurrentEventState();
    down ? _eventQueue->mouseButtonPress(last.getX(), last.getY(), number)
         : _eventQueue->mouseButtonRelease(last.getX(), last.getY(), number);
}

void Window::scrolled(double x, double y)
{
    using Event = osgGA::GUIEventAdapter;
    // A touch pad sends fractions of a wheel step.
    const auto sendSteps = [this](double& unsent, Event::ScrollingMotion positive, Event::ScrollingMotion negative) {
        for (; unsent >= 1; unsent -= 1) _eventQueue->mouseScroll(positive);
        for (; unsent <= -1; unsent += 1) _eventQueue->mouseScroll(negative);
    };
    _unsentScroll += osg::Vec2d(x, y);
    sendSteps(_unsentScroll.x(), Event::SCROLL_LEFT, Event::SCROLL_RIGHT);
    sendSteps(_unsentScroll.y(), Event::SCROLL_UP, Event::SCROLL_DOWN);
}

} // namespace osgViewer::glfw
