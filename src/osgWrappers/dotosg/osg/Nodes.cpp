// Node, Group, and the groups that are neither transforms nor levels of detail.
#include "Parts.h"

#include <osg/Billboard>
#include <osg/ClearNode>
#include <osg/ClipNode>
#include <osg/CoordinateSystemNode>
#include <osg/LightSource>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/Projection>
#include <osg/Sequence>
#include <osg/Switch>
#include <osg/TexGenNode>

namespace osgDB::dotosg
{

namespace
{

const Names billboardModes = NAMES(osg::Billboard::Mode, AXIAL_ROT, POINT_ROT_EYE, POINT_ROT_WORLD);
const Names sequenceLoopModes = NAMES(osg::Sequence::LoopMode, LOOP, SWING);
const Names sequenceModes = NAMES(osg::Sequence::SequenceMode, START, STOP, PAUSE, RESUME);

void descriptions(Fields& io, osg::Node& self)
{
    if (std::string single; io.old("description", {single})) self.addDescription(single);
    if (io.reading() ? !io.at("description") : self.getNumDescriptions() == 0) return;
    osg::Node::DescriptionList all = std::as_const(self).getDescriptions();
    if (!io.list("description", io.Uncounted, all)) return;
    for (const std::string& description : all) self.addDescription(description);
}

/// Gives the chain with what it has read, or null.
osg::ref_ptr<osg::Callback> callbackList(Fields& io, std::string_view keyword, osg::Callback* stored)
{
    // The singular is the old spelling.
    if (!io.at(keyword)) keyword.remove_suffix(1);
    if (io.reading() ? !io.at(keyword) : !stored) return nullptr;
    // A further reference would make the writer take the callback for a shared one.
    osg::ref_ptr<osg::Callback> chain = io.reading() ? stored : nullptr;
    const bool isRead = io.block(keyword, {}, [&] {
        if (io.writing()) writeChain(io, stored);
        if (const auto next = io.object<osg::Callback>()) chain = appended(io, chain.get(), next.get());
    });
    return isRead ? chain : nullptr;
}

RECORD(osg, Node, "Object Node")
{
    SPELT("nodeMask", NodeMask, Hex);
    FIELD("cullingActive", CullingActive);
    descriptions(io, self);
    OBJECT(osg::StateSet, StateSet);
    if (const auto read = callbackList(io, "UpdateCallbacks", self.getUpdateCallback())) self.setUpdateCallback(read);
    if (const auto read = callbackList(io, "EventCallbacks", self.getEventCallback())) self.setEventCallback(read);
    if (const auto read = callbackList(io, "CullCallbacks", self.getCullCallback())) self.setCullCallback(read);

    osg::BoundingSphere bound = self.getInitialBound();
    if ((io.reading() || bound.valid()) && io.field("initialBound", {bound.center(), bound.radius()}))
        self.setInitialBound(bound);
    if (const auto read = io.wrapped("ComputeBoundingSphereCallback", self.getComputeBoundingSphereCallback()))
        self.setComputeBoundingSphereCallback(read);
}

RECORD(osg, Group, "Object Node Group") { children(io, self, self.getNumChildren()); }

bool isWritableDrawable(Fields& io, const osg::Node& child)
{
    const Plan* plan = child.asDrawable() ? Writing::of(io.out()).catalogue.forObject(child) : nullptr;
    return plan && plan->prototype->asNode()->asDrawable();
}

RECORD(osg, Geode, "Object Node Geode")
{
    io.hint("num_drawables", self.getNumChildren());
    if (io.reading()) io.hint("num_geosets", 0);
    // OpenSceneGraph reads only drawables here, and we read any node.
    io.objects<osg::Node>(
        self.getNumChildren(), [&](unsigned int i) { return self.getChild(i); },
        [&](osg::Node* child) { self.addChild(child); });
    for (unsigned int i = 0; io.writing() && i < self.getNumChildren(); ++i)
        if (!isWritableDrawable(io, *self.getChild(i)))
            Writing::of(io.out()).warn("OpenSceneGraph 3.6.5 will pass over the children of a Geode that are not "
                                       "written as drawables",
                                       " (in " + describe(self) + ')');
}

RECORD(osg, Billboard, "Object Node Geode Billboard")
{
    CHOICE("Mode", Mode, billboardModes);
    FIELD("Axis", Axis);
    FIELD("Normal", Normal);
    if (!io.at("Positions")) return;
    osg::Billboard::PositionList positions = self.getPositionList();
    if (!io.list("Positions", io.Uncounted, positions)) return;
    for (unsigned int i = 0; i < positions.size(); ++i) self.setPosition(i, positions[i]);
}

/// One child's number, or ALL_CHILDREN_ON or ALL_CHILDREN_OFF. The children may come after it.
void oldSwitchValue(Fields& io, osg::Switch& self)
{
    constexpr int allOff = -1, allOn = -2;
    static const Names names = {{"ALL_CHILDREN_OFF", allOff}, {"ALL_CHILDREN_ON", allOn}};
    int chosen = 0;
    if (!io.old("value", {named(chosen, names)})) return;
    io.later("value", [&self, chosen](Fields&) {
        chosen == allOn ? self.setAllChildrenOn() : self.setAllChildrenOff();
        if (chosen >= 0 && unsigned(chosen) < self.getNumChildren()) self.setValue(chosen, true);
    });
}

RECORD(osg, Switch, "Object Node Switch Group")
{
    SPELT("NewChildDefaultValue", NewChildDefaultValue, OneZero);
    oldSwitchValue(io, self);
    if (!io.at("ValueList")) return;
    std::vector<int> values(self.getValueList().begin(), self.getValueList().end());
    if (!io.list("ValueList", io.Uncounted, values)) return;
    for (unsigned int i = 0; i < values.size(); ++i) self.setValue(i, values[i] != 0);
}

void frameTimes(Fields& io, osg::Sequence& self)
{
    std::vector<double> times = self.getTimeList();
    if (!io.list("frameTime", io.Uncounted, times)) return;
    // Each child that is added brings a time of its own.
    io.later("frameTime", [&self, times](Fields&) {
        for (unsigned int i = 0; i < times.size(); ++i) self.setTime(i, times[i]);
    });
}

RECORD(osg, Sequence, "Object Node Sequence Group")
{
    FIELD("defaultTime", DefaultTime);
    if (io.at("frameTime")) frameTimes(io, self);
    FIELD("lastFrameTime", LastFrameTime);
    auto loop = self.getLoopMode();
    int begin = self.getBegin(), end = self.getEnd(), repeats = self.getNumRepeats();
    if (io.field("interval", {named(loop, sequenceLoopModes), begin, end})) self.setInterval(loop, begin, end);
    if (float speed = self.getSpeed(); io.field("duration", {speed, repeats})) self.setDuration(speed, repeats);
    if (auto mode = self.getMode(); io.field("mode", {named(mode, sequenceModes)}))
    {
        if (mode == self.PAUSE) self.setMode(self.START);
        self.setMode(mode);
    }
    SPELT("sync", Sync, OneZero);
    SPELT("clearOnStop", ClearOnStop, OneZero);
}

RECORD(osg, Projection, "Object Node Projection Group") { MATRIX("Matrix", Matrix); }

RECORD(osg, LightSource, "Object Node LightSource Group")
{
    CHOICE("referenceFrame", ReferenceFrame, referenceFrames);
    const osg::ref_ptr<osg::Light> light = io.object(self.getLight());
    if (!light) return;
    // setLight() empties the node's StateSet, so it is given one that can be spared.
    const osg::ref_ptr<osg::StateSet> own = self.getOrCreateStateSet();
    self.setStateSet(new osg::StateSet);
    self.setLight(light.get());
    own->getModeList().insert(self.getStateSet()->getModeList().begin(), self.getStateSet()->getModeList().end());
    self.setStateSet(own);
}

RECORD(osg, ClipNode, "Object Node ClipNode Group")
{
    CHOICE("referenceFrame", ReferenceFrame, referenceFrames);
    io.objects<osg::ClipPlane>(
        self.getNumClipPlanes(), [&](unsigned int i) { return self.getClipPlane(i); },
        [&](osg::ClipPlane* plane) { self.addClipPlane(plane); });
}

RECORD(osg, TexGenNode, "Object Node TexGenNode Group")
{
    FIELD("TextureUnit", TextureUnit);
    checkSlot(self.getTextureUnit());
    OBJECT(osg::TexGen, TexGen);
    LOST(self.getReferenceFrame() != self.RELATIVE_RF, "a TexGenNode's reference frame");
}

OLD_NAME(EarthSky, osg, ClearNode, "Object Node ClearNode Group");
RECORD(osg, ClearNode, "Object Node ClearNode Group")
{
    FIELD("requiresClear", RequiresClear);
    FIELD("clearColor", ClearColor);
    FIELD("clearMask", ClearMask);
}

RECORD(osg, EllipsoidModel, "Object EllipsoidModel")
{
    FIELD("RadiusEquator", RadiusEquator);
    FIELD("RadiusPolar", RadiusPolar);
}

RECORD(osg, CoordinateSystemNode, "Object Node CoordinateSystemNode Group")
{
    FIELD("Format", Format);
    FIELD("CoordinateSystem", CoordinateSystem);
    OBJECT(osg::EllipsoidModel, EllipsoidModel);
}

RECORD(osg, ConvexPlanarOccluder, "Object ConvexPlanarOccluder")
{
    io.list("Occluder", io.Counted, self.getOccluder().getVertexList());
    if (io.writing())
        for (osg::ConvexPlanarPolygon& hole : self.getHoleList()) io.list("Hole", io.Counted, hole.getVertexList());
    else if (osg::ConvexPlanarPolygon hole; io.list("Hole", io.Counted, hole.getVertexList()))
        self.addHole(hole);
}

RECORD(osg, OccluderNode, "Object Node OccluderNode Group") { OBJECT(osg::ConvexPlanarOccluder, Occluder); }

RECORD(osg, OcclusionQueryNode, "Object Node OcclusionQueryNode Group")
{
    FIELD("QueriesEnabled", QueriesEnabled);
    FIELD("VisibilityThreshold", VisibilityThreshold);
    FIELD("QueryFrameCount", QueryFrameCount);
    FIELD("DebugDisplay", DebugDisplay);
}

} // namespace

void children(Fields& io, osg::Group& self, unsigned int count)
{
    if (io.reading() || count > 0) io.hint("num_children", count);
    io.objects<osg::Node>(
        count, [&](unsigned int i) { return self.getChild(i); }, [&](osg::Node* child) { self.addChild(child); });
}

} // namespace osgDB::dotosg
