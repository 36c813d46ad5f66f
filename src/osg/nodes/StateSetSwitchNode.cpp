#include <osg/StateSetSwitchNode>

#include "Describe.h"
#include "osg/util/WarnOnce.h"

#include <osg/Camera>
#include <osg/Notify>

#include <algorithm>

namespace osg
{

StateSetSwitchNode::StateSetSwitchNode(unsigned int numSlots) : _slots(1) { setNumSlots(numSlots); }

StateSetSwitchNode::StateSetSwitchNode(const StateSetSwitchNode& other, const CopyOp& copyop)
    : Group(other, copyop), _slotMask(other._slotMask), _maskShift(other._maskShift), _slots(other._slots.size())
{
    // Slots that share a StateSet, with each other or with the node, share its copy.
    for (unsigned int slot = 0; slot <= _slotMask; ++slot)
    {
        const StateSet* original = other.getSlotStateSet(slot);
        if (!original) continue;
        const auto first =
            std::find(other._slots.begin(), other._slots.end(), other._slots[slot]) - other._slots.begin();
        if (original == other.getStateSet())
            setSlotStateSet(slot, getStateSet());
        else
            setSlotStateSet(slot, first < slot ? _slots[first].get() : copyop(original));
    }
}

StateSetSwitchNode::~StateSetSwitchNode()
{
    for (unsigned int slot = 0; slot <= _slotMask; ++slot) fillSlot(slot, nullptr);
}

bool StateSetSwitchNode::setNumSlots(unsigned int numSlots)
{
    if (numSlots > MAX_SLOTS)
    {
        OSG_WARN << nodes::describe(*this) << " cannot have " << numSlots << " slots: the most is " << int(MAX_SLOTS)
                 << '.' << std::endl;
        return false;
    }

    unsigned int rounded = 1;
    while (rounded < numSlots) rounded *= 2;
    for (unsigned int slot = rounded; slot <= _slotMask; ++slot) fillSlot(slot, nullptr);
    _slots.resize(rounded);
    _slotMask = rounded - 1;
    return true;
}

bool StateSetSwitchNode::checkSlot(unsigned int slot) const
{
    if (slot <= _slotMask) return true;
    OSG_WARN << nodes::describe(*this) << " has no slot " << slot << ": its last is " << _slotMask << '.' << std::endl;
    return false;
}

bool StateSetSwitchNode::setSlotStateSet(unsigned int slot, StateSet* stateset)
{
    if (!checkSlot(slot)) return false;
    fillSlot(slot, stateset);
    return true;
}

StateSet* StateSetSwitchNode::getOrCreateSlotStateSet(unsigned int slot)
{
    if (checkSlot(slot) && !_slots[slot]) fillSlot(slot, new StateSet);
    return getSlotStateSet(slot);
}

bool StateSetSwitchNode::setMaskShift(unsigned int shift)
{
    if (shift > 31)
    {
        OSG_WARN << nodes::describe(*this) << " cannot shift the mask by " << shift << ": it has 32 bits." << std::endl;
        return false;
    }
    _maskShift = shift;
    return true;
}

#ifdef OSG_COMPOSED_VERSION
void StateSetSwitchNode::fillSlot(unsigned int slot, StateSet* stateset) { holdStateSet(_slots[slot], stateset); }
void StateSetSwitchNode::setCameraSlot(Camera& camera, int slot) { camera.setStateSetSlot(slot); }
int StateSetSwitchNode::getCameraSlot(const Camera& camera) { return camera.getStateSetSlot(); }
#endif

const StateSet* StateSetSwitchNode::refuseCameraSlot(unsigned int slot) const
{
    // The flag spares later frames the cost of building the message.
    if (!_cameraSlotReported.exchange(true))
        warnOnce(nodes::describe(*this) + " has no slot " + std::to_string(slot) +
                 ", which a camera asks for: its last is " + std::to_string(_slotMask) + ". Its own StateSet is used.");
    return getStateSet();
}

bool StateSetSwitchNode::isFirstHolder(unsigned int slot) const
{
    const auto held = _slots.begin() + slot;
    return *held != _stateset && std::find(_slots.begin(), held, *held) == held;
}

// Each holds a reference, because a callback may empty its own slot or shrink the table.
void StateSetSwitchNode::runSlotUpdateCallbacks(NodeVisitor& visitor)
{
    for (unsigned int slot = 0; slot <= _slotMask; ++slot)
        if (_slots[slot] && _slots[slot]->requiresUpdateTraversal() && isFirstHolder(slot))
            ref_ptr<StateSet>(_slots[slot])->runUpdateCallbacks(&visitor);
}

void StateSetSwitchNode::runSlotEventCallbacks(NodeVisitor& visitor)
{
    for (unsigned int slot = 0; slot <= _slotMask; ++slot)
        if (_slots[slot] && _slots[slot]->requiresEventTraversal() && isFirstHolder(slot))
            ref_ptr<StateSet>(_slots[slot])->runEventCallbacks(&visitor);
}

void StateSetSwitchNode::resizeGLObjectBuffers(unsigned int maxSize)
{
    Group::resizeGLObjectBuffers(maxSize);
    for (const ref_ptr<StateSet>& stateset : _slots)
        if (stateset) stateset->resizeGLObjectBuffers(maxSize);
}

void StateSetSwitchNode::releaseGLObjects(State* state) const
{
    Group::releaseGLObjects(state);
    for (const ref_ptr<StateSet>& stateset : _slots)
        if (stateset) stateset->releaseGLObjects(state);
}

} // namespace osg
