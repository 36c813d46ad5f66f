#pragma once

#include "PointerMap.h"

#include <osg/Group>

#include <algorithm>
#include <set>
#include <span>

namespace osgUtil::passes
{

/// Empties the group.
osg::NodeList takeChildren(osg::Group& group);

/// For a group that does not address its children by position. Nulls are left out.
void setChildren(osg::Group& group, const osg::NodeList& children);

/// A plain Group with the node's name, mask, state, callbacks and data, and no children.
osg::ref_ptr<osg::Group> makeGroupLike(const osg::Group& node);

/// Each parent once, in the order of the nodes and of their parent lists.
std::vector<osg::ref_ptr<osg::Group>> parentsOf(const osg::NodeList& nodes);

/// Empties a visitor's public set, which the application may have edited, into a list in the order of traversal.
template<class Kind> osg::NodeList takeInOrder(std::vector<osg::Node*>& found, std::set<Kind*>& chosen)
{
    osg::NodeList nodes;
    for (osg::Node* node : found)
        if (chosen.erase(static_cast<Kind*>(node))) nodes.emplace_back(node);
    nodes.insert(nodes.end(), chosen.begin(), chosen.end());
    found.clear();
    chosen.clear();
    return nodes;
}

/// Takes nodes out of a scene, under all their parents. Doing so one node at a time takes a search of each list of
/// siblings and of parents; this goes through every list once, at commit().
class Rewiring
{
public:
    /// The node stays under parents that address their children by position.
    void remove(osg::Node& node);
    /// Its only child takes the group's place.
    void bypass(osg::Group& group);
    /// The heir takes the group's place and its children.
    void succeed(osg::Group& group, osg::Group& heir);

    void commit();

private:
    /// Children that go to a group once all have been detached.
    struct Move
    {
        osg::ref_ptr<osg::Group> from, to;
        osg::NodeList children;
    };

    osg::Node* successorOf(osg::Node* node);
    bool isRemoved(const osg::Node* node);
    void detach(std::span<Move> moves);
    void replaceInPlace(osg::Group& parent);

    osg::NodeList _leaving;
    /// Null stands for removal.
    PointerMap<osg::Node*> _successors;
    std::vector<Move> _moves;
};

/// A child that is to be replaced by a copy.
struct Graft
{
    osg::ref_ptr<osg::Group> parent;
    unsigned index;
    osg::ref_ptr<osg::Node> copy;
};

void attach(const std::vector<Graft>& grafts);

/// The nodes below the root that also have a parent which is not.
std::set<const osg::Node*> nodesSharedWithOutside(const osg::Node& root);

} // namespace osgUtil::passes
