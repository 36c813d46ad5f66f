#include <osgViewer/Keystone>

#include <osg/Camera>

namespace osgViewer
{
namespace
{

using Event = osgGA::GUIEventAdapter;

/// A copy of the event that ends at the camera's position. Null if the pointer is known to be somewhere else.
osg::ref_ptr<Event> localEventFor(const osg::Object* object, const Event& event)
{
    const bool isLocated = object && object->asCamera() && event.getNumPointerData() >= 2;
    if (isLocated && event.getPointerData(1u)->object != object) return nullptr;
    osg::ref_ptr<Event> local = new Event(event);
    if (isLocated) local->getPointerDataList().resize(2);
    return local;
}

osg::Vec2d directionOfArrow(int key)
{
    return {double((key == Event::KEY_Right) - (key == Event::KEY_Left)),
            double((key == Event::KEY_Up) - (key == Event::KEY_Down))};
}

} // namespace

KeystoneHandler::KeystoneHandler(Keystone* keystone) : _keystone(keystone), _currentControlPoints(keystone) {}

KeystoneHandler::~KeystoneHandler() = default;

void KeystoneHandler::setKeystoneEditingEnabled(bool enabled)
{
    if (_keystone) _keystone->setKeystoneEditingEnabled(enabled);
}

bool KeystoneHandler::getKeystoneEditingEnabled() const { return _keystone && _keystone->getKeystoneEditingEnabled(); }

osg::Vec2d KeystoneHandler::incrementScale(const Event& event) const
{
    const int modifiers = event.getModKeyMask();
    return modifiers & Event::MODKEY_CTRL    ? _ctrlIncrement
           : modifiers & Event::MODKEY_SHIFT ? _shiftIncrement
                                             : _defaultIncrement;
}

KeystoneHandler::Region KeystoneHandler::computeRegion(const Event& event) const
{
    constexpr Region regions[3][3] = {
        {BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT}, {LEFT, CENTER, RIGHT}, {TOP_LEFT, TOP, TOP_RIGHT}};
    const auto third = [](float position) { return 1 + (position > 1.0f / 3) - (position < -1.0f / 3); };
    return regions[third(event.getYnormalized())][third(event.getXnormalized())];
}

void KeystoneHandler::move(Region region, const osg::Vec2d& delta)
{
    if (!_keystone) return;
    const auto moveCorner = [&](osg::Vec2d& corner, Region own, Region oneEdge, Region otherEdge) {
        if (region == own || region == oneEdge || region == otherEdge || region == CENTER) corner += delta;
    };
    moveCorner(_keystone->getTopLeft(), TOP_LEFT, TOP, LEFT);
    moveCorner(_keystone->getTopRight(), TOP_RIGHT, TOP, RIGHT);
    moveCorner(_keystone->getBottomRight(), BOTTOM_RIGHT, BOTTOM, RIGHT);
    moveCorner(_keystone->getBottomLeft(), BOTTOM_LEFT, BOTTOM, LEFT);
}

bool KeystoneHandler::handle(const Event& event, osgGA::GUIActionAdapter& action, osg::Object* object,
                             osg::NodeVisitor*)
{
    const bool isKey = event.getEventType() == Event::KEYDOWN;
    const bool isPointer = event.getEventType() & (Event::PUSH | Event::DRAG | Event::RELEASE);
    // Two cameras may show one keystone, and a step must not be taken twice.
    if (!_keystone || !(isKey || isPointer) || event.getHandled()) return false;

    const osg::ref_ptr<Event> local = localEventFor(object, event);
    if (!local || !(isKey ? handleKey(*local) : handlePointer(*local))) return false;
    action.requestRedraw();
    return true;
}

bool KeystoneHandler::handleKey(const Event& event)
{
    const int command = event.getModKeyMask() & Event::MODKEY_CTRL ? event.getUnmodifiedKey() : 0;
    const osg::Vec2d direction = directionOfArrow(event.getKey());
    if (command == 'g')
        setKeystoneEditingEnabled(!getKeystoneEditingEnabled());
    else if (!getKeystoneEditingEnabled())
        return false;
    else if (command == 'r')
        _keystone->reset();
    else if (command == 's')
        _keystone->writeToFile();
    else if (direction != osg::Vec2d())
        move(computeRegion(event), osg::componentMultiply(direction, _keyIncrement));
    else
        return false;
    return true;
}

bool KeystoneHandler::handlePointer(const Event& event)
{
    const osg::Vec2d position(event.getXnormalized(), event.getYnormalized()), scale = incrementScale(event);
    if (event.getEventType() != Event::DRAG)
    {
        const bool begins = event.getEventType() == Event::PUSH && getKeystoneEditingEnabled() && scale != osg::Vec2d();
        _selectedRegion = begins ? computeRegion(event) : NONE_SELECTED;
        _startControlPoints = begins ? new Keystone(*_keystone) : nullptr;
        _startPosition = position;
        return begins;
    }
    if (_selectedRegion == NONE_SELECTED) return false;
    if (scale == osg::Vec2d()) return true;
    *_keystone = *_startControlPoints;
    move(_selectedRegion, osg::componentMultiply(position - _startPosition, scale));
    return true;
}

} // namespace osgViewer
