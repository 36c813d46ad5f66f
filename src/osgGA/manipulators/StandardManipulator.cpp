#include <osgGA/StandardManipulator>

#include "Pointer.h"
#include "Surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace osgGA
{
namespace
{

const osg::Camera* masterCameraOf(GUIActionAdapter& actions)
{
    const osg::View* view = actions.asView();
    return view ? view->getCamera() : nullptr;
}

} // namespace

int StandardManipulator::numRelativeFlagsAllocated = 0;

int StandardManipulator::allocateRelativeFlag() { return numRelativeFlagsAllocated++; }

void StandardManipulator::setRelativeFlag(int index, bool value)
{
    _relativeFlags = (_relativeFlags & ~(1 << index)) | int(value) << index;
}

StandardManipulator::StandardManipulator(int flags) : _flags(flags) {}

StandardManipulator::StandardManipulator(const StandardManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), CameraManipulator(other, copyOp),
      _allowThrow(other._allowThrow), _node(copyOp(other._node.get())), _modelSize(other._modelSize),
      _verticalAxisFixed(other._verticalAxisFixed), _flags(other._flags), _relativeFlags(other._relativeFlags)
{}

void StandardManipulator::setNode(osg::Node* node)
{
    _node = node;
    _modelSize = node ? node->getBound().radius() : 0.0;
    if (_autoComputeHomePosition) computeHomePosition(nullptr, _flags & COMPUTE_HOME_USING_BBOX);
}

void StandardManipulator::setAnimationTime(const double seconds)
{
    if (seconds > 0 && !_animationData) allocAnimationData();
    if (seconds > 0)
    {
        _animationData->_animationTime = seconds;
        return;
    }
    finishAnimation();
    _animationData = nullptr;
}

void StandardManipulator::finishAnimation()
{
    _thrown = false;
    if (!isAnimating()) return;
    _animationData->_isAnimating = false;
    applyAnimationStep(1.0, std::exchange(_animationData->_phase, 1.0));
}

void StandardManipulator::goHome(const osg::Camera* camera)
{
    if (_autoComputeHomePosition) computeHomePosition(camera, _flags & COMPUTE_HOME_USING_BBOX);
    if (_animationData) _animationData->_isAnimating = false;
    flushMouseEventStack();
    _thrown = false;
    setTransformation(_homeEye, _homeCenter, _homeUp);
}

void StandardManipulator::home(double) { goHome(nullptr); }

void StandardManipulator::home(const GUIEventAdapter&, GUIActionAdapter& us)
{
    goHome(masterCameraOf(us));
    us.requestContinuousUpdate(false);
    us.requestRedraw();
}

void StandardManipulator::init(const GUIEventAdapter&, GUIActionAdapter& us)
{
    _thrown = false;
    us.requestContinuousUpdate(false);
    flushMouseEventStack();
}

void StandardManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(getManipulatorName() + ": Space", "Go back to the home position");
}

bool StandardManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const GUIEventAdapter::EventType type = ea.getEventType();
    if (ea.getHandled() && type != GUIEventAdapter::FRAME && type != GUIEventAdapter::RESIZE) return false;
    switch (type)
    {
    case GUIEventAdapter::PUSH: return handleMousePush(ea, us);
    case GUIEventAdapter::RELEASE: return handleMouseRelease(ea, us);
    case GUIEventAdapter::DRAG: return handleMouseDrag(ea, us);
    case GUIEventAdapter::MOVE: return handleMouseMove(ea, us);
    case GUIEventAdapter::KEYDOWN: return handleKeyDown(ea, us);
    case GUIEventAdapter::KEYUP: return handleKeyUp(ea, us);
    case GUIEventAdapter::FRAME: return handleFrame(ea, us);
    case GUIEventAdapter::RESIZE: return handleResize(ea, us);
    case GUIEventAdapter::SCROLL: return (_flags & PROCESS_MOUSE_WHEEL) && handleMouseWheel(ea, us);
    default: return false;
    }
}

bool StandardManipulator::handleFrame(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _delta_frame_time = ea.getTime() - std::exchange(_last_frame_time, ea.getTime());
    if (_thrown && performMovement()) us.requestRedraw();
    if (isAnimating()) performAnimationMovement(ea, us);
    return false;
}

bool StandardManipulator::handleResize(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    us.requestRedraw();
    init(ea, us);
    return true;
}

bool StandardManipulator::handleMouseDrag(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _thrown = false;
    us.requestContinuousUpdate(false);
    addMouseEvent(ea);
    if (performMovement()) us.requestRedraw();
    return true;
}

bool StandardManipulator::handleMousePush(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    flushMouseEventStack();
    return StandardManipulator::handleMouseDrag(ea, us);
}

bool StandardManipulator::handleMouseRelease(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool letGoInMotion = letsGoWithoutPause(ea, _ga_t0.get()) && isMouseMoving();
    if (!letGoInMotion || !_allowThrow) return StandardManipulator::handleMousePush(ea, us);

    // The last two drag events stay, and each frame repeats the step between them.
    _thrown = performMovement();
    us.requestContinuousUpdate(_thrown);
    us.requestRedraw();
    return true;
}

