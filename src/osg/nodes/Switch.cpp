#include <osg/Switch>

#include "ChildBounds.h"
#include "ChildLists.h"

namespace osg
{

Switch::Switch() = default;

Switch::Switch(const Switch& other, const CopyOp& copyop)
    : Group(other, copyop), _newChildDefaultValue(other._newChildDefaultValue), _values(other._values)
{}

Switch::~Switch() = default;

void Switch::traverse(NodeVisitor& visitor)
{
    const bool activeOnly = visitor.getTraversalMode() == NodeVisitor::TRAVERSE_ACTIVE_CHILDREN;
    for (unsigned int i = 0; i < _children.size(); ++i)
        if (!activeOnly || getValue(i)) _children[i]->accept(visitor);
}

bool Switch::addChild(Node* child)
{
    // A value that was set ahead of its child stands.
    if (!Group::addChild(child)) return false;
    nodes::grownTo(_values, _children.size() - 1, _newChildDefaultValue);
    return true;
}

bool Switch::addChild(Node* child, bool value)
{
    if (!Switch::addChild(child)) return false;
    _values[_children.size() - 1] = value;
    return true;
}

bool Switch::insertChild(unsigned int index, Node* child) { return insertChild(index, child, _newChildDefaultValue); }

bool Switch::insertChild(unsigned int index, Node* child, bool value)
{
    const std::size_t pos = std::min<std::size_t>(index, _children.size());
    if (!Group::insertChild(index, child)) return false;
    if (_values.size() < pos) _values.resize(pos, false);
    _values.insert(_values.begin() + pos, value);
    return true;
}

bool Switch::removeChildren(unsigned int pos, unsigned int count)
{
    nodes::eraseAvailable(_values, pos, count);
    return Group::removeChildren(pos, count);
}

void Switch::setValue(unsigned int pos, bool value)
{
    if (pos < _values.size() && _values[pos] == value) return;
    nodes::grownTo(_values, pos, _newChildDefaultValue) = value;
    dirtyBound();
}

void Switch::setChildValue(const Node* child, bool value)
{
    const unsigned int pos = getChildIndex(child);
    if (pos < _children.size()) setValue(pos, value);
}

bool Switch::getChildValue(const Node* child) const
{
    const unsigned int pos = getChildIndex(child);
    return pos < _children.size() && getValue(pos);
}

void Switch::setValueList(const ValueList& values)
{
    _values = values;
    dirtyBound();
}

bool Switch::setAllChildrenOff()
{
    _newChildDefaultValue = false;
    _values.assign(_values.size(), false);
    dirtyBound();
    return true;
}

bool Switch::setAllChildrenOn()
{
    _newChildDefaultValue = true;
    _values.assign(std::max(_values.size(), _children.size()), true);
    dirtyBound();
    return true;
}

bool Switch::setSingleChildOn(unsigned int pos)
{
    // Applications pass -1 to show nothing, and that must not make a list of four billion values.
    _values.assign(_values.size(), false);
    if (static_cast<int>(pos) >= 0) nodes::grownTo(_values, pos, false) = true;
    dirtyBound();
    return true;
}

BoundingSphere Switch::computeBound() const
{
    const auto counts = [this](std::size_t i) {
        return getValue(static_cast<unsigned int>(i)) && !nodes::isAbsolute(*_children[i]);
    };
    BoundingBox box;
    for (std::size_t i = 0; i < _children.size(); ++i)
        if (counts(i)) box.expandBy(_children[i]->getBound());
    return nodes::sphereAbout(box, _children, counts);
}

} // namespace osg
