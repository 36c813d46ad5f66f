#pragma once

#include "GlfwKeyboard.h"
#include "GlfwLibrary.h"

#include <osg/Vec2d>
#include <osg/Vec2i>
#include <osgViewer/GraphicsWindow>

#include <atomic>

#ifdef OSG_HAS_X11
#include <osgViewer/api/X11/GraphicsWindowX11>
#endif

namespace osgViewer::glfw
{

#ifdef OSG_HAS_X11
using WindowBase = GraphicsWindowX11;
#else
using WindowBase = GraphicsWindow;
#endif

/// Positions are relative to the traits' screen. Only the main thread may make, change, poll or close a window.
class Window : public WindowBase
{
public:
    explicit Window(Traits& traits) : _swapInterval(traits.vsync) { _traits = &traits; }

    const char* className() const override { return "GlfwWindow"; }

    /// Makes the window, hidden. Returns the cause if it fails, and otherwise nothing.
    std::string open();

    bool valid() const override { return _window != nullptr; }
    bool realizeImplementation() override;
    bool isRealizedImplementation() const override { return _realized; }
    void closeImplementation() override;
    bool makeCurrentImplementation() override;
    bool releaseContextImplementation() override;
    void swapBuffersImplementation() override;

    bool checkEvents() override;
    bool setWindowRectangleImplementation(int x, int y, int width, int height) override;
    bool setWindowDecorationImplementation(bool decorated) override;
    void grabFocus() override;
    void grabFocusIfPointerInWindow() override;
    void raiseWindow() override { grabFocus(); }
    void setWindowName(const std::string& name) override;
    void setCursor(MouseCursor cursor) override;
    void setSyncToVBlank(bool on) override;
    void requestWarpPointer(float x, float y) override;

protected:
    ~Window() override { close(true); }

private:
    static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

    GLFWmonitor* monitor() const;
    osg::Vec2i screenOrigin() const;
    void place(int x, int y, int width, int height, bool decorated);

    /// Returns the cause if it fails, and otherwise nothing.
    std::string attachToSystem();
    void detachFromSystem();
    void fillInheritedWindow();
    void movePointer(double x, double y);

    void listen();
    osg::Vec2f pixelsPerUnit() const;
    void pointerMoved(double x, double y);
    void buttonChanged(int button, bool down, int modifiers);
    void scrolled(double x, double y);
    void followGeometry();

    GLFWwindow* _window = nullptr;
    GLFWcursor* _cursor = nullptr;
    Keyboard _keyboard;
    osg::Vec2d _unsentScroll;
    bool _realized = false;
    bool _isInherited = false;
    std::atomic<int> _swapInterval; ///< the draw thread sends it, since that needs the context
    int _sentSwapInterval = -1;
    bool _geometryChanged = false;
};

} // namespace osgViewer::glfw
