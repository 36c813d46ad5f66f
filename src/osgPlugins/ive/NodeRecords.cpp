#include "Parts.h"

#include "osgDB/dotosg/OldFormats.h"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/Camera>
#include <osg/CameraView>
#include <osg/ClipNode>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/PositionAttitudeTransform>
#include <osg/Sequence>
#include <osg/Switch>
#include <osg/TexGenNode>

namespace ive
{

namespace
{

constexpr u32 nodeTag = 0x2, groupTag = 0x3, geodeTag = 0x6, transformTag = 0x13, cameraSlotTag = 0x20000002;

void groupFields(Transfer& io, osg::Group& self)
{
    nodePart(io, self);
    children(io, self, self.getNumChildren());
}

void transformFields(Transfer& io, osg::Transform& self)
{
    groupPart(io, self);
    CHOICE(ReferenceFrame, self.ABSOLUTE_RF_INHERIT_VIEWPOINT);
}

bool holdsOnlyDrawables(const osg::Geode& geode)
{
    for (u32 i = 0; i < geode.getNumChildren(); ++i)
        if (!geode.getChild(i)->asDrawable()) return false;
    return true;
}

/// The indices of the children that a Geode's record can hold.
std::vector<u32> writableDrawables(Transfer& io, const osg::Geode& geode)
{
    std::vector<u32> indices;
    for (u32 i = 0; i < geode.getNumChildren(); ++i)
    {
        const osg::Node& self = *geode.getChild(i);
        if (!io.canWrite(Family::Drawable, &self)) continue;
        indices.push_back(i);
        LOST(self.getNodeMask() != ~0u, "the node mask of a drawable in a Geode");
        LOST(!self.getCullingActive(), "the culling switch of a drawable in a Geode");
        LOST(self.getNumDescriptions() > 0, "the descriptions of a drawable in a Geode");
    }
    return indices;
}

/// Gives the indices of the children that were written.
std::vector<u32> geodeFields(Transfer& io, osg::Geode& self)
{
    nodePart(io, self);
    std::vector<u32> indices = writableDrawables(io, self);
    io.list(indices, [&](u32 i) {
        if (osg::Drawable* read = io.shared(io.writing() ? self.getDrawable(i) : nullptr)) self.addDrawable(read);
    });
    return indices;
}

/// A drawable can only be in a Geode, so elsewhere it gets one, which takes over what it has as a node.
void geodeAround(Transfer& io, const osg::Drawable& drawable)
{
    const osg::ref_ptr<osg::Node> geode = new osg::Node;
    geode->setNodeMask(drawable.getNodeMask());
    geode->setCullingActive(drawable.getCullingActive());
    if (drawable.getNumDescriptions() > 0) geode->setDescriptions(drawable.getDescriptions());
    nodePart(io, *geode);
    io.count(1);
    io.shared(&drawable);
}

void billboardFields(Transfer& io, osg::Billboard& self)
{
    io.tag(geodeTag);
    const std::vector<u32> written = geodeFields(io, self);
    CHOICE(Mode, self.AXIAL_ROT);
    FIELD(vec3, Axis);
    FIELD(vec3, Normal);
    osg::Billboard::PositionList positions;
    for (u32 i : written) positions.push_back(self.getPosition(i));
    io.block(positions);
    if (io.reading()) self.setPositionList(positions);
}

void autoTransformFields(Transfer& io, osg::AutoTransform& self)
{
    transformPart(io, self);
    FIELD(vec3, Position);
    FIELD(vec3, PivotPoint);
    FIELD(f32, AutoUpdateEyeMovementTolerance);
    CHOICE(AutoRotateMode, self.ROTATE_TO_AXIS);
    FIELD(bool, AutoScaleToScreen);
    if (io.since(25))
    {
        FIELD(f32, MinimumScale);
        // Both mean that there is no limit.
        double limit = self.getMaximumScale() == DBL_MAX ? HUGE_VAL : self.getMaximumScale();
        if (io.field<f32>(limit)) self.setMaximumScale(limit);
        FIELD(f32, AutoScaleTransitionWidthRatio);
    }
    FIELD(quat, Rotation);
    FIELD(vec3, Scale);
    LOST(self.getAxis() != vec3(0, 0, 1) || self.getNormal() != vec3(0, -1, 0), "an AutoTransform's axis and normal");
}

void attachmentFields(Transfer& io, osg::Camera& self, u32 buffer, osg::Camera::Attachment attachment)
{
    buffer = io.value(buffer);
    if (!io.since(36) && buffer >= osg::Camera::PACKED_DEPTH_STENCIL_BUFFER) ++buffer;
    if (buffer > osg::Camera::COLOR_BUFFER15) throw Failure("there is no camera buffer " + std::to_string(buffer));
    io.field<u32>(attachment._internalFormat);
    attachment._image = optionalRawImage(io, attachment._image.get());
    attachment._texture = io.optional(attachment._texture.get());
    io.field<u32>(attachment._level);
    io.field<u32>(attachment._face);
    io.field<bool>(attachment._mipMapGeneration);
    LOST(attachment._multisampleSamples || attachment._multisampleColorSamples, "an attachment's multisampling");
    if (io.reading()) self.getBufferAttachmentMap()[static_cast<osg::Camera::BufferComponent>(buffer)] = attachment;
}

void cameraFields(Transfer& io, osg::Camera& self)
{
    if (io.extension(cameraSlotTag, self.getStateSetSlot() >= 0, "a camera's StateSet slot", self))
        FIELD(i32, StateSetSlot);
    transformPart(io, self);
    FIELD(vec4, ClearColor);
    FIELD(u32, ClearMask);
    if (osg::ColorMask* mask = io.optional(self.getColorMask())) self.setColorMask(mask);
    if (osg::Viewport* viewport = io.optional(self.getViewport())) self.setViewport(viewport);
    CHOICE(TransformOrder, self.POST_MULTIPLY);
    FIELD(osg::Matrixd, ProjectionMatrix);
    FIELD(osg::Matrixd, ViewMatrix);
    CHOICE(RenderOrder, self.POST_RENDER);
    auto target = self.getRenderTargetImplementation(), fallback = self.getRenderTargetFallback();
    io.choice(target, self.SEPARATE_WINDOW);
    io.choice(fallback, self.SEPARATE_WINDOW);
    if (io.reading())
        fallback > target ? self.setRenderTargetImplementation(target, fallback)
                          : self.setRenderTargetImplementation(target);
    // A camera that inherits its buffers has GL_NONE. Setting that would stop it from drawing.
    if (GLenum buffer = self.getDrawBuffer(); io.field<u32>(buffer) && buffer != GL_NONE) self.setDrawBuffer(buffer);
    if (GLenum buffer = self.getReadBuffer(); io.field<u32>(buffer) && buffer != GL_NONE) self.setReadBuffer(buffer);
    io.list(self.getBufferAttachmentMap(),
            [&](const auto& item) { attachmentFields(io, self, item.first, item.second); });
    if (io.reading()) return;
    for (const char* what : osgDB::serialization::newerSettingsOf(self)) io.lose(what, self);
}

void sequenceFields(Transfer& io, osg::Sequence& self)
{
    groupPart(io, self);
    if (io.since(22)) FIELD(f32, DefaultTime);
    u32 frame = 0;
    io.list(self.getTimeList(), [&](double time) {
        if (io.field<f32>(time)) self.setTime(frame++, time);
    });
    if (io.since(22)) FIELD(f32, LastFrameTime);
    CHOICE(LoopMode, self.SWING);
    FIELD(i32, Begin);
    FIELD(i32, End);
    FIELD(f32, Speed);
    FIELD(i32, NumRepeats);
    if (auto mode = self.getMode(); io.choice(mode, self.RESUME))
    {
        // Only a sequence that has started can pause.
        if (mode == self.PAUSE) self.setMode(self.START);
        self.setMode(mode);
    }
    if (!io.since(22)) return;
    FIELD(i32, Sync);
    FIELD(i32, ClearOnStop);
}

/// Runs a setter that turns modes on. It may add to the StateSet that was read, but not change or empty it.
template<class Setter> void keepingState(osg::Node& self, Setter set)
{
    const osg::ref_ptr<osg::StateSet> stored = self.getStateSet();
    self.setStateSet(nullptr);
    set();
    if (!stored) return;
    stored->getModeList().merge(self.getStateSet()->getModeList());
    self.setStateSet(stored.get());
}

void lightSourceFields(Transfer& io, osg::LightSource& self)
{
    groupPart(io, self);
    if (io.flag(self.getLight() != nullptr))
        if (const auto light = io.single(self.getLight())) keepingState(self, [&] { self.setLight(light.get()); });
    CHOICE(ReferenceFrame, self.ABSOLUTE_RF);
    LOST(!self.getLight(), "a LightSource without a light, which gets the default one");
}

void occluderFields(Transfer& io, osg::ConvexPlanarOccluder& self)
{
    const auto polygon = [&](osg::ConvexPlanarPolygon corners) {
        io.tag(0x20);
        io.block(corners.getVertexList());
        return corners;
    };
    if (const auto outline = polygon(self.getOccluder()); io.reading()) self.setOccluder(outline);
    io.list(self.getHoleList(), [&](const auto& item) {
        if (const auto hole = polygon(item); io.reading()) self.addHole(hole);
    });
}

void addTransformRecords(Records& records)
{
    RECORD(transformTag, osg::Transform) { transformFields(io, self); };
    RECORD(0x30, osg::AutoTransform) { autoTransformFields(io, self); };
    RECORD(0x28, osg::Camera) { cameraFields(io, self); };
    RECORD(0x4, osg::MatrixTransform)
    {
        groupPart(io, self);
        FIELD(osg::Matrixd, Matrix);
        LOST(self.getReferenceFrame() != self.RELATIVE_RF, "a MatrixTransform's reference frame");
    };
    RECORD(0x14, osg::PositionAttitudeTransform)
    {
        transformPart(io, self);
        FIELD(vec3, Position);
        FIELD(quat, Attitude);
        FIELD(vec3, Scale);
        FIELD(vec3, PivotPoint);
    };
    RECORD(0x29, osg::CameraView)
    {
        transformPart(io, self);
        FIELD(vec3, Position);
        FIELD(quat, Attitude);
        FIELD(f64, FieldOfView);
        CHOICE(FieldOfViewMode, self.VERTICAL);
        FIELD(f64, FocalLength);
    };
}

void addPositionedStateRecords(Records& records)
{
    RECORD(0x8, osg::LightSource) { lightSourceFields(io, self); };
    RECORD(0x25, osg::TexGenNode)
    {
        groupPart(io, self);
        FIELD(u32, TextureUnit);
        if (io.flag(self.getTexGen() != nullptr))
            if (const auto generator = io.single(self.getTexGen())) self.setTexGen(generator.get());
        LOST(!self.getTexGen(), "a TexGenNode without a TexGen, which gets the default one");
        LOST(self.getReferenceFrame() != self.RELATIVE_RF, "a TexGenNode's reference frame");
    };
    RECORD(0x26, osg::ClipNode)
    {
        groupPart(io, self);
        if (io.since(37)) CHOICE(ReferenceFrame, self.ABSOLUTE_RF);
        io.list(self.getClipPlaneList(), [&](const auto& item) {
            if (const auto plane = io.single(item.get())) keepingState(self, [&] { self.addClipPlane(plane.get()); });
        });
    };
    RECORD(0x17, osg::OccluderNode)
    {
        groupPart(io, self);
        if (!io.flag(self.getOccluder() != nullptr)) return;
        if (const auto read = owned(io, 0x19, self.getOccluder(), [&](auto& made) { occluderFields(io, made); }))
            self.setOccluder(read.get());
    };
}

} // namespace

void nodeFields(Transfer& io, osg::Node& self)
{
    objectPart(io, self);
    oldName(io, self);
    FIELD(bool, CullingActive);
    io.list(std::as_const(self).getDescriptions(), [&](const std::string& item) {
        if (const std::string read = io.text(item); io.reading()) self.addDescription(read);
    });
    if (osg::StateSet* stateSet = io.optional(self.getStateSet())) self.setStateSet(stateSet);
    optionalAnimation(io, self);
    if (io.since(6)) optionalClusterCulling(io, self);
    if (io.since(39) && io.flag(false)) skipPropertyAdjustment(io);
    if (io.since(10) && io.flag(self.getInitialBound().valid()))
    {
        osg::BoundingSphere bound = self.getInitialBound();
        io.field<vec3>(bound.center());
        if (io.field<f32>(bound.radius())) self.setInitialBound(bound);
    }
    FIELD(u32, NodeMask);
    LOST(self.getEventCallback(), "event callbacks");
    LOST(self.getComputeBoundingSphereCallback(), "callbacks that compute bounds");
}

void nodePart(Transfer& io, osg::Node& self)
{
    io.tag(nodeTag);
    nodeFields(io, self);
}

u32 children(Transfer& io, osg::Group& self, u32 count)
{
    count = io.count(count, sizeof(u32));
    for (u32 i = 0; i < count; ++i)
        if (osg::Node* child = io.shared(io.writing() ? self.getChild(i) : nullptr)) self.addChild(child);
    return count;
}

void groupPart(Transfer& io, osg::Group& self)
{
    io.tag(groupTag);
    groupFields(io, self);
}

void transformPart(Transfer& io, osg::Transform& self)
{
    io.tag(transformTag);
    transformFields(io, self);
}

osg::ref_ptr<osg::EllipsoidModel> optionalEllipsoid(Transfer& io, const osg::EllipsoidModel* ellipsoid)
{
    if (!io.flag(ellipsoid != nullptr)) return nullptr;
    return owned(io, 0x24, ellipsoid, [&](osg::EllipsoidModel& self) {
        FIELD(f64, RadiusEquator);
        FIELD(f64, RadiusPolar);
    });
}

void coordinateSystemFields(Transfer& io, osg::CoordinateSystemNode& self)
{
    groupPart(io, self);
    FIELD(str, Format);
    FIELD(str, CoordinateSystem);
    if (const auto ellipsoid = optionalEllipsoid(io, self.getEllipsoidModel())) self.setEllipsoidModel(ellipsoid.get());
}

void addNodeRecords(Records& records)
{
    RECORD(nodeTag, osg::Node) { nodeFields(io, self); };
    RECORD(groupTag, osg::Group) { groupFields(io, self); };
    RECORD_WHEN(geodeTag, osg::Geode, holdsOnlyDrawables(self)) { geodeFields(io, self); };
    addTransformRecords(records);
    addPositionedStateRecords(records);
    RECORD(0x10, osg::Billboard) { billboardFields(io, self); };
    RECORD(0x12, osg::Sequence) { sequenceFields(io, self); };
    RECORD(0x23, osg::CoordinateSystemNode) { coordinateSystemFields(io, self); };
    RECORD(0x31, osg::OcclusionQueryNode)
    {
        groupPart(io, self);
        FIELD(bool, QueriesEnabled);
        FIELD(u32, VisibilityThreshold);
        FIELD(u32, QueryFrameCount);
        FIELD(bool, DebugDisplay);
    };
    RECORD(0x16, osg::Switch)
    {
        groupPart(io, self);
        for (u32 i = 0; i < self.getNumChildren(); ++i) FIELD_OF(i, bool, Value);
        LOST(!self.getNewChildDefaultValue(), "a Switch's value for new children");
    };

    const auto hasRecord = [](Transfer& io, const osg::Drawable& drawable) {
        return io.recordFor(Family::Drawable, drawable) != nullptr;
    };
    records.add<osg::Drawable>(geodeTag, "osg::Geode", Record::Wrapper, Family::Node).when(hasRecord)
        << LAYOUT(osg::Drawable)
    {
        geodeAround(io, self);
    };
}

} // namespace ive