bool StandardManipulator::handleKeyDown(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool isHomeKey = ea.getKey() == GUIEventAdapter::KEY_Space;
    if (isHomeKey) home(ea, us);
    return isHomeKey;
}

bool StandardManipulator::handleMouseMove(const GUIEventAdapter&, GUIActionAdapter&) { return false; }
bool StandardManipulator::handleKeyUp(const GUIEventAdapter&, GUIActionAdapter&) { return false; }
bool StandardManipulator::handleMouseWheel(const GUIEventAdapter&, GUIActionAdapter&) { return false; }

bool StandardManipulator::handleMouseDeltaMovement(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const osg::Vec2f offset(ea.getX() - _mouseCenterX, ea.getY() - _mouseCenterY);
    // Warping the pointer back to the centre makes an event of its own.
    if (offset.length2() == 0) return false;
    centerMousePointer(ea, us);
    addMouseEvent(ea);
    return performMouseDeltaMovement(offset.x(), offset.y());
}

bool StandardManipulator::performMovement()
{
    if (!_ga_t0 || !_ga_t1) return false;
    const osg::Vec2d drag = dragBetween(*_ga_t1, *_ga_t0);
    if (drag.length2() == 0) return false;

    const double seconds = std::max(_ga_t0->getTime() - _ga_t1->getTime(), 0.0);
    switch (buttonOf(*_ga_t1))
    {
    case GUIEventAdapter::LEFT_MOUSE_BUTTON: return performMovementLeftMouseButton(seconds, drag.x(), drag.y());
    case GUIEventAdapter::RIGHT_MOUSE_BUTTON: return performMovementRightMouseButton(seconds, drag.x(), drag.y());
    case GUIEventAdapter::MIDDLE_MOUSE_BUTTON: return performMovementMiddleMouseButton(seconds, drag.x(), drag.y());
    default: return false;
    }
}

bool StandardManipulator::performMovementLeftMouseButton(double, double, double) { return false; }
bool StandardManipulator::performMovementMiddleMouseButton(double, double, double) { return false; }
bool StandardManipulator::performMovementRightMouseButton(double, double, double) { return false; }
bool StandardManipulator::performMouseDeltaMovement(float, float) { return false; }
void StandardManipulator::applyAnimationStep(double, double) {}

bool StandardManipulator::performAnimationMovement(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    AnimationData& animation = *_animationData;
    const double phase = std::clamp((ea.getTime() - animation._startTime) / animation._animationTime, 0.0, 1.0);
    applyAnimationStep(phase, std::exchange(animation._phase, phase));
    animation._isAnimating = phase < 1;
    us.requestContinuousUpdate(animation._isAnimating || _thrown);
    us.requestRedraw();
    return animation._isAnimating;
}

void StandardManipulator::addMouseEvent(const GUIEventAdapter& ea) { _ga_t1 = std::exchange(_ga_t0, &ea); }

void StandardManipulator::flushMouseEventStack() { _ga_t0 = _ga_t1 = nullptr; }

bool StandardManipulator::isMouseMoving() const { return isFastEnoughToThrow(_ga_t1.get(), _ga_t0.get()); }

float StandardManipulator::getThrowScale(const double eventTimeDelta) const
{
    if (!_thrown) return 1.0f;
    return eventTimeDelta > 0 ? float(_delta_frame_time / eventTimeDelta) : 0.0f;
}

void StandardManipulator::centerMousePointer(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const osg::Vec2f middle = middleOf(ea);
    _mouseCenterX = middle.x();
    _mouseCenterY = middle.y();
    us.requestWarpPointer(_mouseCenterX, _mouseCenterY);
}

bool StandardManipulator::setCenterByMousePointerIntersection(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const osg::Camera* camera = masterCameraOf(us);
    if (!camera || !_node) return false;

    const osg::Matrixd toWorld = osg::Matrixd::inverse(camera->getViewMatrix() * camera->getProjectionMatrix());
    const auto underPointer = [&](double depth) {
        return osg::Vec3d(ea.getXnormalized(), ea.getYnormalized(), depth) * toWorld;
    };
    const auto hit = firstSurfaceBetween(*this, underPointer(-1), underPointer(1));
    if (!hit) return false;

    osg::Vec3d eye, center, up;
    getTransformation(eye, center, up);
    if (_verticalAxisFixed)
        fixVerticalAxis(hit->point - eye, up, up, getUpVector(getCoordinateFrame(hit->point)), false);
    setTransformation(eye, hit->point, up);
    centerMousePointer(ea, us);
    return true;
}

bool StandardManipulator::startAnimationByMousePointerIntersection(const GUIEventAdapter&, GUIActionAdapter&)
{
    return false;
}

StandardManipulator::AnimationData::AnimationData() = default;

void StandardManipulator::AnimationData::start(const double startTime)
{
    _phase = 0;
    _startTime = startTime;
    _isAnimating = true;
}

} // namespace osgGA
