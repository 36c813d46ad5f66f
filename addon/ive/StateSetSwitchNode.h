#pragma once

#include <osg/StateSetSwitchNode>

#define IVESTATESETSWITCHNODE 0x20000001

namespace ive
{

class DataInputStream;
class DataOutputStream;

/// The record is the tag, a Group, the mask shift, the number of slots, and for each slot a flag and its StateSet.
void writeStateSetSwitchNode(DataOutputStream* out, const osg::StateSetSwitchNode& node);

/// Starts at the tag.
osg::ref_ptr<osg::Node> readStateSetSwitchNode(DataInputStream* in);

} // namespace ive
