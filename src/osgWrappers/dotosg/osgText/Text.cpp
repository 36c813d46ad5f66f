// The classes of osgText in the legacy .osg format.
#include "osgDB/dotosg/Record.h"
#include "osgText/text/StoredState.h"

#include <osgText/FadeText>
#include <osgText/Text3D>

#include <algorithm>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgText) refers to.
extern "C" void dotosgwrapper_library_osgText() {}

namespace osgDB::dotosg
{

namespace
{

using osgText::Text;
using osgText::TextBase;

const Names sizeModes = NAMES(TextBase::CharacterSizeMode, OBJECT_COORDS, SCREEN_COORDS,
                              OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT);
const Names alignments =
    NAMES(TextBase::AlignmentType, LEFT_TOP, LEFT_CENTER, LEFT_BOTTOM, CENTER_TOP, CENTER_CENTER, CENTER_BOTTOM,
          RIGHT_TOP, RIGHT_CENTER, RIGHT_BOTTOM, LEFT_BASE_LINE, CENTER_BASE_LINE, RIGHT_BASE_LINE,
          LEFT_BOTTOM_BASE_LINE, CENTER_BOTTOM_BASE_LINE, RIGHT_BOTTOM_BASE_LINE, BASE_LINE);
const Names planes = NAMES(TextBase::AxisAlignment, XY_PLANE, REVERSED_XY_PLANE, XZ_PLANE, REVERSED_XZ_PLANE, YZ_PLANE,
                           REVERSED_YZ_PLANE, SCREEN);
const Names layouts = NAMES(TextBase::Layout, LEFT_TO_RIGHT, RIGHT_TO_LEFT, VERTICAL);
const Names backdrops = NAMES(Text::BackdropType, DROP_SHADOW_BOTTOM_RIGHT, DROP_SHADOW_CENTER_RIGHT,
                              DROP_SHADOW_TOP_RIGHT, DROP_SHADOW_BOTTOM_CENTER, DROP_SHADOW_TOP_CENTER,
                              DROP_SHADOW_BOTTOM_LEFT, DROP_SHADOW_CENTER_LEFT, DROP_SHADOW_TOP_LEFT, OUTLINE, NONE);
const Names gradients = NAMES(Text::ColorGradientMode, SOLID, PER_CHARACTER, OVERALL);
const Names renderModes = NAMES(osgText::Text3D::RenderMode, PER_GLYPH, PER_FACE);

void font(Fields& io, TextBase& self)
{
    std::string name =
        io.writing() && self.getFont() ? io.out().getFileNameForOutput(self.getFont()->getFileName()) : "";
    if ((io.reading() || !name.empty()) && io.field("font", {spelt(Value::Word, name)}))
        self.setFont(osgText::readRefFontFile(name, io.options()));
    unsigned int width = self.getFontWidth(), height = self.getFontHeight();
    if (io.field("fontResolution", {width, height}) || io.old("fontSize", {width, height}))
        self.setFontResolution(width, height);
}

void characterSize(Fields& io, TextBase& self)
{
    float height = self.getCharacterHeight(), ratio = self.getCharacterAspectRatio();
    if (io.field("characterSize", {height, ratio})) self.setCharacterSize(height, ratio);
    CHOICE("characterSizeMode", CharacterSizeMode, sizeModes);
    if (bool onScreen = false; io.old("autoScaleToLimitScreenSizeToFontResolution", {onScreen}) && onScreen)
        self.setCharacterSizeMode(self.SCREEN_COORDS);
}

void placement(Fields& io, TextBase& self)
{
    if (io.reading() || self.getMaximumWidth() != 0) FIELD("maximumWidth", MaximumWidth);
    if (io.reading() || self.getMaximumHeight() != 0) FIELD("maximumHeight", MaximumHeight);
    if (io.reading() || self.getLineSpacing() != 0) FIELD("lineSpacing", LineSpacing);
    CHOICE("alignment", Alignment, alignments);
    CHOICE("layout", Layout, layouts);
    FIELD("position", Position);
    if (io.reading()) CHOICE("axisAlignment", AxisAlignment, planes);
    if (io.reading() || !self.getRotation().zeroRotation()) FIELD("rotation", Rotation);
    if (io.reading() || self.getAutoRotateToScreen()) FIELD("autoRotateToScreen", AutoRotateToScreen);
}

/// A string where all are printable ASCII, and otherwise code points.
void characters(Fields& io, TextBase& self)
{
    osgText::String points = self.getText();
    std::string bytes(points.begin(), points.end());
    const bool isPlain = std::ranges::all_of(points, [](unsigned int point) { return point >= ' ' && point <= '~'; });
    if ((io.reading() || isPlain) && io.field("text", {bytes}))
        points.assign(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<unsigned char*>(bytes.data()) + bytes.size());
    else if ((io.writing() && isPlain) || !io.list("text", io.Counted, points))
        return;
    // Most setters lay the text out again, so it comes last.
    io.later("text", [&self, points](Fields&) { self.setText(points); });
}

/// It comes before Drawable in a record, and so can keep from that what the text makes for itself.
void omitOwnParts(Fields& io, const TextBase& self)
{
    auto& omitted = Writing::of(io.out()).omitted;
    if (const auto* flat = dynamic_cast<const Text*>(&self); flat && osgText::hasUsualStateSet(*flat))
        omitted.insert(self.getStateSet());
    if (dynamic_cast<const osgText::FadeText*>(&self)) omitted.insert(self.getUpdateCallback());
}

ABSTRACT(osgText, TextBase)
{
    if (io.writing()) omitOwnParts(io, self);
    FIELD("color", Color);
    font(io, self);
    characterSize(io, self);
    placement(io, self);
    FIELD("drawMode", DrawMode);
    FIELD("BoundingBoxMargin", BoundingBoxMargin);
    FIELD("BoundingBoxColor", BoundingBoxColor);
    if (io.at("text")) characters(io, self);
    LOST(self.getKerningType() != osgText::KERNING_DEFAULT, "a text's kerning type");
}

void backdrop(Fields& io, Text& self)
{
    CHOICE("backdropType", BackdropType, backdrops);
    if (float across = self.getBackdropHorizontalOffset(); io.field("backdropHorizontalOffset", {across}))
        self.setBackdropOffset(across, self.getBackdropVerticalOffset());
    if (float up = self.getBackdropVerticalOffset(); io.field("backdropVerticalOffset", {up}))
        self.setBackdropOffset(self.getBackdropHorizontalOffset(), up);
    FIELD("backdropColor", BackdropColor);
    std::string ignored;
    io.old("backdropImplementation", {spelt(Value::Word, ignored)});
}

void gradient(Fields& io, Text& self)
{
    CHOICE("colorGradientMode", ColorGradientMode, gradients);
    int corner = 0;
    for (const char* keyword :
         {"colorGradientTopLeft", "colorGradientBottomLeft", "colorGradientBottomRight", "colorGradientTopRight"})
    {
        osg::Vec4 colors[] = {self.getColorGradientTopLeft(), self.getColorGradientBottomLeft(),
                              self.getColorGradientBottomRight(), self.getColorGradientTopRight()};
        if (io.field(keyword, {colors[corner++]}))
            self.setColorGradientCorners(colors[0], colors[1], colors[2], colors[3]);
    }
}

RECORD(osgText, Text, "Object TextBase Drawable Text")
{
    backdrop(io, self);
    gradient(io, self);
    if (io.isFirstPass()) io.later("StateSet", [&self](Fields&) { osgText::completeStoredStateSet(self); });
    LOST(!self.getEnableDepthWrites(), "a text's switch for depth writes");
    LOST(self.getShaderTechnique() != osgText::GREYSCALE, "a text's shader technique");
}

RECORD(osgText, Text3D, "Object TextBase Drawable Text3D")
{
    FIELD("characterDepth", CharacterDepth);
    CHOICE("renderMode", RenderMode, renderModes);
    LOST(self.getWallStateSet() || self.getBackStateSet(), "the wall and back StateSets of a Text3D");
    LOST(self.getStyle() && self.getStyle()->getBevel(), "bevels");
}

} // namespace

} // namespace osgDB::dotosg
