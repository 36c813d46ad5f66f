#include <osgManipulator/Dragger>

#include <osg/FrontFace>
#include <osg/View>
#include <osgGA/EventVisitor>

#include <algorithm>

namespace osgManipulator
{
namespace
{
using Event = osgGA::GUIEventAdapter;

template<class T> void addOnce(std::vector<osg::ref_ptr<T>>& list, T* item)
{
    if (item && std::find(list.begin(), list.end(), item) == list.end()) list.emplace_back(item);
}

/// The last camera on the path that sets up a view of its own, such as a HUD's.
osg::Camera* nestedCamera(const osg::NodePath& path)
{
    for (auto node = path.rbegin(); node != path.rend(); ++node)
        if (osg::Camera* camera = (*node)->asCamera())
            if (camera->getReferenceFrame() != osg::Transform::RELATIVE_RF && camera->getNumParents() > 0)
                return camera;
    return nullptr;
}

osg::Camera* slaveUnderPointer(const Event& ea, const osg::View& view)
{
    for (const osg::ref_ptr<osgGA::PointerData>& data : ea.getPointerDataList())
        if (auto* camera = dynamic_cast<osg::Camera*>(data->object.get()))
            if (camera != view.getCamera() && camera->getView() == &view && camera->getViewport()) return camera;
    return nullptr;
}

/// Over a slave camera, an event's own position is in the master's terms.
osg::Vec2 windowPosition(const Event& ea, const osg::Camera* slave)
{
    for (const osg::ref_ptr<osgGA::PointerData>& data : ea.getPointerDataList())
    {
        if (!slave || data->object.get() != slave || !slave->getViewport()) continue;
        const osg::Vec3 pixel =
            osg::Vec3(data->getXnormalized(), data->getYnormalized(), 0) * slave->getViewport()->computeWindowMatrix();
        return {pixel.x(), pixel.y()};
    }
    return {ea.getX(), ea.getY()};
}
} // namespace

Dragger::Dragger() : _selfUpdater(new DraggerTransformCallback(this))
{
    // The colour changes with each drag, when the last frame may still be drawing.
    getOrCreateStateSet()->setDataVariance(DYNAMIC);
}

Dragger::Dragger(const Dragger& other, const osg::CopyOp& copyop)
    : osg::MatrixTransform(other, copyop), _activationModKeyMask(other._activationModKeyMask),
      _activationMouseButtonMask(other._activationMouseButtonMask), _activationKeyEvent(other._activationKeyEvent),
      _intersectionMask(other._intersectionMask), _selfUpdater(new DraggerTransformCallback(this)),
      _constraints(other._constraints), _draggerCallbacks(other._draggerCallbacks)
{
    setHandleEvents(other._handleEvents);
}

Dragger::~Dragger() = default;

void Dragger::setHandleEvents(bool on)
{
    if (std::exchange(_handleEvents, on) != on)
        setNumChildrenRequiringEventTraversal(getNumChildrenRequiringEventTraversal() + (on ? 1 : -1));
}

void Dragger::setIntersectionMask(osg::Node::NodeMask mask) { _intersectionMask = mask; }

void Dragger::setParentDragger(Dragger* parent) { _parentDragger = parent; }

void Dragger::addTransformUpdating(osg::MatrixTransform* transform, int handleCommandMask)
{
    _draggerCallbacks.emplace_back(new DraggerTransformCallback(transform, handleCommandMask));
}

void Dragger::removeTransformUpdating(osg::MatrixTransform* transform)
{
    std::erase_if(_draggerCallbacks, [&](const osg::ref_ptr<DraggerCallback>& callback) {
        const auto* mover = dynamic_cast<const DraggerTransformCallback*>(callback.get());
        return mover && mover->getTransform() == transform;
    });
}

void Dragger::addDraggerCallback(DraggerCallback* callback) { addOnce(_draggerCallbacks, callback); }

void Dragger::removeDraggerCallback(DraggerCallback* callback) { std::erase(_draggerCallbacks, callback); }

void Dragger::addConstraint(Constraint* constraint) { addOnce(_constraints, constraint); }

void Dragger::removeConstraint(Constraint* constraint) { std::erase(_constraints, constraint); }

void Dragger::traverse(osg::NodeVisitor& nv)
{
    osgGA::EventVisitor* events = _handleEvents ? nv.asEventVisitor() : nullptr;
    if (!events || !events->getActionAdapter()) return osg::MatrixTransform::traverse(nv);
    for (const osg::ref_ptr<osgGA::Event>& event : events->getEvents())
        if (const Event* ea = event->asGUIEventAdapter(); ea && handle(*ea, *events->getActionAdapter()))
            ea->setHandled(true);
}

bool Dragger::updateActivation(const Event& ea)
{
    _activationPermittedByModKeyMask = (ea.getModKeyMask() & _activationModKeyMask) != 0;
    _activationPermittedByMouseButtonMask = (ea.getButtonMask() & _activationMouseButtonMask) != 0;
    if (_activationKeyEvent != 0 && (ea.getEventType() & (Event::KEYDOWN | Event::KEYUP)) &&
        ea.getKey() == _activationKeyEvent)
        _activationPermittedByKeyEvent = ea.getEventType() == Event::KEYDOWN;

    const bool isRestricted = _activationModKeyMask != 0 || _activationMouseButtonMask != 0 || _activationKeyEvent != 0;
    return !isRestricted || _activationPermittedByModKeyMask || _activationPermittedByMouseButtonMask ||
           _activationPermittedByKeyEvent;
}

bool Dragger::beginDrag(const Event& ea, osgGA::GUIActionAdapter& aa)
{
    _pointer.reset();
    osgUtil::LineSegmentIntersector::Intersections hits;
    osg::View* view = aa.asView();
    if (!view || !aa.computeIntersections(ea, hits, _intersectionMask)) return false;
    for (const auto& hit : hits) _pointer.addIntersection(hit.nodePath, hit.getLocalIntersectPoint());
    if (!_pointer.contains(this)) return false;

    _slaveCamera = slaveUnderPointer(ea, *view);
    osg::Camera* nested = nestedCamera(_pointer._hitIter->first);
    _pointer.setCamera(nested ? nested : _slaveCamera.valid() ? _slaveCamera.get() : view->getCamera());
    return true;
}

bool Dragger::handle(const Event& ea, osgGA::GUIActionAdapter& aa)
{
    if (ea.getHandled()) return false;
    const bool mayBegin = updateActivation(ea) || _draggerActive;
    const Event::EventType type = ea.getEventType();
    const bool isOurs = type == Event::PUSH ? mayBegin && beginDrag(ea, aa)
                                            : _draggerActive && (type == Event::DRAG || type == Event::RELEASE);
    if (!isOurs) return false;

    // A callback may take the dragger out of the scene.
    const osg::ref_ptr<Dragger> keptAlive = referenceCount() > 0 ? this : nullptr;
    const osg::Vec2 position = windowPosition(ea, _slaveCamera.get());
    _pointer._hitIter = _pointer._hitList.begin();
    _pointer.setMousePosition(position.x(), position.y());
    const bool isHandled = handle(_pointer, ea, aa);

    if (type == Event::PUSH && isHandled) setDraggerActive(true);
    if (type == Event::RELEASE)
    {
        setDraggerActive(false);
        _pointer.reset();
    }
    return isHandled;
}

bool Dragger::handle(const PointerInfo&, const Event&, osgGA::GUIActionAdapter&) { return false; }

// The lists are copied, so that an entry may remove itself.
void Dragger::dispatch(MotionCommand& command)
{
    Dragger& parent = _parentDragger ? *_parentDragger : *this;
    Constraints constraints = _constraints;
    if (&parent != this) constraints.insert(constraints.end(), parent._constraints.begin(), parent._constraints.end());
    for (const osg::ref_ptr<Constraint>& constraint : constraints) command.accept(*constraint);

    parent.receive(command);
    for (const osg::ref_ptr<DraggerCallback>& callback : DraggerCallbacks(parent._draggerCallbacks))
        command.accept(*callback);
}

bool Dragger::receive(const MotionCommand& command) { return _selfUpdater && _selfUpdater->receive(command); }

bool Dragger::inverted() const
{
    const auto axis = [&](int row) {
        return osg::Vec3d(getMatrix()(row, 0), getMatrix()(row, 1), getMatrix()(row, 2));
    };
    return (axis(0) ^ axis(1)) * axis(2) < 0;
}

void Dragger::applyAppropriateFrontFace(osg::StateSet* stateset) const
{
    using osg::FrontFace;
    const FrontFace::Mode mode = inverted() ? FrontFace::CLOCKWISE : FrontFace::COUNTER_CLOCKWISE;
    if (auto* present = dynamic_cast<FrontFace*>(stateset->getAttribute(osg::StateAttribute::FRONTFACE)))
        present->setMode(mode);
    else
        stateset->setAttribute(new FrontFace(mode));
}
} // namespace osgManipulator
