// The classes of osgText, which are registered when the plugin is loaded.
#include "osgWrappers/table/Table.h"

#include <osgDB/Serializer>
#include <osgText/FadeText>
#include <osgText/Text3D>

#include <algorithm>
#include <limits>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgText) refers to.
extern "C" void wrapper_serializer_library_osgText() {}

namespace wrappers
{
namespace
{
using osgText::TextBase;

/// Latin-1 where that is enough, and otherwise an array of code points.
void transferString(Transfer& io, osg::Object& object)
{
    auto& text = as<TextBase>(object);
    const osgText::String& current = text.getText();
    if (io.value(std::all_of(current.begin(), current.end(), [](unsigned int c) { return c > 0 && c < 256; })))
    {
        const std::string bytes = io.text(std::string(current.begin(), current.end()));
        io.endLine();
        if (io.apply()) text.setText(bytes);
        return;
    }

    const osg::ref_ptr<osg::UIntArray> written = new osg::UIntArray(current.begin(), current.end());
    const osg::ref_ptr<osg::Array> array = io.oldArray(written.get());
    const auto* codePoints = dynamic_cast<const osg::UIntArray*>(array.get());
    if (!io.apply()) return;
    if (!codePoints) return io.in().throwException("the characters of a text are not in a UIntArray");
    text.getText().assign(codePoints->begin(), codePoints->end());
    text.update();
}

/// Reading an alignment sets the rotation and the turning to the screen, and a text file leaves out their defaults.
/// So an alignment that has since been overridden with those defaults must not be stored.
int axisAlignmentToStore(const osg::Object& object)
{
    const auto& text = as<TextBase>(object);
    const TextBase::AxisAlignment axis = text.getAxisAlignment();
    const bool overridden = axis == TextBase::SCREEN ? !text.getAutoRotateToScreen()
                                                     : axis != TextBase::XY_PLANE && text.getRotation().zeroRotation();
    return overridden ? TextBase::USER_DEFINED_ROTATION : axis;
}

void describeTextBase(Library& library)
{
    OSG_TABLE(TextBase, "osgText::TextBase", "Node@154 Drawable", nullptr)
    {
        table.custom(
            "Font", [](const C& text) { return text.getFont() != nullptr; },
            [](Transfer& io, C& text) {
                const std::string name = io.text(text.getFont() ? text.getFont()->getFileName() : std::string());
                io.endLine();
                if (io.apply()) text.setFont(name);
            });
        table.custom("FontSize", [](Transfer& io, C& text) {
            const unsigned int width = io.value(text.getFontWidth()), height = io.last(text.getFontHeight());
            if (io.apply()) text.setFontResolution(width, height);
        });
        table.custom("CharacterSize", [](Transfer& io, C& text) {
            const float height = io.value(text.getCharacterHeight()), ratio = io.last(text.getCharacterAspectRatio());
            if (io.apply()) text.setCharacterSize(height, ratio);
        });
        ENUM(CharacterSizeMode,
             "OBJECT_COORDS SCREEN_COORDS OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT");
        VALUE(float, MaximumWidth);
        VALUE(float, MaximumHeight);
        VALUE(float, LineSpacing);
        table.layout(
            "Text", [](const osg::Object& o) { return !as<C>(o).getText().empty(); }, transferString);
        VALUE(osg::Vec3f, Position);
        ENUM(Alignment,
             "LEFT_TOP LEFT_CENTER LEFT_BOTTOM CENTER_TOP CENTER_CENTER CENTER_BOTTOM RIGHT_TOP RIGHT_CENTER "
             "RIGHT_BOTTOM LEFT_BASE_LINE CENTER_BASE_LINE RIGHT_BASE_LINE LEFT_BOTTOM_BASE_LINE "
             "CENTER_BOTTOM_BASE_LINE RIGHT_BOTTOM_BASE_LINE");
        table.named(
            "AxisAlignment", axisAlignmentToStore,
            [](osg::Object& o, const int& axis) { as<C>(o).setAxisAlignment(static_cast<C::AxisAlignment>(axis)); },
            "XY_PLANE REVERSED_XY_PLANE XZ_PLANE REVERSED_XZ_PLANE YZ_PLANE REVERSED_YZ_PLANE SCREEN "
            "USER_DEFINED_ROTATION");
        VALUE(osg::Quat, Rotation);
        VALUE(bool, AutoRotateToScreen);
        ENUM(Layout, "LEFT_TO_RIGHT RIGHT_TO_LEFT VERTICAL");
        FLAGS(DrawMode, "TEXT=0x1 BOUND=0x2 FILLED=0x4 ALIGNMENT=0x8");
        VALUE(float, BoundingBoxMargin);
        VALUE(osg::Vec4f, BoundingBoxColor);
    }
}

void transferGradient(Transfer& io, osg::Object& object)
{
    auto& text = as<osgText::Text>(object);
    io.open();
    const auto topLeft = io.keyword("TopLeft").last<osg::Vec4d>(text.getColorGradientTopLeft());
    const auto bottomLeft = io.keyword("BottomLeft").last<osg::Vec4d>(text.getColorGradientBottomLeft());
    const auto bottomRight = io.keyword("BottomRight").last<osg::Vec4d>(text.getColorGradientBottomRight());
    const auto topRight = io.keyword("TopRight").last<osg::Vec4d>(text.getColorGradientTopRight());
    io.close();
    if (io.apply()) text.setColorGradientCorners(topLeft, bottomLeft, bottomRight, topRight);
}

/// A file holds the fading callback as one that does nothing, or not at all.
void restoreFading(osgDB::InputStream&, osg::Object& object)
{
    auto& text = as<osgText::FadeText>(object);
    osg::Callback* stored = text.getUpdateCallback();
    if (stored && typeid(*stored) != typeid(osg::Callback)) return;
    const osg::ref_ptr<osgText::FadeText> fresh = new osgText::FadeText;
    if (stored) fresh->getUpdateCallback()->setNestedCallback(stored->getNestedCallback());
    text.setUpdateCallback(fresh->getUpdateCallback());
}

void describeTexts(Library& library)
{
    OSG_TABLE(osgText::Text, "osgText::Text", "Node@154 Drawable osgText::TextBase", create<C>)
    {
        VALUE(osg::Vec4f, Color);
        ENUM(BackdropType, "DROP_SHADOW_BOTTOM_RIGHT DROP_SHADOW_CENTER_RIGHT DROP_SHADOW_TOP_RIGHT "
                           "DROP_SHADOW_BOTTOM_CENTER DROP_SHADOW_TOP_CENTER DROP_SHADOW_BOTTOM_LEFT "
                           "DROP_SHADOW_CENTER_LEFT DROP_SHADOW_TOP_LEFT OUTLINE NONE");
        ENUM(BackdropImplementation, "POLYGON_OFFSET NO_DEPTH_BUFFER DEPTH_RANGE STENCIL_BUFFER");
        table.custom("BackdropOffset", [](Transfer& io, C& text) {
            const float horizontal = io.value(text.getBackdropHorizontalOffset());
            const float vertical = io.last(text.getBackdropVerticalOffset());
            if (io.apply()) text.setBackdropOffset(horizontal, vertical);
        });
        VALUE(osg::Vec4f, BackdropColor);
        ENUM(ColorGradientMode, "SOLID PER_CHARACTER OVERALL");
        table.layout("ColorGradientCorners", nullptr, transferGradient);
    }
    OSG_TABLE(osgText::FadeText, "osgText::FadeText", "Node@154 Drawable osgText::TextBase osgText::Text", create<C>)
    {
        VALUE(float, FadeSpeed);
        table.whenRead(restoreFading);
    }
    OSG_TABLE(osgText::Text3D, "osgText::Text3D", "Node@154 Drawable osgText::TextBase", create<C>)
    {
        // Always stored, as nothing equals NaN: the depth that a reader would assume depends on the height.
        table.add(new osgDB::PropByValSerializer<C, float>("CharacterDepth", std::numeric_limits<float>::quiet_NaN(),
                                                           &C::getCharacterDepth, &C::setCharacterDepth),
                  osgDB::BaseSerializer::RW_FLOAT);
        ENUM(RenderMode, "PER_FACE PER_GLYPH");
        table.since(68);
        VALUE(osg::Vec4f, Color);
    }
}

const struct TextLibrary : Library
{
    TextLibrary()
    {
        describeTextBase(*this);
        describeTexts(*this);
        publish();
    }
} textLibrary;
} // namespace
} // namespace wrappers
