#include "ShaderModeLayouts.h"
#include "osgWrappers/table/Table.h"

#include <osg/Shader>
#include <osg/StateSet>

namespace wrappers
{

namespace
{

/// The bits ON, OVERRIDE, PROTECTED and INHERIT, at the end of a line.
unsigned int transferStateBits(Transfer& io, unsigned int bits)
{
    static const osgDB::IntLookup names("OFF ON OVERRIDE PROTECTED=4 INHERIT=8");
    if (io.reading()) return static_cast<unsigned int>(names.readFlags(io.in()));
    names.writeFlags(io.out(), static_cast<int>(bits));
    io.endLine();
    return bits;
}

/// The unit of the lists that belong to no texture unit.
constexpr unsigned int noUnit = ~0u;

void transferStateList(Transfer& io, osg::StateSet& state, unsigned int unit, const osg::StateSet::ModeList& modes)
{
    const auto each = [&](GLenum mode, unsigned int bits) {
        mode = io.glValue(mode);
        bits = transferStateBits(io, bits);
        if (io.apply()) unit == noUnit ? state.setMode(mode, bits) : state.setTextureMode(unit, mode, bits);
    };
    io.entries(modes, each, false);
}

void transferStateList(Transfer& io, osg::StateSet& state, unsigned int unit,
                       const osg::StateSet::AttributeList& attributes)
{
    const auto each = [&](const osg::StateAttribute::TypeMemberPair&, const osg::StateSet::RefAttributePair& entry) {
        const osg::ref_ptr<osg::Object> read = io.object(entry.first.get());
        const unsigned int bits = transferStateBits(io.keyword("Value"), entry.second);
        if (osg::StateAttribute* attribute = read ? read->asStateAttribute() : nullptr)
            unit == noUnit ? state.setAttribute(attribute, bits) : state.setTextureAttribute(unit, attribute, bits);
    };
    io.entries(attributes, each, false);
}

template<typename Lists> void transferUnits(Transfer& io, osg::StateSet& state, const Lists& lists)
{
    const typename Lists::value_type none;
    for (unsigned int unit : io.block(lists.size()))
        transferStateList(io.keyword("Data"), state, unit, io.reading() ? none : lists[unit]);
}

void transferUniforms(Transfer& io, osg::StateSet& state)
{
    io.entries(std::as_const(state).getUniformList(),
               [&](const std::string&, const osg::StateSet::RefUniformPair& entry) {
                   const osg::ref_ptr<osg::Object> read = io.object(entry.first.get());
                   const unsigned int bits = transferStateBits(io.keyword("Value"), entry.second);
                   if (read && read->asUniform()) state.addUniform(read->asUniform(), bits);
               });
}

void transferDefines(Transfer& io, osg::StateSet& state)
{
    io.entries(std::as_const(state).getDefineList(),
               [&](const std::string& key, const osg::StateSet::DefinePair& entry) {
                   const std::string name = io.text(key);
                   const std::string text = io.text(entry.first);
                   const unsigned int bits = transferStateBits(io.keyword("Value"), entry.second);
                   if (io.apply()) state.setDefine(name, text, bits);
               });
}

} // namespace

#define OSG_STATE_LIST(NAME, TRANSFER)                                                                                 \
    table.custom(                                                                                                      \
        #NAME, [](const C& state) { return !state.get##NAME().empty(); }, [](Transfer& io, C& state) { TRANSFER; })

void describeStateSet(Library& library)
{
    ABSTRACT_CLASS(StateAttribute, "")
    {
        OBJECT(UpdateCallback);
        OBJECT(EventCallback);
        table.extension<transferOwnComponent>("AttributeComponent", 1, "its ShaderComponent", [](const C& attribute) {
            return attribute.getOwnShaderComponent() != nullptr;
        });
    }
    CLASS(StateSet, "")
    {
        OSG_STATE_LIST(ModeList, transferStateList(io, state, noUnit, std::as_const(state).getModeList()));
        OSG_STATE_LIST(AttributeList, transferStateList(io, state, noUnit, std::as_const(state).getAttributeList()));
        OSG_STATE_LIST(TextureModeList, transferUnits(io, state, std::as_const(state).getTextureModeList()));
        OSG_STATE_LIST(TextureAttributeList, transferUnits(io, state, std::as_const(state).getTextureAttributeList()));
        OSG_STATE_LIST(UniformList, transferUniforms(io, state));
        VALUE(int, RenderingHint);
        ENUM(RenderBinMode, "INHERIT_RENDERBIN_DETAILS USE_RENDERBIN_DETAILS OVERRIDE_RENDERBIN_DETAILS "
                            "PROTECTED_RENDERBIN_DETAILS=4 OVERRIDE_PROTECTED_RENDERBIN_DETAILS=6");
        VALUE(int, BinNumber);
        VALUE(std::string, BinName);
        VALUE(bool, NestRenderBins);
        OBJECT(UpdateCallback);
        OBJECT(EventCallback);
        table.since(151);
        OSG_STATE_LIST(DefineList, transferDefines(io, state));
    }
}

} // namespace wrappers
