// The transforms, and Camera.
#include "Parts.h"

#include "osgDB/dotosg/OldFormats.h"

#include <osg/AutoTransform>
#include <osg/Camera>
#include <osg/CameraView>
#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>

namespace osgDB::dotosg
{

namespace
{

using osg::Camera;

const Names transformFrames =
    referenceFrames.with(NAMES(osg::Transform::ReferenceFrame, ABSOLUTE_RF_INHERIT_VIEWPOINT));
const Names oldTransformTypes = NAMES(osg::Object::DataVariance, STATIC, DYNAMIC);
const Names rotateModes =
    NAMES(osg::AutoTransform::AutoRotateMode, NO_ROTATION, ROTATE_TO_SCREEN, ROTATE_TO_CAMERA, ROTATE_TO_AXIS);
const Names fieldOfViewModes = NAMES(osg::CameraView::FieldOfViewMode, UNCONSTRAINED, HORIZONTAL, VERTICAL);
const Names transformOrders =
    NAMES(Camera::TransformOrder, PRE_MULTIPLY, POST_MULTIPLY)
        .with({{"PRE_MULTIPLE", Camera::PRE_MULTIPLY}, {"POST_MULTIPLE", Camera::POST_MULTIPLY}});
const Names renderOrders = NAMES(Camera::RenderOrder, PRE_RENDER, NESTED_RENDER, POST_RENDER);
const Names renderTargets = NAMES(Camera::RenderTargetImplementation, FRAME_BUFFER_OBJECT, PIXEL_BUFFER_RTT,
                                  PIXEL_BUFFER, FRAME_BUFFER, SEPARATE_WINDOW);
const Names bufferComponents =
    NAMES(Camera::BufferComponent, DEPTH_BUFFER, STENCIL_BUFFER, PACKED_DEPTH_STENCIL_BUFFER, COLOR_BUFFER,
          COLOR_BUFFER0, COLOR_BUFFER1, COLOR_BUFFER2, COLOR_BUFFER3, COLOR_BUFFER4, COLOR_BUFFER5, COLOR_BUFFER6,
          COLOR_BUFFER7, COLOR_BUFFER8, COLOR_BUFFER9, COLOR_BUFFER10, COLOR_BUFFER11, COLOR_BUFFER12, COLOR_BUFFER13,
          COLOR_BUFFER14, COLOR_BUFFER15);

/// A plain Transform once had a matrix. It goes into a MatrixTransform between the node and its children.
void oldTransformMatrix(Fields& io, osg::Transform& self)
{
    osg::Matrixd matrix;
    if (!io.matrix("Matrix", matrix)) return;
    io.later("Matrix", [&self, matrix](Fields&) {
        const osg::ref_ptr<osg::MatrixTransform> holder = new osg::MatrixTransform(matrix);
        for (unsigned int i = 0; i < self.getNumChildren(); ++i) holder->addChild(self.getChild(i));
        self.removeChildren(0, self.getNumChildren());
        self.addChild(holder);
    });
}

RECORD(osg, Transform, "Object Node Transform Group")
{
    CHOICE("referenceFrame", ReferenceFrame, transformFrames);
    if (io.reading()) CHOICE("Type", DataVariance, oldTransformTypes);
    if (io.reading() && io.at("Matrix") && typeid(self) == typeid(osg::Transform)) oldTransformMatrix(io, self);
}

OLD_NAME(DCS, osg, MatrixTransform, "Object Node Transform MatrixTransform Group");
RECORD(osg, MatrixTransform, "Object Node Transform MatrixTransform Group") { MATRIX("Matrix", Matrix); }

RECORD(osg, PositionAttitudeTransform, "Object Node Transform PositionAttitudeTransform Group")
{
    FIELD("position", Position);
    FIELD("attitude", Attitude);
    FIELD("scale", Scale);
    FIELD("pivotPoint", PivotPoint);
}

RECORD(osg, AutoTransform, "Object Node Transform AutoTransform Group")
{
    FIELD("position", Position);
    FIELD("rotation", Rotation);
    if (io.reading() || self.getMinimumScale() != 0) FIELD("minimumScale", MinimumScale);
    if (io.reading() || self.getMaximumScale() != DBL_MAX) FIELD("maximumScale", MaximumScale);
    FIELD("scale", Scale);
    FIELD("pivotPoint", PivotPoint);
    FIELD("autoUpdateEyeMovementTolerance", AutoUpdateEyeMovementTolerance);
    CHOICE("autoRotateMode", AutoRotateMode, rotateModes);
    if (bool toScreen = false; io.old("autoRotateToScreen", {toScreen}))
        self.setAutoRotateMode(toScreen ? self.ROTATE_TO_SCREEN : self.NO_ROTATION);
    FIELD("autoScaleToScreen", AutoScaleToScreen);
    FIELD("autoScaleTransitionWidthRatio", AutoScaleTransitionWidthRatio);
    if (io.reading()) FIELD("autoScaleTransistionWidthRatio", AutoScaleTransitionWidthRatio);
    LOST(self.getAxis() != osg::Z_AXIS || self.getNormal() != -osg::Y_AXIS, "an AutoTransform's axis and normal");
}

RECORD(osg, CameraView, "Object Node Transform CameraView Group")
{
    FIELD("position", Position);
    FIELD("attitude", Attitude);
    FIELD("fieldOfView", FieldOfView);
    CHOICE("fieldOfViewMode", FieldOfViewMode, fieldOfViewModes);
    FIELD("focalLength", FocalLength);
}

/// OpenSceneGraph writes this in hexadecimal with no "0x". In decimal, the formats with four digits all start with 64.
Value::Kind spellingOfAttachmentFormat(Fields& io)
{
    if (io.writing()) return Value::Hex;
    const std::string& digits = io.in()[1].getText();
    return digits.size() == 4 && !digits.starts_with("64") ? Value::BareHex : Value::LooseHex;
}

void attachment(Fields& io, Camera& self, Camera::BufferComponent buffer, Camera::Attachment target)
{
    const bool isRead = io.block("bufferComponent", {named(buffer, bufferComponents)}, [&] {
        io.field("internalFormat", {spelt(spellingOfAttachmentFormat(io), target._internalFormat)});
        if (const auto texture = io.object(target._texture.get())) target._texture = texture;
        if (const auto image = io.object(target._image.get())) target._image = image;
        io.field("level", {spelt(Value::LooseHex, target._level)});
        io.field("face", {spelt(Value::LooseHex, target._face)});
        io.field("mipMapGeneration", {target._mipMapGeneration});
    });
    if (isRead) self.getBufferAttachmentMap()[buffer] = target;
    LOST(target._multisampleSamples > 0 || target._multisampleColorSamples > 0, "an attachment's multisampling");
}

void renderTarget(Fields& io, Camera& self)
{
    CHOICE("renderTargetImplementation", RenderTargetImplementation, renderTargets);
    auto fallback = self.getRenderTargetFallback();
    if (io.field("renderTargetFallback", {named(fallback, renderTargets)}) && fallback > self.getRenderTargetFallback())
        self.setRenderTargetImplementation(self.getRenderTargetImplementation(), fallback);

    // Setting a buffer ends its inheritance, and the file has one even where none was set.
    if (GLenum buffer = self.getDrawBuffer(); io.field("drawBuffer", {spelt(Value::BareHex, buffer)}) && buffer != 0)
        self.setDrawBuffer(buffer);
    if (GLenum buffer = self.getReadBuffer(); io.field("readBuffer", {spelt(Value::BareHex, buffer)}) && buffer != 0)
        self.setReadBuffer(buffer);

    if (io.reading()) return attachment(io, self, Camera::COLOR_BUFFER, {});
    for (const auto& [buffer, target] : self.getBufferAttachmentMap()) attachment(io, self, buffer, target);
}

OLD_NAME(CameraNode, osg, Camera, "Object Node Transform Camera Group");
RECORD(osg, Camera, "Object Node Transform Camera Group")
{
    FIELD("clearColor", ClearColor);
    SPELT("clearMask", ClearMask, Hex);
    OBJECT(osg::ColorMask, ColorMask);
    OBJECT(osg::Viewport, Viewport);
    CHOICE("transformOrder", TransformOrder, transformOrders);
    MATRIX("ProjectionMatrix", ProjectionMatrix);
    MATRIX("ViewMatrix", ViewMatrix);
    CHOICE("renderOrder", RenderOrder, renderOrders);
    renderTarget(io, self);
    if (io.reading()) return;
    LOST(self.getStateSetSlot() >= 0, "a camera's StateSet slot");
    for (const char* what : serialization::newerSettingsOf(self)) io.lose(what, self);
}

} // namespace

} // namespace osgDB::dotosg
