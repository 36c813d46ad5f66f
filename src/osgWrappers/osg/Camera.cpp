#include "SwitchNodeLayouts.h"
#include "osgWrappers/table/Table.h"

#include <osg/Camera>

namespace wrappers
{

namespace
{

enum AttachmentKind : signed char
{
    NothingAttached = -1,
    FormatAttached,
    ImageAttached,
    TextureAttached
};

signed char kindOf(const osg::Camera::Attachment& attachment)
{
    if (attachment._internalFormat != GL_NONE) return FormatAttached;
    if (attachment._image) return ImageAttached;
    return attachment._texture ? TextureAttached : NothingAttached;
}

/// Fills the attachment when reading.
void transferTarget(Transfer& io, int kind, osg::Camera::Attachment& attachment)
{
    if (kind == FormatAttached)
    {
        // OpenSceneGraph writes a name here, but reads only a number.
        io.keyword("InternalFormat");
        attachment._internalFormat = io.reading() ? io.glValue(GL_NONE) : io.last(attachment._internalFormat);
        return;
    }
    if (kind == ImageAttached)
    {
        attachment._image = io.keyword("Image").image(attachment._image.get());
    }
    else
    {
        attachment._texture =
            dynamic_cast<osg::Texture*>(io.keyword("Texture").object(attachment._texture.get()).get());
        attachment._level = io.keyword("Level").last(attachment._level);
        attachment._face = io.keyword("Face").last(attachment._face);
        attachment._mipMapGeneration = io.keyword("MipMapGeneration").last(attachment._mipMapGeneration);
    }
    attachment._multisampleSamples = io.keyword("MultisampleSamples").last(attachment._multisampleSamples);
    attachment._multisampleColorSamples =
        io.keyword("MultisampleColorSamples").last(attachment._multisampleColorSamples);
}

void transferAttachments(Transfer& io, osg::Object& object)
{
    static const osgDB::IntLookup names(
        "DEPTH_BUFFER STENCIL_BUFFER PACKED_DEPTH_STENCIL_BUFFER COLOR_BUFFER COLOR_BUFFER0 COLOR_BUFFER1 "
        "COLOR_BUFFER2 "
        "COLOR_BUFFER3 COLOR_BUFFER4 COLOR_BUFFER5 COLOR_BUFFER6 COLOR_BUFFER7 COLOR_BUFFER8 COLOR_BUFFER9 "
        "COLOR_BUFFER10 COLOR_BUFFER11 COLOR_BUFFER12 COLOR_BUFFER13 COLOR_BUFFER14 COLOR_BUFFER15");
    auto& camera = as<osg::Camera>(object);
    io.entries(camera.getBufferAttachmentMap(), [&](int component, osg::Camera::Attachment target) {
        const auto buffer = static_cast<osg::Camera::BufferComponent>(io.keyword("Attachment").named(names, component));
        io.open();
        const auto kind = static_cast<AttachmentKind>(io.keyword("Type").last(kindOf(target)));
        if (kind >= FormatAttached && kind <= TextureAttached) transferTarget(io, kind, target);
        io.close();

        if (!io.apply()) return;
        if (target._texture)
            camera.attach(buffer, target._texture.get(), target._level, target._face, target._mipMapGeneration,
                          target._multisampleSamples, target._multisampleColorSamples);
        else if (target._image)
            camera.attach(buffer, target._image.get(), target._multisampleSamples, target._multisampleColorSamples);
        else if (kind == FormatAttached)
            camera.attach(buffer, target._internalFormat);
    });
}

void transferRenderOrder(Transfer& io, osg::Object& object)
{
    static const osgDB::IntLookup names("PRE_RENDER NESTED_RENDER POST_RENDER");
    auto& camera = as<osg::Camera>(object);
    const int order = io.named(names, camera.getRenderOrder());
    const int number = io.last(camera.getRenderOrderNum());
    if (io.apply()) camera.setRenderOrder(static_cast<osg::Camera::RenderOrder>(order), number);
}

constexpr const char* inheritanceNames =
    "NO_VARIABLES COMPUTE_NEAR_FAR_MODE CULLING_MODE LOD_SCALE=0x4 SMALL_FEATURE_CULLING_PIXEL_SIZE=0x8 "
    "CLAMP_PROJECTION_MATRIX_CALLBACK=0x10 NEAR_FAR_RATIO=0x20 IMPOSTOR_ACTIVE=0x40 DEPTH_SORT_IMPOSTOR_SPRITES=0x80 "
    "IMPOSTOR_PIXEL_ERROR_THRESHOLD=0x100 NUM_FRAMES_TO_KEEP_IMPOSTORS_SPRITES=0x200 CULL_MASK=0x400 "
    "CULL_MASK_LEFT=0x800 CULL_MASK_RIGHT=0x1000 CLEAR_COLOR=0x2000 CLEAR_MASK=0x4000 LIGHTING_MODE=0x8000 "
    "LIGHT=0x10000 DRAW_BUFFER=0x20000 READ_BUFFER=0x40000";

constexpr const char* implicitAttachmentNames =
    "USE_DISPLAY_SETTINGS_MASK=-1 IMPLICIT_DEPTH_BUFFER_ATTACHMENT=1 IMPLICIT_STENCIL_BUFFER_ATTACHMENT=2 "
    "IMPLICIT_COLOR_BUFFER_ATTACHMENT=4";

} // namespace

void describeCamera(Library& library)
{
    CLASS(Camera, "Node Group Transform")
    {
        VALUE(bool, AllowEventFocus);
        FLAGS(ClearMask, clearMaskNames);
        VALUE(osg::Vec4f, ClearColor);
        VALUE(osg::Vec4f, ClearAccum);
        VALUE(double, ClearDepth);
        VALUE(int, ClearStencil);
        OBJECT(ColorMask);
        OBJECT(Viewport);
        ENUM(TransformOrder, "PRE_MULTIPLY POST_MULTIPLY");
        ENUM(ProjectionResizePolicy, "FIXED HORIZONTAL VERTICAL");
        VALUE(osg::Matrixd, ProjectionMatrix);
        VALUE(osg::Matrixd, ViewMatrix);
        table.layout("RenderOrder", nullptr, transferRenderOrder);
        GL_NAME(DrawBuffer);
        GL_NAME(ReadBuffer);
        ENUM(RenderTargetImplementation,
             "FRAME_BUFFER_OBJECT PIXEL_BUFFER_RTT PIXEL_BUFFER FRAME_BUFFER SEPARATE_WINDOW");
        table.layout(
            "BufferAttachmentMap", [](const osg::Object& o) { return !as<C>(o).getBufferAttachmentMap().empty(); },
            transferAttachments);
        OBJECT(InitialDrawCallback);
        OBJECT(PreDrawCallback);
        OBJECT(PostDrawCallback);
        OBJECT(FinalDrawCallback);
        table.since(123);
        ENUM(InheritanceMaskActionOnAttributeSetting,
             "DISABLE_ASSOCIATED_INHERITANCE_MASK_BIT DO_NOT_MODIFY_INHERITANCE_MASK");
        FLAGS(InheritanceMask, inheritanceNames);
        table.since(140);
        FLAGS(ImplicitBufferAttachmentRenderMask, implicitAttachmentNames);
        FLAGS(ImplicitBufferAttachmentResolveMask, implicitAttachmentNames);
        table.extension<transferCameraSlot>("CameraSlot", 1, "its StateSet slot",
                                            [](const C& camera) { return camera.getStateSetSlot() >= 0; });
    }
}

} // namespace wrappers
