// A node finds the last of its parents soonest, so the functions here detach in the reverse of traversal order. That
// keeps them linear when one node has very many parents.
#include "Rewiring.h"

#include "NodeKinds.h"

#include <unordered_map>
#include <unordered_set>

namespace osgUtil::passes
{

osg::NodeList takeChildren(osg::Group& group)
{
    osg::NodeList children(group.getNumChildren());
    for (unsigned i = 0; i < children.size(); ++i) children[i] = group.getChild(i);
    group.removeChildren(0, group.getNumChildren());
    return children;
}

void setChildren(osg::Group& group, const osg::NodeList& children)
{
    unsigned same = 0;
    while (same < children.size() && same < group.getNumChildren() && children[same] == group.getChild(same)) ++same;
    group.removeChildren(same, group.getNumChildren());
    for (std::size_t i = same; i < children.size(); ++i) group.addChild(children[i]);
}

osg::ref_ptr<osg::Group> makeGroupLike(const osg::Group& node)
{
    struct WithoutChildren : osg::CopyOp
    {
        using CopyOp::operator();
        osg::Node* operator()(const osg::Node*) const override { return nullptr; }
    };
    return new osg::Group(node, WithoutChildren());
}

std::vector<osg::ref_ptr<osg::Group>> parentsOf(const osg::NodeList& nodes)
{
    std::vector<osg::ref_ptr<osg::Group>> parents;
    std::unordered_set<const osg::Group*> seen;
    for (const auto& node : nodes)
        for (unsigned i = 0; i < node->getNumParents(); ++i)
            if (seen.insert(node->getParent(i)).second) parents.emplace_back(node->getParent(i));
    return parents;
}

void Rewiring::remove(osg::Node& node)
{
    _leaving.emplace_back(&node);
    _successors[&node] = nullptr;
}

void Rewiring::bypass(osg::Group& group)
{
    _leaving.emplace_back(&group);
    _successors[&group] = group.getChild(0);
    _moves.push_back({&group, nullptr, {}});
}

void Rewiring::succeed(osg::Group& group, osg::Group& heir)
{
    _leaving.emplace_back(&group);
    _successors[&group] = &heir;
    _moves.push_back({&group, &heir, {}});
}

osg::Node* Rewiring::successorOf(osg::Node* node)
{
    osg::Node* last = node;
    while (osg::Node** next = _successors.find(last)) last = *next;
    // The next walk down this chain takes one step.
    while (node != last) node = std::exchange(_successors[node], last);
    return last;
}

bool Rewiring::isRemoved(const osg::Node* node)
{
    osg::Node** successor = _successors.find(node);
    return successor && !*successor;
}

void Rewiring::detach(std::span<Move> moves)
{
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) move->children = takeChildren(*move->from);
}

void Rewiring::replaceInPlace(osg::Group& parent)
{
    for (unsigned i = parent.getNumChildren(); i-- > 0;)
    {
        osg::Node* successor = successorOf(parent.getChild(i));
        if (successor && successor != parent.getChild(i)) parent.setChild(i, successor);
    }
}

void Rewiring::commit()
{
    detach(_moves);

    const std::size_t detached = _moves.size();
    const auto parents = parentsOf(_leaving);
    std::vector<osg::Group*> keepingLength;
    for (const auto& parent : parents)
    {
        bool shrinks = false;
        for (unsigned i = 0; i < parent->getNumChildren() && !shrinks; ++i) shrinks = isRemoved(parent->getChild(i));
        if (shrinks && !addressesByPosition(*parent))
            _moves.push_back({parent, parent, {}});
        else
            keepingLength.push_back(parent.get());
    }
    detach(std::span(_moves).subspan(detached));

    for (const Move& move : _moves)
        if (move.to)
            for (const auto& child : move.children) move.to->addChild(successorOf(child.get()));
    std::for_each(keepingLength.rbegin(), keepingLength.rend(), [&](osg::Group* parent) { replaceInPlace(*parent); });
    *this = {};
}

void attach(const std::vector<Graft>& grafts)
{
    for (auto graft = grafts.rbegin(); graft != grafts.rend(); ++graft)
        graft->parent->setChild(graft->index, graft->copy.get());
}

std::set<const osg::Node*> nodesSharedWithOutside(const osg::Node& root)
{
    std::unordered_map<const osg::Node*, unsigned> arrivals;
    for (std::vector<const osg::Node*> pending{&root}; !pending.empty();)
    {
        const osg::Group* group = pending.back()->asGroup();
        pending.pop_back();
        for (unsigned i = 0; group && i < group->getNumChildren(); ++i)
            if (const osg::Node* child = group->getChild(i); !isShared(*child) || arrivals[child]++ == 0)
                pending.push_back(child);
    }

    std::set<const osg::Node*> nodes;
    for (const auto& [node, count] : arrivals)
        if (count < node->getNumParents()) nodes.insert(node);
    return nodes;
}

} // namespace osgUtil::passes
