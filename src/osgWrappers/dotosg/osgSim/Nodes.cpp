// The groups of osgSim in the legacy .osg format. OpenSceneGraph passes over the fields that it does not know.
#include "osgDB/dotosg/Record.h"
#include "osgSim/nodes/Stored.h"

#include <osgSim/Impostor>
#include <osgSim/OverlayNode>
#include <osgSim/VisibilityGroup>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgSim) refers to.
extern "C" void dotosgwrapper_library_osgSim() {}

#define LIMITED_FIELDS(Kind)                                                                                           \
    FIELD("min" #Kind, Min##Kind);                                                                                     \
    FIELD("max" #Kind, Max##Kind);                                                                                     \
    FIELD("increment" #Kind, Increment##Kind);                                                                         \
    FIELD("current" #Kind, Current##Kind)

namespace osgDB::dotosg
{

namespace
{

const Names rotationOrders = NAMES(osgSim::DOFTransform::MultOrder, PRH, PHR, HPR, HRP, RPH, RHP);
const Names overlayTechniques =
    NAMES(osgSim::OverlayNode::OverlayTechnique, OBJECT_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY,
          VIEW_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY, VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY);

RECORD(osgSim, DOFTransform, "Object Node Transform DOFTransform Group")
{
    LOST(osgSim::stored::hasOwnInversePut(self), "an inverse put matrix of its own");
    if (osg::Matrixd put = self.getPutMatrix(); io.matrix("PutMatrix", put))
        osgSim::stored::setPutAndInverse(self, put);
    LIMITED_FIELDS(HPR);
    LIMITED_FIELDS(Translate);
    LIMITED_FIELDS(Scale);
    CHOICE("multOrder", HPRMultOrder, rotationOrders);
    if (auto flags = static_cast<unsigned int>(self.getLimitationFlags());
        io.field("limitationFlags", {spelt(Value::Hex, flags)}))
        self.setLimitationFlags(flags);
    FIELD("animationOn", AnimationOn);
}

RECORD(osgSim, Impostor, "Object Node Impostor LOD Group") { FIELD("ImpostorThreshold", ImpostorThreshold); }

unsigned int checkedSet(unsigned int set)
{
    if (set >= osgSim::stored::maxSwitchSets)
        throw Failure("the switch set " + std::to_string(set) + " is out of range");
    return set;
}

void switchSet(Fields& io, osgSim::MultiSwitch& self, unsigned int set)
{
    if (!io.open("ValueList", {set})) return;
    if (io.writing())
    {
        for (bool value : self.getValueList(set)) io.values({spelt(Value::OneZero, value)});
        return io.close();
    }
    std::vector<bool> values;
    for (int value = 0; io.more(); values.push_back(value != 0)) io.values({value});
    self.setValueList(checkedSet(set), values);
}

void switchSetName(Fields& io, osgSim::MultiSwitch& self, unsigned int set)
{
    std::string name = self.getValueName(set);
    if ((io.reading() || !name.empty()) && io.field("ValueName", {set, name})) self.setValueName(checkedSet(set), name);
}

RECORD(osgSim, MultiSwitch, "Object Node MultiSwitch Group")
{
    SPELT("NewChildDefaultValue", NewChildDefaultValue, OneZero);
    FIELD("ActiveSwitchSet", ActiveSwitchSet);
    for (unsigned int set = 0; set < (io.reading() ? 1 : self.getSwitchSetList().size()); ++set)
    {
        switchSet(io, self, set);
        switchSetName(io, self, set);
    }
}

/// A keyword with a node after it. Gives the node that was read.
osg::ref_ptr<osg::Node> labelledNode(Fields& io, std::string_view keyword, const osg::Node* stored)
{
    if (io.writing() && !io.canWrite(stored)) return nullptr;
    return io.field(keyword, {}) || io.writing() ? io.object(stored) : nullptr;
}

RECORD(osgSim, OverlayNode, "Object Node OverlayNode Group")
{
    CHOICE("technique", OverlayTechnique, overlayTechniques);
    FIELD("clear_color", OverlayClearColor);
    FIELD("texture_size_hint", OverlayTextureSizeHint);
    FIELD("texture_unit", OverlayTextureUnit);
    if (io.reading() && self.getOverlayTextureUnit() > osgSim::stored::maxTextureUnit)
        throw Failure("the overlay's texture unit is out of range");
    if (const auto overlay = labelledNode(io, "subgraph", self.getOverlaySubgraph())) self.setOverlaySubgraph(overlay);
    SPELT("tex_env_mode", TexEnvMode, Hex);
    FIELD("continuous_update", ContinuousUpdate);
    FIELD("base_height", OverlayBaseHeight);
}

RECORD(osgSim, VisibilityGroup, "Object Node VisibilityGroup Group")
{
    SPELT("volumeIntersectionMask", VolumeIntersectionMask, Hex);
    FIELD("segmentLength", SegmentLength);
    if (const auto volume = labelledNode(io, "visibilityVolume", self.getVisibilityVolume()))
        self.setVisibilityVolume(volume.get());
}

} // namespace

} // namespace osgDB::dotosg
