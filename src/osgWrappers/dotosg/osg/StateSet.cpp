// StateSet, its old form GeoState, and what all attributes have.
#include "Parts.h"
#include "osgDB/serialization/LostDefines.h"

#include <osg/Image>
#include <osg/TexGen>

namespace osgDB::dotosg
{

namespace
{

using osg::StateSet;
using Attribute = osg::StateAttribute;

const Names modeNames = GL_NAMES(
    "", GL_ALPHA_TEST, GL_BLEND, GL_COLOR_MATERIAL, GL_COLOR_SUM, GL_CULL_FACE, GL_DEPTH_TEST, GL_FOG, GL_LIGHTING,
    GL_LINE_STIPPLE, GL_NORMALIZE, GL_RESCALE_NORMAL, GL_POINT_SMOOTH, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
    GL_POLYGON_OFFSET_POINT, GL_STENCIL_TEST, GL_CLIP_PLANE0, GL_CLIP_PLANE1, GL_CLIP_PLANE2, GL_CLIP_PLANE3,
    GL_CLIP_PLANE4, GL_CLIP_PLANE5, GL_LIGHT0, GL_LIGHT1, GL_LIGHT2, GL_LIGHT3, GL_LIGHT4, GL_LIGHT5, GL_LIGHT6,
    GL_LIGHT7, GL_VERTEX_PROGRAM_POINT_SIZE, GL_VERTEX_PROGRAM_TWO_SIDE, GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
    GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q);

constexpr int priorityBits = Attribute::OVERRIDE | Attribute::PROTECTED;
const Names modeValues = {{"OFF", Attribute::OFF},
                          {"ON", Attribute::ON},
                          {"INHERIT", Attribute::INHERIT},
                          {"OVERRIDE|OFF", Attribute::OVERRIDE},
                          {"OVERRIDE|ON", Attribute::OVERRIDE | Attribute::ON},
                          {"PROTECTED|OFF", Attribute::PROTECTED},
                          {"PROTECTED|ON", Attribute::PROTECTED | Attribute::ON},
                          {"PROTECTED|OVERRIDE|OFF", priorityBits},
                          {"PROTECTED|OVERRIDE|ON", priorityBits | Attribute::ON},
                          {"OVERRIDE_OFF", Attribute::OVERRIDE},
                          {"OVERRIDE_ON", Attribute::OVERRIDE | Attribute::ON}};

const Names renderingHints = NAMES(StateSet::RenderingHint, DEFAULT_BIN, OPAQUE_BIN, TRANSPARENT_BIN);
const Names binModes = {{"INHERIT", StateSet::INHERIT_RENDERBIN_DETAILS},
                        {"USE", StateSet::USE_RENDERBIN_DETAILS},
                        {"OVERRIDE", StateSet::OVERRIDE_RENDERBIN_DETAILS},
                        {"PROTECTED", StateSet::PROTECTED_RENDERBIN_DETAILS},
                        {"OVERRIDE|PROTECTED", StateSet::OVERRIDE_PROTECTED_RENDERBIN_DETAILS},
                        {"ENCLOSE", StateSet::USE_RENDERBIN_DETAILS}};

void renderBin(Fields& io, StateSet& self)
{
    CHOICE("rendering_hint", RenderingHint, renderingHints);
    CHOICE("renderBinMode", RenderBinMode, binModes);
    const bool isUnused = self.getRenderBinMode() == self.INHERIT_RENDERBIN_DETAILS && self.getBinNumber() == 0 &&
                          self.getBinName().empty() && self.getRenderingHint() == self.DEFAULT_BIN;
    if (io.writing() && isUnused) return;
    FIELD("binNumber", BinNumber);
    if (io.at("binName")) SPELT("binName", BinName, Word);
}

/// Two numbers in a row are more likely what is left of another field, so the value has to be a word.
bool readMode(Fields& io, GLenum& mode, unsigned int& value)
{
    return io.in()[1].isWord() && io.field({}, {named(mode, modeNames), named(value, modeValues)});
}

/// What is for textures goes to the unit, wherever it stands.
void readModesAndAttributes(Fields& io, StateSet& self, unsigned int unit)
{
    GLenum mode = 0;
    for (unsigned int value = 0; readMode(io, mode, value);)
        osg::isTextureMode(mode) ? self.setTextureMode(unit, mode, value) : self.setMode(mode, value);
    while (const osg::ref_ptr<Attribute> attribute = io.object<Attribute>())
        attribute->isTextureAttribute() ? self.setTextureAttribute(unit, attribute) : self.setAttribute(attribute);
}

void writeModes(Fields& io, const StateSet::ModeList& modes)
{
    for (const auto& item : modes)
    {
        GLenum mode = item.first;
        unsigned int value = item.second & (priorityBits | Attribute::ON);
        io.values(
            {modeNames.find(int(mode)) ? named(mode, modeNames) : spelt(Value::Hex, mode), named(value, modeValues)});
    }
}

/// Attributes or uniforms.
template<class Map> void writeMembers(Fields& io, const StateSet& self, const Map& members)
{
    for (const auto& [key, member] : members)
    {
        io.object(member.first.get());
        LOST(member.second & priorityBits, "the OVERRIDE and PROTECTED flags of attributes and uniforms");
    }
}

void writeTextureUnits(Fields& io, const StateSet& self)
{
    StateSet::TextureModeList modes = self.getTextureModeList();
    const StateSet::TextureAttributeList& attributes = self.getTextureAttributeList();
    modes.resize(std::max(modes.size(), attributes.size()));
    for (unsigned int unit = 0; unit < modes.size(); ++unit)
    {
        const bool hasAttributes = unit < attributes.size() && !attributes[unit].empty();
        if (!hasAttributes && modes[unit].empty()) continue;
        checkSlot(unit);
        io.block("textureUnit", {unit}, [&] {
            writeModes(io, modes[unit]);
            if (hasAttributes) writeMembers(io, self, attributes[unit]);
        });
    }
}

void readContents(Fields& io, StateSet& self)
{
    readModesAndAttributes(io, self, 0);
    // A uniform with no type has no value.
    while (const auto uniform = io.object<osg::Uniform>())
        if (uniform->getType() != osg::Uniform::UNDEFINED) self.addUniform(uniform);
    unsigned int unit = 0;
    io.block("textureUnit", {unit}, [&] {
        checkSlot(unit);
        readModesAndAttributes(io, self, unit);
    });
}

void writeContents(Fields& io, const StateSet& self)
{
    writeModes(io, self.getModeList());
    writeMembers(io, self, self.getUniformList());
    writeMembers(io, self, self.getAttributeList());
    writeTextureUnits(io, self);
    const std::string* define = serialization::findLostDefine(self);
    LOST(define, "shader defines, such as " + *define);
    LOST(!self.getNestRenderBins(), "the switch for nesting render bins");
}

RECORD(osg, StateSet, "Object StateSet")
{
    renderBin(io, self);
    io.reading() ? readContents(io, self) : writeContents(io, self);
    stateCallbacks<StateSet::Callback>(io, self);
}

DOTOSG_DESCRIBE(osg, StateSet, new StateSet, GeoState, "Object GeoState", DotOsgWrapper::READ_ONLY)
{
    static const Names keywords = {{"transparency", GL_BLEND},
                                   {"face_culling", GL_CULL_FACE},
                                   {"lighting", GL_LIGHTING},
                                   {"texturing", GL_TEXTURE_2D},
                                   {"fogging", GL_FOG},
                                   {"point_smoothing", GL_POINT_SMOOTH},
                                   {"alpha_test", GL_ALPHA_TEST},
                                   {"antialiasing", 0},
                                   {"colortable", 0},
                                   {"polygon_offset", 0}};
    if (io.writing()) return;
    if (io.isFirstPass()) self.setRenderingHint(self.OPAQUE_BIN);
    GLenum mode = 0;
    unsigned int value = 0;
    if (io.in()[0].isWord() && io.field({}, {named(mode, keywords), named(value, modeValues)}) && mode != 0)
    {
        mode == GL_TEXTURE_2D ? self.setTextureMode(0, mode, value) : self.setMode(mode, value);
        if (mode == GL_BLEND && (value & Attribute::ON)) self.setRenderingHint(self.TRANSPARENT_BIN);
    }
    if (io.field("texgening", {named(value, modeValues)}))
        io.later("texgening", [&self, value](Fields&) {
            if (const Attribute* generator = self.getTextureAttribute(0, Attribute::TEXGEN))
                self.setAssociatedTextureModes(0, generator, value);
        });
    readModesAndAttributes(io, self, 0);
}

ABSTRACT(osg, StateAttribute)
{
    // A texture makes the callback that updates its image.
    if (io.writing() && dynamic_cast<const osg::Image::UpdateCallback*>(self.getUpdateCallback()))
        Writing::of(io.out()).omitted.insert(self.getUpdateCallback());
    stateCallbacks<osg::StateAttributeCallback>(io, self);
    LOST(self.getOwnShaderComponent(), "an attribute's ShaderComponent");
}

} // namespace

} // namespace osgDB::dotosg
