#pragma once

#include <osgGA/GUIActionAdapter>
#include <osgGA/GUIEventAdapter>

#include <algorithm>
#include <numeric>

// How manipulators read the pointer.
namespace osgGA
{

/// In normalised coordinates.
inline osg::Vec2d dragBetween(const GUIEventAdapter& from, const GUIEventAdapter& to)
{
    return {to.getXnormalized() - from.getXnormalized(), to.getYnormalized() - from.getYnormalized()};
}

inline double secondsBetween(const GUIEventAdapter& from, const GUIEventAdapter& to)
{
    return std::max(to.getTime() - from.getTime(), 0.0);
}

/// The mask of the buttons that are down. Left with right, or Ctrl with right, stands for the middle one.
inline int buttonOf(const GUIEventAdapter& event)
{
    constexpr int left = GUIEventAdapter::LEFT_MOUSE_BUTTON, right = GUIEventAdapter::RIGHT_MOUSE_BUTTON;
    const int buttons = event.getButtonMask();
    const bool withCtrl = event.getModKeyMask() & GUIEventAdapter::MODKEY_CTRL;
    return buttons == (left | right) || (buttons == right && withCtrl) ? GUIEventAdapter::MIDDLE_MOUSE_BUTTON : buttons;
}

/// A pointer that rests before its release throws nothing.
inline bool letsGoWithoutPause(const GUIEventAdapter& release, const GUIEventAdapter* lastDrag)
{
    constexpr double longestPause = 0.02;
    return release.getButtonMask() == 0 && lastDrag && secondsBetween(*lastDrag, release) <= longestPause;
}

inline bool isFastEnoughToThrow(const GUIEventAdapter* from, const GUIEventAdapter* to)
{
    constexpr double slowest = 0.1; // Normalised units a second.
    return from && to && dragBetween(*from, *to).length() > slowest * secondsBetween(*from, *to);
}

/// 1 for a wheel step down, -1 for one up, and 0 for any other scrolling.
inline int notchesTowardsUser(const GUIEventAdapter& event)
{
    const GUIEventAdapter::ScrollingMotion motion = event.getScrollingMotion();
    return int(motion == GUIEventAdapter::SCROLL_DOWN) - int(motion == GUIEventAdapter::SCROLL_UP);
}

/// About the half height of the default view at that depth, so that the scene follows the pointer.
inline osg::Vec2d panFor(const osg::Vec2d& drag, double depth) { return drag * (-0.3 * depth); }

inline osg::Vec2f middleOf(const GUIEventAdapter& event)
{
    return {std::midpoint(event.getXmin(), event.getXmax()), std::midpoint(event.getYmin(), event.getYmax())};
}

/// In radians a second, with the pointer at the edge of the window.
inline constexpr double fullSteeringRate = 50 * osg::PI / 180;

} // namespace osgGA
