// How visitors that know nothing of StateSetSwitchNode come to use its slots.
#include <osg/StateSetSwitchNode>

#include <osg/Camera>
#include <osg/CullStack>

namespace osg
{
namespace
{

/// Has a slot's StateSet, and the node's callback and children. The node does the culling.
class SlotStandIn : public Group
{
public:
    explicit SlotStandIn(Group& node) : _node(node)
    {
        setCullingActive(false);
        // So that the node learns when the StateSet needs update or event traversals.
        addParent(&node);
    }

    void traverse(NodeVisitor& visitor) override
    {
        if (Callback* callback = _node.getCullCallback())
            callback->run(&_node, &visitor);
        else
            visitor.traverse(_node);
    }

private:
    Group& _node;
};

/// Of the innermost camera with a slot that this thread is culling.
thread_local int currentCameraSlot = -1;

/// A file holds the callback as a plain one with this name.
const char* const cameraSlotName = "osg::CameraSlot";

class CameraSlot : public Callback
{
public:
    explicit CameraSlot(int slot) : _slot(slot) { setName(cameraSlotName); }
    Object* clone(const CopyOp&) const override { return new CameraSlot(*this); }

    int slot() const { return _slot; }

    bool run(Object* camera, Object* visitor) override
    {
        const int outerSlot = currentCameraSlot;
        currentCameraSlot = _slot;
        const bool handled = traverse(camera, visitor);
        currentCameraSlot = outerSlot;
        return handled;
    }

private:
    int _slot;
};

} // namespace

void StateSetSwitchNode::fillSlot(unsigned int slot, StateSet* stateset)
{
    if (_slots[slot] == stateset) return;
    ref_ptr<Group>& standIn = _standIns[slot];
    if (!standIn) standIn = new SlotStandIn(*this);
    _slots[slot] = stateset;
    standIn->setStateSet(stateset);
    if (!stateset) _standIns.erase(slot);
}

void StateSetSwitchNode::accept(NodeVisitor& visitor)
{
    if (!visitor.validNodeMask(*this)) return;
    visitor.pushOntoNodePath(this);
    if (visitor.getVisitorType() == NodeVisitor::UPDATE_VISITOR) runSlotUpdateCallbacks(visitor);
    if (visitor.getVisitorType() == NodeVisitor::EVENT_VISITOR) runSlotEventCallbacks(visitor);

    CullStack* culler = visitor.getVisitorType() == NodeVisitor::CULL_VISITOR ? visitor.asCullStack() : nullptr;
    const NodeMask mask = visitor.getTraversalMask();
    if (!culler || selectStateSet(mask, currentCameraSlot) == getStateSet())
        visitor.apply(*this);
    else if (!culler->isCulled(*this))
        visitor.apply(*_standIns.at(currentCameraSlot < 0 ? (mask >> _maskShift) & _slotMask : currentCameraSlot));
    visitor.popFromNodePath();
}

void StateSetSwitchNode::setCameraSlot(Camera& camera, int slot)
{
    for (ref_ptr<Callback> callback = camera.getCullCallback(); callback; callback = callback->getNestedCallback())
        if (callback->getName() == cameraSlotName) camera.removeCullCallback(callback.get());
    if (slot < 0) return;
    // It goes first, since another callback may traverse without passing on.
    const ref_ptr<Callback> first = new CameraSlot(slot);
    first->setNestedCallback(camera.getCullCallback());
    camera.setCullCallback(first.get());
}

int StateSetSwitchNode::getCameraSlot(const Camera& camera)
{
    for (const Callback* callback = camera.getCullCallback(); callback; callback = callback->getNestedCallback())
        if (const auto* found = dynamic_cast<const CameraSlot*>(callback)) return found->slot();
    return -1;
}

} // namespace osg
