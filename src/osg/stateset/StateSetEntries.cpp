// The modes and attributes of a StateSet, plain and for each texture unit.
#include <osg/StateSet>

#include "StateSetLinks.h"

#include <osg/Notify>

namespace osg
{
namespace
{
/// Far beyond any driver's, and small enough that a wrong number such as -1 cannot exhaust memory.
constexpr unsigned textureUnitLimit = 1024;

bool acceptsTextureUnit(unsigned unit)
{
    if (unit < textureUnitLimit) return true;
    OSG_WARN << "StateSet: ignored state for texture unit " << unit << ", which no driver has." << std::endl;
    return false;
}

void noteMisplaced(const char* call, const std::string& what, const char* outcome)
{
    OSG_NOTICE << "StateSet::" << call << ": " << what << ' ' << outcome << '.' << std::endl;
}

std::string describeMode(GLenum mode) { return "mode " + std::to_string(mode); }

constexpr const char* takenAsUnit0 = "belongs to a texture unit, so unit 0 is used";
constexpr const char* takenAsGlobal = "does not belong to a texture unit, so the unit is ignored";

struct AssociatedModeWriter : StateAttribute::ModeUsage
{
    AssociatedModeWriter(StateSet& owner, unsigned unit, unsigned value) : owner(owner), unit(unit), value(value) {}
    void usesMode(GLenum mode) override { owner.setMode(mode, value); }
    void usesTextureMode(GLenum mode) override { owner.setTextureMode(unit, mode, value); }

