// Files depend on these layouts: a field may only be appended, under a higher version.
#pragma once

#include "osgWrappers/table/Transfer.h"

#include <osg/Camera>
#include <osg/StateSetSwitchNode>

namespace wrappers
{

inline void transferSwitchTable(Transfer& io, osg::StateSetSwitchNode& node)
{
    const unsigned int numSlots = io.keyword("NumSlots").last(node.getNumSlots());
    const unsigned int shift = io.keyword("MaskShift").last(node.getMaskShift());
    if (!io.apply()) return;
    if (numSlots > osg::StateSetSwitchNode::MAX_SLOTS || shift > 31)
        return io.in().throwException(std::to_string(numSlots) + " slots with the shift " + std::to_string(shift) +
                                      " are beyond the limits of 65536 and 31");
    node.setNumSlots(numSlots);
    node.setMaskShift(shift);
}

inline void transferSwitchNode(Transfer& io, osg::StateSetSwitchNode& node)
{
    transferSwitchTable(io, node);
    std::vector<unsigned int> filled;
    for (unsigned int slot = 0; !io.reading() && slot < node.getNumSlots(); ++slot)
        if (node.getSlotStateSet(slot)) filled.push_back(slot);
    for (unsigned int i : io.keyword("Slots").block(filled.size()))
    {
        const unsigned int slot = io.keyword("Slot").value(io.at(filled, i));
        if (io.apply() && slot >= node.getNumSlots())
            io.in().throwException("slot " + std::to_string(slot) + " is beyond the table");
        io.open();
        const auto read = io.object(node.getSlotStateSet(slot));
        io.close();
        if (read) node.setSlotStateSet(slot, read->asStateSet());
    }
}

inline void transferCameraSlot(Transfer& io, osg::Camera& camera)
{
    const int slot = io.keyword("Slot").last(osg::StateSetSwitchNode::getCameraSlot(camera));
    if (io.apply()) osg::StateSetSwitchNode::setCameraSlot(camera, slot);
}

} // namespace wrappers
