#include <osg/StateAttribute>

#include "ParentLinks.h"
#include "StateSetLinks.h"

#include <osg/StateSet>

namespace osg
{
namespace
{
constexpr int noTextureUnit = -1;

/// Finds the value that a StateSet gives to the first of an attribute's modes that it has.
struct AssociatedModeReader : StateAttribute::ModeUsage
{
    AssociatedModeReader(const StateSet& owner, unsigned unit) : owner(owner), unit(unit) {}
    void usesMode(GLenum mode) override { take(owner.getMode(mode)); }
    void usesTextureMode(GLenum mode) override { take(owner.getTextureMode(unit, mode)); }
    void take(unsigned found)
    {
        if (value == StateAttribute::INHERIT) value = found;
    }

    const StateSet& owner;
    unsigned unit;
    unsigned value = StateAttribute::INHERIT;
};

int firstUnitHolding(const StateSet& owner, const StateAttribute& attribute)
{
    const StateSet::TextureAttributeList& units = owner.getTextureAttributeList();
    for (std::size_t unit = 0; unit < units.size(); ++unit)
        if (stateset::objectOf(stateset::valueAt(units[unit], attribute.getTypeMemberPair())) == &attribute)
            return int(unit);
    return noTextureUnit;
}
} // namespace

StateAttribute::StateAttribute() = default;

StateAttribute::StateAttribute(const StateAttribute& other, const CopyOp& copyop)
    : Object(other, copyop), _shaderComponent(other._shaderComponent),
      _updateCallback(copyop(other._updateCallback.get())), _eventCallback(copyop(other._eventCallback.get()))
{}

StateAttribute::~StateAttribute() = default;

bool StateAttribute::isSameKindAs(const Object* object) const { return object && object->asStateAttribute(); }

int StateAttribute::compareClasses(const StateAttribute& a, const StateAttribute& b)
{
    if (typeid(a) == typeid(b)) return 0;
    return typeid(a).before(typeid(b)) ? -1 : 1;
}

void StateAttribute::addParent(StateSet* parent) { parentLinks::add(_parents, _parentIndex, parent); }

void StateAttribute::removeParent(StateSet* parent) { parentLinks::remove(_parents, _parentIndex, parent); }

void StateAttribute::setUpdateCallback(StateAttributeCallback* callback)
{
    StateSet::Links::setCallback(_updateCallback, callback, _parents, StateSet::Links::countUpdateCallback);
}

void StateAttribute::setEventCallback(StateAttributeCallback* callback)
{
    StateSet::Links::setCallback(_eventCallback, callback, _parents, StateSet::Links::countEventCallback);
}

StateAttribute::ReassignToParents::ReassignToParents(StateAttribute* changing)
{
    // An attribute without parents may have no references yet, and releasing one would delete it.
    if (!changing || changing->_parents.empty()) return;
    attribute = changing;

    // A parent is listed once for each unit that holds the attribute, and each round takes it out of one.
    for (StateSet* parent : ParentList(changing->_parents))
    {
        const int unit = firstUnitHolding(*parent, *changing);
        StateSet::AttributeList& list =
            unit == noTextureUnit ? parent->getAttributeList() : parent->getTextureAttributeList()[unit];
        const StateSet::RefAttributePair* entry = stateset::valueAt(list, changing->getTypeMemberPair());
        if (stateset::objectOf(entry) != changing) continue;

        AssociatedModeReader modes(*parent, std::max(unit, 0));
        changing->getModeUsage(modes);
        parents.push_back(parent);
        _placements.push_back({unit, entry->second, modes.value});

        if (unit == noTextureUnit)
            parent->removeAttribute(changing);
        else
            parent->removeTextureAttribute(unit, changing);
    }
}

StateAttribute::ReassignToParents::~ReassignToParents()
{
    for (std::size_t i = 0; i < _placements.size(); ++i)
    {
        const auto [unit, flags, modes] = _placements[i];
        if (unit == noTextureUnit)
            parents[i]->setAttribute(attribute.get(), flags);
        else
            parents[i]->setTextureAttribute(unit, attribute.get(), flags);
        if (modes != INHERIT) parents[i]->setAssociatedTextureModes(std::max(unit, 0), attribute.get(), modes);
    }
}
} // namespace osg
