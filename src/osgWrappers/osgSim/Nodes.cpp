#include "Sim.h"
#include "osgSim/nodes/Stored.h"

#include <osgSim/Impostor>
#include <osgSim/OverlayNode>
#include <osgSim/VisibilityGroup>

#define LIMITED_VALUES(KIND)                                                                                           \
    VALUE(osg::Vec3f, Min##KIND);                                                                                      \
    VALUE(osg::Vec3f, Max##KIND);                                                                                      \
    VALUE(osg::Vec3f, Current##KIND);                                                                                  \
    VALUE(osg::Vec3f, Increment##KIND)

namespace wrappers
{
namespace
{
void describeJoint(Library& library)
{
    SIM_CLASS(DOFTransform, "Node Group Transform")
    {
        LIMITED_VALUES(HPR);
        LIMITED_VALUES(Translate);
        LIMITED_VALUES(Scale);
        table.custom(
            "PutMatrix", [](const C& joint) { return !joint.getPutMatrix().isIdentity(); },
            [](Transfer& io, C& joint) {
                const osg::Matrixd put = io.value(joint.getPutMatrix());
                if (io.apply()) osgSim::stored::setPutAndInverse(joint, put);
            });
        table.custom(
            "LimitationFlags", [](const C& joint) { return joint.getLimitationFlags() != 0; },
            [](Transfer& io, C& joint) {
                const auto flags = io.last(static_cast<unsigned int>(joint.getLimitationFlags()));
                if (io.apply()) joint.setLimitationFlags(flags);
            });
        VALUE(bool, AnimationOn);
        ENUM(HPRMultOrder, "PRH PHR HPR HRP RPH RHP");
        table.cannotHold("its own inverse put matrix",
                         [](const C& joint) { return osgSim::stored::hasOwnInversePut(joint); });
    }
}

void transferSwitchSets(Transfer& io, osgSim::MultiSwitch& node)
{
    osgSim::MultiSwitch::SwitchSetList sets;
    for (const unsigned int set : io.block(node.getSwitchSetList().size()))
    {
        std::vector<bool>& values = sets.emplace_back();
        for (const unsigned int child : io.keyword("SwitchSet").block(node.getValueList(set).size()))
            values.push_back(io.last(node.getValue(set, child)));
    }
    if (io.apply()) node.setSwitchSetList(sets);
}

void checkOverlay(osgDB::InputStream& is, osg::Object& object)
{
    requireAtMost(is, "an overlay's texture unit", as<osgSim::OverlayNode>(object).getOverlayTextureUnit(),
                  osgSim::stored::maxTextureUnit);
}
} // namespace

void describeSimNodes(Library& library)
{
    describeJoint(library);
    SIM_CLASS(Impostor, "Node Group LOD") { VALUE(float, ImpostorThreshold); }
    SIM_CLASS(MultiSwitch, "Node Group")
    {
        VALUE(bool, NewChildDefaultValue);
        VALUE(unsigned int, ActiveSwitchSet);
        table.custom(
            "Values", [](const C& node) { return !node.getSwitchSetList().empty(); },
            [](Transfer& io, C& node) { transferSwitchSets(io, node); });
        table.cannotHold("the names of its sets", [](const C& node) { return osgSim::stored::hasSetNames(node); });
    }
    SIM_CLASS(OverlayNode, "Node Group")
    {
        ENUM(OverlayTechnique, "OBJECT_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY VIEW_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY "
                               "VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY");
        PART(OverlaySubgraph);
        GL_NAME(TexEnvMode);
        VALUE(unsigned int, OverlayTextureUnit);
        VALUE(unsigned int, OverlayTextureSizeHint);
        VALUE(osg::Vec4f, OverlayClearColor);
        VALUE(bool, ContinuousUpdate);
        VALUE(double, OverlayBaseHeight);
        table.whenRead(checkOverlay);
    }
    SIM_CLASS(VisibilityGroup, "Node Group")
    {
        PART(VisibilityVolume);
        VALUE(unsigned int, VolumeIntersectionMask);
        VALUE(float, SegmentLength);
    }
}
} // namespace wrappers