    StateSet& owner;
    unsigned unit, value;
};

template<class Lists> auto& grownTo(Lists& lists, std::size_t unit)
{
    if (unit >= lists.size()) lists.resize(unit + 1);
    return lists[unit];
}
} // namespace

bool isTextureMode(StateAttribute::GLMode mode)
{
    switch (mode)
    {
    case GL_TEXTURE_GEN_S:
    case GL_TEXTURE_GEN_T:
    case GL_TEXTURE_GEN_R:
    case GL_TEXTURE_GEN_Q:
    case GL_TEXTURE_1D:
    case GL_TEXTURE_2D:
    case GL_TEXTURE_3D:
    case GL_TEXTURE_RECTANGLE:
    case GL_TEXTURE_CUBE_MAP:
    case GL_TEXTURE_2D_ARRAY:
    case GL_TEXTURE_BUFFER:
    case GL_TEXTURE_2D_MULTISAMPLE: return true;
    default: return false;
    }
}

void StateSet::setMode(ModeList& list, StateAttribute::GLMode mode, StateAttribute::GLModeValue value)
{
    if (value & StateAttribute::INHERIT)
        setModeToInherit(list, mode);
    else
        list[mode] = value;
}

void StateSet::setModeToInherit(ModeList& list, StateAttribute::GLMode mode) { list.erase(mode); }

StateAttribute::GLModeValue StateSet::getMode(const ModeList& list, StateAttribute::GLMode mode) const
{
    const StateAttribute::GLModeValue* value = stateset::valueAt(list, mode);
    return value ? *value : StateAttribute::GLModeValue(StateAttribute::INHERIT);
}

void StateSet::setMode(StateAttribute::GLMode mode, StateAttribute::GLModeValue value)
{
    if (isTextureMode(mode))
    {
        noteMisplaced("setMode", describeMode(mode), takenAsUnit0);
        setTextureMode(0, mode, value);
    }
    else if (mode == GL_COLOR_MATERIAL)
        noteMisplaced("setMode", "GL_COLOR_MATERIAL", "is ignored; use Material::setColorMode");
    else
        setMode(_modeList, mode, value);
}

void StateSet::removeMode(StateAttribute::GLMode mode) { removeTextureMode(0, mode); }

StateAttribute::GLModeValue StateSet::getMode(StateAttribute::GLMode mode) const { return getTextureMode(0, mode); }

StateSet::ModeList& StateSet::getOrCreateTextureModeList(unsigned int unit) { return grownTo(_textureModeList, unit); }

void StateSet::setTextureMode(unsigned int unit, StateAttribute::GLMode mode, StateAttribute::GLModeValue value)
{
    if (!isTextureMode(mode))
    {
        noteMisplaced("setTextureMode", describeMode(mode), takenAsGlobal);
        setMode(mode, value);
    }
    else if (value & StateAttribute::INHERIT)
        removeTextureMode(unit, mode);
    else if (acceptsTextureUnit(unit))
        setMode(getOrCreateTextureModeList(unit), mode, value);
}

void StateSet::removeTextureMode(unsigned int unit, StateAttribute::GLMode mode)
{
    if (!isTextureMode(mode))
        setModeToInherit(_modeList, mode);
    else if (unit < _textureModeList.size())
        setModeToInherit(_textureModeList[unit], mode);
}

StateAttribute::GLModeValue StateSet::getTextureMode(unsigned int unit, StateAttribute::GLMode mode) const
{
    if (!isTextureMode(mode)) return getMode(_modeList, mode);
    if (unit >= _textureModeList.size()) return StateAttribute::INHERIT;
    return getMode(_textureModeList[unit], mode);
}

void StateSet::setAssociatedModes(const StateAttribute* attribute, StateAttribute::GLModeValue value)
{
    setAssociatedTextureModes(0, attribute, value);
}

void StateSet::removeAssociatedModes(const StateAttribute* attribute) { removeAssociatedTextureModes(0, attribute); }

void StateSet::setAssociatedTextureModes(unsigned int unit, const StateAttribute* attribute,
                                         StateAttribute::GLModeValue value)
{
    AssociatedModeWriter writer(*this, unit, value);
    if (attribute) attribute->getModeUsage(writer);
}

void StateSet::removeAssociatedTextureModes(unsigned int unit, const StateAttribute* attribute)
{
    setAssociatedTextureModes(unit, attribute, StateAttribute::INHERIT);
}

void StateSet::setAttribute(AttributeList& list, StateAttribute* attribute, StateAttribute::OverrideValue value)
{
    if (attribute) Links::put(*this, list, attribute->getTypeMemberPair(), *attribute, value);
}

StateSet::RefAttributePair* StateSet::getAttributePair(AttributeList& list, StateAttribute::Type type,
                                                       unsigned int member)
{
    return stateset::valueAt(list, {type, member});
}

const StateSet::RefAttributePair* StateSet::getAttributePair(const AttributeList& list, StateAttribute::Type type,
                                                             unsigned int member) const
{
    return stateset::valueAt(list, {type, member});
}

StateAttribute* StateSet::getAttribute(AttributeList& list, StateAttribute::Type type, unsigned int member)
{
    return stateset::objectOf(getAttributePair(list, type, member));
}

const StateAttribute* StateSet::getAttribute(const AttributeList& list, StateAttribute::Type type,
                                             unsigned int member) const
{
    return stateset::objectOf(getAttributePair(list, type, member));
}

void StateSet::setAttribute(StateAttribute* attribute, StateAttribute::OverrideValue value)
{
    if (attribute && attribute->isTextureAttribute())
    {
        noteMisplaced("setAttribute", attribute->className(), takenAsUnit0);
        setTextureAttribute(0, attribute, value);
    }
    else
        setAttribute(_attributeList, attribute, value);
}

void StateSet::setAttributeAndModes(StateAttribute* attribute, StateAttribute::GLModeValue value)
{
    if (!attribute) return;
    if (attribute->isTextureAttribute())
    {
        noteMisplaced("setAttributeAndModes", attribute->className(), takenAsUnit0);
        setTextureAttributeAndModes(0, attribute, value);
    }
    else if (value & StateAttribute::INHERIT)
        removeAttribute(attribute->getType(), attribute->getMember());
    else
    {
        setAttribute(_attributeList, attribute, value);
        setAssociatedModes(attribute, value);
    }
}

void StateSet::removeAttribute(StateAttribute::Type type, unsigned int member)
{
    removeAssociatedModes(getAttribute(type, member));
    Links::erase(*this, _attributeList, {type, member});
}

void StateSet::removeAttribute(StateAttribute* attribute)
{
    if (!attribute) return;
    const auto [type, member] = attribute->getTypeMemberPair();
    if (getAttribute(type, member) == attribute) removeAttribute(type, member);
}

StateAttribute* StateSet::getAttribute(StateAttribute::Type type, unsigned int member)
{
    return getAttribute(_attributeList, type, member);
}

const StateAttribute* StateSet::getAttribute(StateAttribute::Type type, unsigned int member) const
{
    return getAttribute(_attributeList, type, member);
}

StateSet::RefAttributePair* StateSet::getAttributePair(StateAttribute::Type type, unsigned int member)
{
    return getAttributePair(_attributeList, type, member);
}

const StateSet::RefAttributePair* StateSet::getAttributePair(StateAttribute::Type type, unsigned int member) const
{
    return getAttributePair(_attributeList, type, member);
}

void StateSet::setAttributeList(AttributeList& attributes) { Links::replace(*this, _attributeList, attributes); }

StateSet::AttributeList& StateSet::getOrCreateTextureAttributeList(unsigned int unit)
{
    return grownTo(_textureAttributeList, unit);
}

void StateSet::setTextureAttribute(unsigned int unit, StateAttribute* attribute, StateAttribute::OverrideValue value)
{
    if (!attribute) return;
    if (!attribute->isTextureAttribute())
    {
        noteMisplaced("setTextureAttribute", attribute->className(), takenAsGlobal);
        setAttribute(_attributeList, attribute, value);
    }
    else if (acceptsTextureUnit(unit))
        setAttribute(getOrCreateTextureAttributeList(unit), attribute, value);
}

void StateSet::setTextureAttributeAndModes(unsigned int unit, StateAttribute* attribute,
                                           StateAttribute::GLModeValue value)
{
    if (!attribute) return;
    if (!attribute->isTextureAttribute())
    {
        noteMisplaced("setTextureAttributeAndModes", attribute->className(), takenAsGlobal);
        setAttributeAndModes(attribute, value);
    }
    else if (value & StateAttribute::INHERIT)
        removeTextureAttribute(unit, attribute->getType());
    else if (acceptsTextureUnit(unit))
    {
        setTextureAttribute(unit, attribute, value);
        setAssociatedTextureModes(unit, attribute, value);
    }
}

void StateSet::removeTextureAttribute(unsigned int unit, StateAttribute::Type type)
{
    removeTextureAttribute(unit, getTextureAttribute(unit, type));
}

void StateSet::removeTextureAttribute(unsigned int unit, StateAttribute* attribute)
{
    if (!attribute || unit >= _textureAttributeList.size()) return;
    AttributeList& list = _textureAttributeList[unit];
    const auto [type, member] = attribute->getTypeMemberPair();
    if (getAttribute(list, type, member) != attribute) return;
    removeAssociatedTextureModes(unit, attribute);
    Links::erase(*this, list, {type, member});
}

StateAttribute* StateSet::getTextureAttribute(unsigned int unit, StateAttribute::Type type)
{
    return stateset::objectOf(getTextureAttributePair(unit, type));
}

const StateAttribute* StateSet::getTextureAttribute(unsigned int unit, StateAttribute::Type type) const
{
    return stateset::objectOf(getTextureAttributePair(unit, type));
}

StateSet::RefAttributePair* StateSet::getTextureAttributePair(unsigned int unit, StateAttribute::Type type)
{
    return unit < _textureAttributeList.size() ? getAttributePair(_textureAttributeList[unit], type, 0) : nullptr;
}

const StateSet::RefAttributePair* StateSet::getTextureAttributePair(unsigned int unit, StateAttribute::Type type) const
{
    return unit < _textureAttributeList.size() ? getAttributePair(_textureAttributeList[unit], type, 0) : nullptr;
}

void StateSet::setTextureAttributeList(TextureAttributeList& attributes)
{
    Links::replace(*this, _textureAttributeList, attributes);
}
} // namespace osg
