#ifdef OSG_HAVE_TEXT

#include "Parts.h"

#include "osgText/text/StoredState.h"

#include <osgDB/FileNameUtils>
#include <osgText/FadeText>
#include <osgText/Text3D>

#include <algorithm>

namespace ive
{

namespace
{

constexpr u32 textTag = 0x10000001;

std::string fontNameToWrite(Transfer& io, const osgText::Font* font)
{
    if (io.reading() || !font) return {};
    Surroundings& around = io.surroundings();
    if (around.has("useOriginalExternalReferences")) return font->getFileName();
    std::string name = osgDB::getSimpleFileName(font->getFileName());
    const bool isFirstUse = !name.empty() && around.fonts.try_emplace(name).second;
    if (isFirstUse && !around.canFind(name) && osgText::findFontFile(name).empty())
        io.warn("the font '" + name + "' is stored without its folder, and is not found by that name");
    return name;
}

/// Labels share their font, within a file and between files, and so its glyph textures.
osgText::Font* sharedFont(Surroundings& around, const std::string& name)
{
    const auto [known, isNew] = around.fonts.try_emplace(name);
    if (isNew)
    {
        // Without options the font goes through the Registry's cache.
        const std::string nearby = osgDB::findDataFile(name, around.options.get());
        known->second = osgText::readRefFontFile(nearby.empty() ? name : nearby);
    }
    return static_cast<osgText::Font*>(known->second.get());
}

void font(Transfer& io, osgText::TextBase& self)
{
    if (std::string name = fontNameToWrite(io, self.getFont()); io.field<str>(name) && !name.empty())
        self.setFont(sharedFont(io.surroundings(), name));
    const u32 width = io.value(self.getFontWidth());
    if (u32 height = self.getFontHeight(); io.field<u32>(height)) self.setFontResolution(width, height);
}

void commonTextFields(Transfer& io, osgText::TextBase& self)
{
    font(io, self);
    const f32 height = io.value(self.getCharacterHeight());
    if (f32 ratio = self.getCharacterAspectRatio(); io.field<f32>(ratio)) self.setCharacterSize(height, ratio);
    CHOICE(CharacterSizeMode, self.OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT);
    FIELD(f32, MaximumWidth);
    FIELD(f32, MaximumHeight);
    if (io.since(20)) FIELD(f32, LineSpacing);
    CHOICE(Alignment, self.RIGHT_BOTTOM_BASE_LINE);
    FIELD(quat, Rotation);
    FIELD(bool, AutoRotateToScreen);
    CHOICE(Layout, self.VERTICAL);
    FIELD(vec3, Position);
    LOST(self.getKerningType() != osgText::KERNING_DEFAULT, "a text's kerning type");
}

/// It comes last in each record, so the text is laid out once.
void codePoints(Transfer& io, osgText::TextBase& self)
{
    osgText::String points = self.getText();
    const bool isLatin1 = std::ranges::all_of(points, [](u32 point) { return point >= 1 && point <= 0xFF; });
    if (io.flag(isLatin1) || !io.since(18))
    {
        std::vector<u8> bytes(points.begin(), points.end());
        io.block(bytes);
        points.assign(bytes.begin(), bytes.end());
    }
    else
        io.block(points);
    if (io.reading()) self.setText(points);
}

void backdropAndGradient(Transfer& io, osgText::Text& self)
{
    CHOICE(BackdropType, self.NONE);
    const f32 across = io.value(self.getBackdropHorizontalOffset());
    if (f32 up = self.getBackdropVerticalOffset(); io.field<f32>(up)) self.setBackdropOffset(across, up);
    FIELD(vec4, BackdropColor);
    io.value<u32>(self.DELAYED_DEPTH_WRITES);
    CHOICE(ColorGradientMode, self.OVERALL);
    const vec4 corners[] = {io.value(self.getColorGradientTopLeft()), io.value(self.getColorGradientBottomLeft()),
                            io.value(self.getColorGradientBottomRight()), io.value(self.getColorGradientTopRight())};
    if (io.reading()) self.setColorGradientCorners(corners[0], corners[1], corners[2], corners[3]);
}

void textFields(Transfer& io, osgText::Text& self)
{
    const bool isLeftOut = io.reading() || osgText::hasUsualStateSet(self);
    if (osg::StateSet* stored = drawablePart(io, self, isLeftOut ? nullptr : self.getStateSet()))
    {
        self.setStateSet(stored);
        osgText::completeStoredStateSet(self);
    }
    commonTextFields(io, self);
    FIELD(vec4, Color);
    FIELD(u32, DrawMode);
    if (io.since(41))
    {
        FIELD(f32, BoundingBoxMargin);
        FIELD(vec4, BoundingBoxColor);
    }
    if (io.since(28)) backdropAndGradient(io, self);
    codePoints(io, self);
    LOST(!self.getEnableDepthWrites(), "a text's switch for depth writes");
    LOST(self.getShaderTechnique() != osgText::GREYSCALE, "a text's shader technique");
}

void solidTextFields(Transfer& io, osgText::Text3D& self)
{
    if (osg::StateSet* stateSet = drawablePart(io, self, self.getStateSet())) self.setStateSet(stateSet);
    commonTextFields(io, self);
    FIELD(u32, DrawMode);
    FIELD(f32, CharacterDepth);
    CHOICE(RenderMode, self.PER_GLYPH);
    codePoints(io, self);
    LOST(self.getColor() != vec4(1, 1, 1, 1), "the colour of a Text3D");
    LOST(self.getWallStateSet() || self.getBackStateSet(), "the wall and back StateSets of a Text3D");
    LOST(self.getStyle() && self.getStyle()->getBevel(), "bevels");
}

} // namespace

void addTextRecords(Records& records)
{
    RECORD(textTag, osgText::Text) { textFields(io, self); };
    RECORD(0x10000002, osgText::Text3D) { solidTextFields(io, self); };
    RECORD(0x10000003, osgText::FadeText)
    {
        io.tag(textTag);
        textFields(io, self);
        FIELD(f32, FadeSpeed);
    };
}

} // namespace ive

#endif
