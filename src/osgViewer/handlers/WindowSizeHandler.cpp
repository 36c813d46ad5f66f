#include <osgViewer/ViewerEventHandlers>

#include "Handling.h"

#include <cmath>
#include <optional>

namespace osgViewer
{
namespace
{

/// A window's rectangle, and the size of its screen.
struct WindowPlace
{
    osg::Vec2 corner, size, screen;

    bool fillsScreen() const { return corner == osg::Vec2() && size == screen; }
};

std::optional<WindowPlace> placeOf(GraphicsWindow* window)
{
    if (!window || !window->getTraits()) return {};
    unsigned int screenWidth = 0, screenHeight = 0;
    if (auto* system = osg::GraphicsContext::getWindowingSystemInterface())
        system->getScreenResolution(*window->getTraits(), screenWidth, screenHeight);
    if (screenWidth == 0 || screenHeight == 0)
    {
        OSG_WARN << "Cannot resize the window: the size of its screen is not known" << std::endl;
        return {};
    }
    int x = 0, y = 0, width = 0, height = 0;
    window->getWindowRectangle(x, y, width, height);
    return WindowPlace{osg::Vec2(x, y), osg::Vec2(width, height), osg::Vec2(screenWidth, screenHeight)};
}

void moveWindow(GraphicsWindow& window, const osg::Vec2& corner, const osg::Vec2& size, bool hasFrame)
{
    window.setWindowDecoration(hasFrame);
    window.setWindowRectangle(int(corner.x()), int(corner.y()), int(size.x()), int(size.y()));
    window.grabFocusIfPointerInWindow();
}

float areaOf(const osg::Vec2& size) { return size.x() * size.y(); }

/// Of the sizes that fit the screen and pass the test, the one nearest in area; -1 if there is none.
template<class Test>
int nearestSize(const std::vector<osg::Vec2>& sizes, const osg::Vec2& screen, const osg::Vec2& wanted, Test passes)
{
    const auto distance = [&](int i) { return std::abs(areaOf(sizes[i]) - areaOf(wanted)); };
    int best = -1;
    for (int i = 0; i < std::ssize(sizes); ++i)
    {
        const bool fits = sizes[i].x() <= screen.x() && sizes[i].y() <= screen.y();
        if (fits && passes(sizes[i]) && (best < 0 || distance(i) < distance(best))) best = i;
    }
    return best;
}

} // namespace

WindowSizeHandler::WindowSizeHandler()
    : _resolutionList{{640, 480},   {800, 600},   {1024, 768},  {1152, 864},  {1280, 720},  {1280, 768},  {1280, 1024},
                      {1440, 900},  {1400, 1050}, {1600, 900},  {1600, 1024}, {1600, 1200}, {1680, 1050}, {1920, 1080},
                      {1920, 1200}, {2048, 1536}, {2560, 2048}, {3200, 2400}, {3840, 2400}}
{}

bool WindowSizeHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    const bool toggles = _toggleFullscreen && releasesKey(event, _keyEventToggleFullscreen);
    const bool grows = _changeWindowedResolution && releasesKey(event, _keyEventWindowedResolutionUp);
    const bool shrinks = _changeWindowedResolution && releasesKey(event, _keyEventWindowedResolutionDown);
    ViewerBase* viewer = toggles || grows || shrinks ? viewerBehind(source) : nullptr;
    if (!viewer) return false;

    const StoppedThreads stopped(viewer);
    ViewerBase::Windows windows;
    viewer->getWindows(windows);
    for (GraphicsWindow* window : windows) toggles ? toggleFullscreen(window) : changeWindowedResolution(window, grows);
    source.requestRedraw();
    return true;
}

void WindowSizeHandler::toggleFullscreen(GraphicsWindow* window)
{
    const std::optional<WindowPlace> place = placeOf(window);
    if (!place) return;

    // A window manager may put a full screen window a little off, so one that has lost its frame here counts too.
    const auto remembered = _windowedRectangles.extract(window);
    if (remembered && !window->getWindowDecoration())
    {
        const osg::Vec4& was = remembered.mapped();
        moveWindow(*window, {was[0], was[1]}, {was[2], was[3]}, true);
    }
    else if (place->fillsScreen())
        moveWindow(*window, place->screen / 4, place->screen / 2, true);
    else
    {
        _windowedRectangles[window].set(place->corner.x(), place->corner.y(), place->size.x(), place->size.y());
        moveWindow(*window, {}, place->screen, false);
    }
}

void WindowSizeHandler::changeWindowedResolution(GraphicsWindow* window, bool increase)
{
    const std::optional<WindowPlace> place = placeOf(window);
    if (!place || (place->fillsScreen() && !window->getWindowDecoration())) return;

    const int next = nearestSize(_resolutionList, place->screen, place->size, [&](const osg::Vec2& size) {
        return increase ? areaOf(size) > areaOf(place->size) : areaOf(size) < areaOf(place->size);
    });
    if (next < 0) return;
    _currentResolutionIndex = next;
    moveWindow(*window, (place->screen - _resolutionList[next]) / 2, _resolutionList[next], true);
}

unsigned int WindowSizeHandler::getNearestResolution(int screenWidth, int screenHeight, int width, int height) const
{
    const osg::Vec2 screen(screenWidth, screenHeight), wanted(width, height);
    return std::max(0, nearestSize(_resolutionList, screen, wanted, [](const osg::Vec2&) { return true; }));
}

void WindowSizeHandler::getUsage(osg::ApplicationUsage& usage) const
{
    if (_toggleFullscreen) usage.addKeyboardMouseBinding(_keyEventToggleFullscreen, "Full screen, or a window");
    if (!_changeWindowedResolution) return;
    usage.addKeyboardMouseBinding(_keyEventWindowedResolutionUp, "A larger window");
    usage.addKeyboardMouseBinding(_keyEventWindowedResolutionDown, "A smaller window");
}

} // namespace osgViewer
