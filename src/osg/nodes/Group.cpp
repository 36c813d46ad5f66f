#include <osg/Group>

#include "ChildBounds.h"
#include "ChildLists.h"
#include "ChildPrefetch.h"
#include "osg/culling/FlatGroup.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>

#include <unordered_set>

namespace osg
{

namespace
{

bool isAtOrAbove(const Node& candidate, const Node& start)
{
    // Most graphs are trees above the place where they grow, and that much needs no memory.
    const Node* node = &start;
    while (node != &candidate && node->getNumParents() == 1) node = node->getParent(0);
    if (node == &candidate || node->getNumParents() == 0) return node == &candidate;

    std::unordered_set<const Node*> seen;
    for (std::vector<const Node*> pending{node}; !pending.empty();)
    {
        node = pending.back();
        pending.pop_back();
        for (const Node* parent : node->getParents())
        {
            if (parent == &candidate) return true;
            if (seen.insert(parent).second) pending.push_back(parent);
        }
    }
    return false;
}

} // namespace

Group::Group() = default;

Group::Group(const Group& other, const CopyOp& copyop) : Node(other, copyop)
{
    _children.reserve(other._children.size());
    for (const ref_ptr<Node>& child : other._children) Group::addChild(copyop(child.get()));
}

Group::~Group()
{
    for (; !_children.empty(); _children.pop_back()) _children.back()->removeParent(this);
}

void Group::traverse(NodeVisitor& visitor)
{
    // By index, so that a callback which adds or removes children does no harm.
    for (std::size_t i = 0; i < _children.size(); ++i)
    {
        nodes::prefetchSiblings(_children, i);
        _children[i]->accept(visitor);
    }
}

bool Group::mayAdopt(const Node* child) const
{
    if (!child) return false;

    const Group* subgraph = child->asGroup();
    const bool mayHoldThis = subgraph && (subgraph == this || !subgraph->_children.empty());
    if (!mayHoldThis || !isAtOrAbove(*child, *this)) return true;

    OSG_WARN << "Cannot add " << nodes::describe(*child) << " to " << nodes::describe(*this)
             << ": the node would be its own ancestor." << std::endl;
    return false;
}

void Group::adoptChild(Node& child)
{
    Geometry* geometry = child.asGeometry();
    if (geometry && geometry->containsDeprecatedData()) geometry->fixDeprecatedData();

    child.addParent(this);
    countNeedsOf(child, 1);
    dirtyBound();
}

void Group::disownChild(Node& child)
{
    child.removeParent(this);
    countNeedsOf(child, -1);
    dirtyBound();
}

bool Group::addChild(Node* child) { return Group::insertChild(~0u, child); }

bool Group::insertChild(unsigned int index, Node* child)
{
    if (!mayAdopt(child)) return false;

    const std::size_t pos = std::min<std::size_t>(index, _children.size());
    _children.emplace(_children.begin() + pos, child);
    adoptChild(*child);
    childInserted(static_cast<unsigned int>(pos));
    return true;
}

bool Group::removeChild(Node* child) { return removeChild(getChildIndex(child), 1); }

bool Group::removeChildren(unsigned int pos, unsigned int count)
{
    if (pos >= _children.size() || count == 0) return false;

    count = static_cast<unsigned int>(std::min<std::size_t>(count, _children.size() - pos));
    for (unsigned int i = pos + count; i-- > pos;) disownChild(*_children[i]);
    nodes::eraseAvailable(_children, pos, count);
    childRemoved(pos, count);
    return true;
}

bool Group::replaceChild(Node* oldChild, Node* newChild)
{
    const unsigned int pos = getChildIndex(oldChild);
    return newChild && newChild != oldChild && pos < _children.size() && setChild(pos, newChild);
}

bool Group::setChild(unsigned int i, Node* node)
{
    if (i >= _children.size() || !mayAdopt(node)) return false;

    // The old child may be all that keeps the new one alive, so it goes last.
    const ref_ptr<Node> oldChild = _children[i];
    disownChild(*oldChild);
    _children[i] = node;
    adoptChild(*node);
    return true;
}

unsigned int Group::getNumChildren() const { return static_cast<unsigned int>(_children.size()); }

unsigned int Group::getChildIndex(const Node* node) const
{
    const auto found = std::ranges::find(_children, node, &ref_ptr<Node>::get);
    return static_cast<unsigned int>(found - _children.begin());
}

void Group::resizeGLObjectBuffers(unsigned int maxSize)
{
    Node::resizeGLObjectBuffers(maxSize);
    for (const ref_ptr<Node>& child : _children) child->resizeGLObjectBuffers(maxSize);
}

void Group::releaseGLObjects(State* state) const
{
    Node::releaseGLObjects(state);
    for (const ref_ptr<Node>& child : _children) child->releaseGLObjects(state);
}

BoundingSphere Group::computeBound() const
{
    // The usual case of a moving transform: an only child's sphere is the answer already.
    if (_children.size() == 1)
    {
        const Node& child = *_children.front();
        return nodes::isAbsolute(child) ? BoundingSphere() : child.getBound();
    }

    BoundingBox box;
    bool allRelative = true;
    for (std::size_t i = 0; i < _children.size(); ++i)
    {
        // All of a MatrixTransform but its inverse.
        if (i + 8 < _children.size()) prefetch<sizeof(MatrixTransform) - sizeof(Matrix)>(_children[i + 8].get());
        const ref_ptr<Node>& child = _children[i];
        const Transform* transform = child->asTransform();
        if (!transform)
            nodes::includeTightly(box, *child);
        else if (transform->getReferenceFrame() == Transform::RELATIVE_RF)
            box.expandBy(child->getBound());
        else
            allRelative = false;
    }
    FlatGroup::followMoves(*this);
    return nodes::sphereAbout(box, _children,
                              [&](std::size_t i) { return allRelative || !nodes::isAbsolute(*_children[i]); });
}

} // namespace osg
