#include "StateSetSwitchNode.h"

#include "DataInputStream.h"
#include "DataOutputStream.h"
#include "Group.h"

namespace ive
{
namespace
{

/// The plugin's record classes add only functions to the classes that they store.
Group& groupRecordOf(const osg::Group& group) { return static_cast<Group&>(const_cast<osg::Group&>(group)); }

} // namespace

void writeStateSetSwitchNode(DataOutputStream* out, const osg::StateSetSwitchNode& node)
{
    out->writeInt(IVESTATESETSWITCHNODE);
    groupRecordOf(node).write(out);
    out->writeUInt(node.getMaskShift());
    out->writeUInt(node.getNumSlots());
    for (unsigned int slot = 0; slot < node.getNumSlots(); ++slot)
    {
        const osg::StateSet* stateset = node.getSlotStateSet(slot);
        out->writeBool(stateset != nullptr);
        if (stateset) out->writeStateSet(stateset);
    }
}

osg::ref_ptr<osg::Node> readStateSetSwitchNode(DataInputStream* in)
{
    const osg::ref_ptr<osg::StateSetSwitchNode> node = new osg::StateSetSwitchNode;
    in->readInt();
    groupRecordOf(*node).read(in);
    // The setters report and refuse what is out of range.
    node->setMaskShift(in->readUInt());
    const unsigned int numSlots = in->readUInt();
    if (!node->setNumSlots(numSlots)) return node;
    for (unsigned int slot = 0; slot < numSlots; ++slot)
        if (in->readBool()) node->setSlotStateSet(slot, in->readStateSet());
    return node;
}

} // namespace ive
