#include <osgSim/MultiSwitch>

#include <osg/NodeVisitor>

#include <algorithm>

namespace osgSim
{
MultiSwitch::MultiSwitch() = default;

MultiSwitch::MultiSwitch(const MultiSwitch& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _newChildDefaultValue(other._newChildDefaultValue),
      _activeSwitchSet(other._activeSwitchSet), _values(other._values), _valueNames(other._valueNames)
{}

void MultiSwitch::traverse(osg::NodeVisitor& nv)
{
    const bool wantsAll = nv.getTraversalMode() != nv.TRAVERSE_ACTIVE_CHILDREN;
    for (unsigned int i = 0; i < _children.size(); ++i)
        if (wantsAll || getValue(_activeSwitchSet, i)) _children[i]->accept(nv);
}

bool MultiSwitch::addChild(osg::Node* child)
{
    if (!osg::Group::addChild(child)) return false;
    // Values may have been given before their children were, as they are in files.
    for (ValueList& set : _values) set.resize(std::max(set.size(), _children.size()), _newChildDefaultValue);
    return true;
}

bool MultiSwitch::insertChild(unsigned int index, osg::Node* child)
{
    if (index >= _children.size()) return MultiSwitch::addChild(child);
    if (!osg::Group::insertChild(index, child)) return false;
    for (ValueList& set : _values)
    {
        if (set.size() < index) set.resize(index, false);
        set.insert(set.begin() + index, _newChildDefaultValue);
    }
    return true;
}

bool MultiSwitch::removeChild(osg::Node* child) { return removeChildren(getChildIndex(child), 1); }

bool MultiSwitch::removeChildren(unsigned int pos, unsigned int count)
{
    const std::size_t before = _children.size();
    if (!osg::Group::removeChildren(pos, count)) return false;
    const std::size_t end = pos + before - _children.size();
    for (ValueList& set : _values)
        if (pos < set.size()) set.erase(set.begin() + pos, set.begin() + std::ptrdiff_t(std::min(end, set.size())));
    return true;
}

void MultiSwitch::expandToEncompassSwitchSet(unsigned int switchSet)
{
    const std::size_t count = std::max(_values.size(), std::size_t(switchSet) + 1);
    _values.resize(count, ValueList(_children.size(), _newChildDefaultValue));
    _valueNames.resize(count);
}

MultiSwitch::ValueList& MultiSwitch::valuesOf(unsigned int switchSet)
{
    expandToEncompassSwitchSet(switchSet);
    return _values[switchSet];
}

void MultiSwitch::setValue(unsigned int switchSet, unsigned int pos, bool value)
{
    ValueList& set = valuesOf(switchSet);
    set.resize(std::max(set.size(), std::size_t(pos) + 1), _newChildDefaultValue);
    set[pos] = value;
}

bool MultiSwitch::getValue(unsigned int switchSet, unsigned int pos) const
{
    const ValueList& set = getValueList(switchSet);
    return pos < set.size() && set[pos];
}

void MultiSwitch::setChildValue(const osg::Node* child, unsigned int switchSet, bool value)
{
    if (containsNode(child)) setValue(switchSet, getChildIndex(child), value);
}

bool MultiSwitch::getChildValue(const osg::Node* child, unsigned int switchSet) const
{
    return containsNode(child) && getValue(switchSet, getChildIndex(child));
}

bool MultiSwitch::setAllChildren(unsigned int switchSet, bool value)
{
    _newChildDefaultValue = value;
    ValueList& set = valuesOf(switchSet);
    set.assign(std::max(set.size(), _children.size()), value);
    return true;
}

bool MultiSwitch::setAllChildrenOff(unsigned int switchSet) { return setAllChildren(switchSet, false); }

bool MultiSwitch::setAllChildrenOn(unsigned int switchSet) { return setAllChildren(switchSet, true); }

bool MultiSwitch::setSingleChildOn(unsigned int switchSet, unsigned int pos)
{
    ValueList& set = valuesOf(switchSet);
    set.assign(std::max(set.size(), std::size_t(pos) + 1), false);
    set[pos] = true;
    return true;
}

void MultiSwitch::setSwitchSetList(const SwitchSetList& sets)
{
    _values = sets;
    _valueNames.resize(_values.size());
}

void MultiSwitch::setValueList(unsigned int switchSet, const ValueList& values)
{
    // A copy, since the values may be another set's, which growing would move.
    ValueList copy = values;
    valuesOf(switchSet) = std::move(copy);
}

const MultiSwitch::ValueList& MultiSwitch::getValueList(unsigned int switchSet) const
{
    static const ValueList none;
    return switchSet < _values.size() ? _values[switchSet] : none;
}

void MultiSwitch::setValueName(unsigned int switchSet, const std::string& name)
{
    std::string copy = name;
    expandToEncompassSwitchSet(switchSet);
    _valueNames[switchSet] = std::move(copy);
}

const std::string& MultiSwitch::getValueName(unsigned int switchSet) const
{
    static const std::string none;
    return switchSet < _valueNames.size() ? _valueNames[switchSet] : none;
}
} // namespace osgSim
