#include "Extensions.h"
#include "osgWrappers/osg/SwitchNodeLayouts.h"

namespace
{
bool hasSlot(const osg::Camera& camera) { return osg::StateSetSwitchNode::getCameraSlot(camera) >= 0; }
} // namespace

REGISTER_OBJECT_WRAPPER(StateSetSwitchNode, new osg::StateSetSwitchNode, osg::StateSetSwitchNode,
                        "osg::Object osg::Node osg::Group osg::StateSetSwitchNode")
{
    using namespace wrappers;
    addExtensions(*wrapper, {extension("StateSetSwitchNode", transferSwitchNode)});
    addExtensions("osg::Camera", {extension("CameraSlot", transferCameraSlot, hasSlot)});
}
