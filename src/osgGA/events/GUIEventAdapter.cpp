#include <osgGA/GUIEventAdapter>

#include <algorithm>
#include <tuple>
#include <utility>

namespace osgGA
{
namespace
{

float normalized(float value, float low, float high) { return 2.0f * (value - low) / (high - low) - 1.0f; }

float normalizedUpwards(const GUIEventAdapter& event, float y)
{
    const float along = normalized(y, event.getYmin(), event.getYmax());
    return event.getMouseYOrientation() == GUIEventAdapter::Y_INCREASING_UPWARDS ? along : -along;
}

PointerData* findPointerData(const GUIEventAdapter::PointerDataList& list, const osg::Object* object)
{
    const auto found = std::ranges::find(list, object, [](const auto& data) { return data->object.get(); });
    return found == list.end() ? nullptr : found->get();
}

} // namespace

PointerData::PointerData() = default;

PointerData::PointerData(osg::Object* obj, float in_x, float in_xMin, float in_xMax, float in_y, float in_yMin,
                         float in_yMax)
    : object(obj), x(in_x), xMin(in_xMin), xMax(in_xMax), y(in_y), yMin(in_yMin), yMax(in_yMax)
{}

PointerData::PointerData(const PointerData&) = default;
PointerData& PointerData::operator=(const PointerData&) = default;

float PointerData::getXnormalized() const { return normalized(x, xMin, xMax); }
float PointerData::getYnormalized() const { return normalized(y, yMin, yMax); }

GUIEventAdapter::GUIEventAdapter() = default;

GUIEventAdapter::GUIEventAdapter(const GUIEventAdapter& rhs, const osg::CopyOp& copyop)
    : Event(rhs, copyop), _eventType(rhs._eventType), _key(rhs._key), _unmodifiedKey(rhs._unmodifiedKey),
      _button(rhs._button), _modKeyMask(rhs._modKeyMask), _scrolling(rhs._scrolling), _tabletPen(rhs._tabletPen)
{
    setWindowRectangle(rhs._windowX, rhs._windowY, rhs._windowWidth, rhs._windowHeight, false);
    copyPointerDataFrom(rhs);
    if (rhs._touchData) _touchData = new TouchData(*rhs._touchData, copyop);
}

GUIEventAdapter::~GUIEventAdapter() = default;

osg::ref_ptr<GUIEventAdapter>& GUIEventAdapter::getAccumulatedEventState()
{
    static osg::ref_ptr<GUIEventAdapter> shared = new GUIEventAdapter;
    return shared;
}

void GUIEventAdapter::setWindowRectangle(int x, int y, int width, int height, bool updateMouseRange)
{
    // The range runs from the first pixel to the last, so that turning y over gives the number of a row.
    if (updateMouseRange) setInputRange(0.0f, 0.0f, float(std::max(width - 1, 1)), float(std::max(height - 1, 1)));
    std::tie(_windowX, _windowY, _windowWidth, _windowHeight) = std::tie(x, y, width, height);
}

void GUIEventAdapter::setInputRange(float Xmin, float Ymin, float Xmax, float Ymax)
{
    std::tie(_Xmin, _Ymin, _Xmax, _Ymax) = std::tie(Xmin, Ymin, Xmax, Ymax);
}

float GUIEventAdapter::getXnormalized() const
{
    return _pointerDataList.empty() ? normalized(_mx, _Xmin, _Xmax) : _pointerDataList.back()->getXnormalized();
}

float GUIEventAdapter::getYnormalized() const
{
    return _pointerDataList.empty() ? normalizedUpwards(*this, _my) : _pointerDataList.back()->getYnormalized();
}

void GUIEventAdapter::setMouseYOrientationAndUpdateCoords(MouseYOrientation orientation)
{
    if (std::exchange(_mouseYOrientation, orientation) == orientation) return;
    const auto mirror = [this](float& y) { y = _Ymin + _Ymax - y; };
    mirror(_my);
    if (_touchData)
        for (TouchData::TouchPoint& finger : *_touchData) mirror(finger.y);
}

void GUIEventAdapter::setScrollingMotionDelta(float x, float y) { _scrolling = {SCROLL_2D, x, y}; }

const osg::Matrix GUIEventAdapter::getPenOrientation() const
{
    const auto turn = [](double degrees, const osg::Vec3d& axis) {
        return osg::Matrix::rotate(osg::DegreesToRadians(degrees), axis);
    };
    return turn(_tabletPen.rotation, {0, 1, 0}) * turn(_tabletPen.tiltX, {0, 0, 1}) * turn(_tabletPen.tiltY, {1, 0, 0});
}

void GUIEventAdapter::addTouchPoint(unsigned int id, TouchPhase phase, float x, float y, unsigned int tapCount)
{
    if (!isMultiTouchEvent())
    {
        std::tie(_mx, _my) = std::tie(x, y);
        setTouchData(new TouchData);
    }
    _touchData->_touches.emplace_back(id, phase, x, y, tapCount);
}

float GUIEventAdapter::getTouchPointNormalizedX(unsigned int index) const
{
    return normalized(_touchData->get(index).x, _Xmin, _Xmax);
}

float GUIEventAdapter::getTouchPointNormalizedY(unsigned int index) const
{
    return normalizedUpwards(*this, _touchData->get(index).y);
}

PointerData* GUIEventAdapter::getPointerData(osg::Object* obj) { return findPointerData(_pointerDataList, obj); }

const PointerData* GUIEventAdapter::getPointerData(osg::Object* obj) const
{
    return findPointerData(_pointerDataList, obj);
}

void GUIEventAdapter::copyPointerDataFrom(const GUIEventAdapter& source)
{
    _pointerDataList = source._pointerDataList;
    _context = source._context;
    _buttonMask = source._buttonMask;
    std::tie(_mx, _my, _mouseYOrientation) = std::tie(source._mx, source._my, source._mouseYOrientation);
    setInputRange(source._Xmin, source._Ymin, source._Xmax, source._Ymax);
}

} // namespace osgGA
