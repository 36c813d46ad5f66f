#include <osg/Node>

#include "CallbackChain.h"
#include "osg/context/ParallelWork.h"
#include "osg/culling/FlatMarks.h"
#include <algorithm>
#include <mutex>
#include <osg/NodeVisitor>
#include <osg/OccluderNode>
#include <osg/Transform>
#include <osg/UserDataContainer>

namespace osg
{

namespace
{

/// Loader threads attach shared, cached nodes to their own subgraphs at the same time.
std::mutex parentListMutex;

void collectPathsUpwards(Node& node, const Node* halt, NodePath& upwards, NodePathList& paths)
{
    upwards.push_back(&node);
    if (&node == halt || node.getNumParents() == 0)
        paths.emplace_back(upwards.rbegin(), upwards.rend());
    else
        for (unsigned int i = 0; i < node.getNumParents(); ++i)
            collectPathsUpwards(*node.getParent(i), halt, upwards, paths);
    upwards.pop_back();
}

} // namespace

Node::Node() = default;

Node::Node(const Node& other, const CopyOp& copyop)
    : Object(other, copyop), _eventCallback(copyop(other._eventCallback.get())),
      _computeBoundCallback(other._computeBoundCallback), _initialBound(other._initialBound),
      _updateCallback(copyop(other._updateCallback.get())), _cullCallback(copyop(other._cullCallback.get())),
      _nodeMask(other._nodeMask), _cullingActive(other._cullingActive)
{
    setStateSet(copyop(other._stateset.get()));
}

Node::~Node()
{
    if (_stateset) _stateset->removeParent(this);
}

void Node::accept(NodeVisitor& visitor) { visitor.applyIfUnmasked(*this); }

void Node::ascend(NodeVisitor& visitor)
{
    // By index, because the visitor may change the list.
    for (std::size_t i = 0; i < _parents.size(); ++i) _parents[i]->accept(visitor);
}

// Parents

void Node::addParent(Group* parent)
{
    const std::lock_guard lock(parentListMutex);
    _parents.push_back(parent);
}

void Node::removeParent(Group* parent)
{
    // Groups let go of their last child first, so a node with thousands of parents loses them from the back.
    const std::lock_guard lock(parentListMutex);
    const auto found = std::find(_parents.rbegin(), _parents.rend(), parent);
    if (found != _parents.rend()) _parents.erase(std::next(found).base());
}

NodePathList Node::getParentalNodePaths(Node* haltTraversalAtNode) const
{
    NodePath upwards;
    NodePathList paths;
    collectPathsUpwards(const_cast<Node&>(*this), haltTraversalAtNode, upwards, paths);
    return paths;
}

MatrixList Node::getWorldMatrices(const Node* haltTraversalAtNode) const
{
    MatrixList matrices;
    for (const NodePath& path : getParentalNodePaths(const_cast<Node*>(haltTraversalAtNode)))
        matrices.push_back(computeLocalToWorld(path));
    return matrices;
}

// What the parents count

unsigned int& Node::countOf(Need need)
{
    switch (need)
    {
    case Need::Update: return _numChildrenRequiringUpdateTraversal;
    case Need::Event: return _numChildrenRequiringEventTraversal;
    case Need::NoCulling: return _numChildrenWithCullingDisabled;
    default: return _numChildrenWithOccluderNodes;
    }
}

bool Node::hasNeed(Need need) const
{
    switch (need)
    {
    case Need::Update: return _updateCallback.valid() || _numChildrenRequiringUpdateTraversal > 0;
    case Need::Event: return _eventCallback.valid() || _numChildrenRequiringEventTraversal > 0;
    case Need::NoCulling: return !_cullingActive || _numChildrenWithCullingDisabled > 0;
    default: return containsOccluderNodes();
    }
}

bool Node::containsOccluderNodes() const
{
    return _numChildrenWithOccluderNodes > 0 || dynamic_cast<const OccluderNode*>(asGroup());
}

void Node::reportNeed(Need need, bool hadNeed)
{
    if (hasNeed(need) == hadNeed) return;
    if (need == Need::NoCulling) noteEdit();
    for (Node* parent : _parents) parent->setCountOf(need, parent->countOf(need) + (hadNeed ? -1 : 1));
}

void Node::setCountOf(Need need, unsigned int count)
{
    const bool hadNeed = hasNeed(need);
    countOf(need) = count;
    reportNeed(need, hadNeed);
}

void Node::countNeedsOf(const Node& child, int change)
{
    for (const Need need : {Need::Update, Need::Event, Need::NoCulling, Need::Occluders})
        if (child.hasNeed(need)) setCountOf(need, countOf(need) + change);
}

void Node::setNumChildrenRequiringUpdateTraversal(unsigned int count) { setCountOf(Need::Update, count); }
void Node::setNumChildrenRequiringEventTraversal(unsigned int count) { setCountOf(Need::Event, count); }
void Node::setNumChildrenWithCullingDisabled(unsigned int count) { setCountOf(Need::NoCulling, count); }
void Node::setNumChildrenWithOccluderNodes(unsigned int count) { setCountOf(Need::Occluders, count); }

void Node::setCullingActive(bool active)
{
    const bool hadNeed = hasNeed(Need::NoCulling);
    _cullingActive = active;
    reportNeed(Need::NoCulling, hadNeed);
}

// Callbacks

void Node::setUpdateCallback(Callback* callback)
{
    const bool hadNeed = hasNeed(Need::Update);
    _updateCallback = callback;
    reportNeed(Need::Update, hadNeed);
}

void Node::setEventCallback(Callback* callback)
{
    const bool hadNeed = hasNeed(Need::Event);
    _eventCallback = callback;
    reportNeed(Need::Event, hadNeed);
}

void Node::setCullCallback(Callback* callback)
{
    if (callback) noteEdit();
    _cullCallback = callback;
}

void Node::addUpdateCallback(Callback* callback) { setUpdateCallback(nodes::chainWith(getUpdateCallback(), callback)); }
void Node::addEventCallback(Callback* callback) { setEventCallback(nodes::chainWith(getEventCallback(), callback)); }
void Node::addCullCallback(Callback* callback) { setCullCallback(nodes::chainWith(getCullCallback(), callback)); }

void Node::removeUpdateCallback(Callback* callback)
{
    setUpdateCallback(nodes::chainWithout(getUpdateCallback(), callback));
}

void Node::removeEventCallback(Callback* callback)
{
    setEventCallback(nodes::chainWithout(getEventCallback(), callback));
}

void Node::removeCullCallback(Callback* callback) { setCullCallback(nodes::chainWithout(getCullCallback(), callback)); }

// State

void Node::holdStateSet(ref_ptr<StateSet>& holder, StateSet* stateset)
{
    if (holder == stateset) return;
    noteEdit();

    const auto count = [this](const StateSet& counted, int change) {
        if (counted.requiresUpdateTraversal()) setCountOf(Need::Update, countOf(Need::Update) + change);
        if (counted.requiresEventTraversal()) setCountOf(Need::Event, countOf(Need::Event) + change);
    };
    if (stateset)
    {
        stateset->addParent(this);
        count(*stateset, 1);
    }
    if (holder)
    {
        holder->removeParent(this);
        count(*holder, -1);
    }
    holder = stateset;
}

void Node::setStateSet(StateSet* stateset) { holdStateSet(_stateset, stateset); }

StateSet* Node::getOrCreateStateSet()
{
    if (!_stateset) setStateSet(new StateSet);
    return getStateSet();
}

void Node::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::resizeGLObjectBuffers(_stateset, maxSize);
    for (Callback* callback : {getUpdateCallback(), getEventCallback(), getCullCallback()})
        osg::resizeGLObjectBuffers(callback, maxSize);
}

void Node::releaseGLObjects(State* state) const
{
    osg::releaseGLObjects(_stateset, state);
    for (Callback* callback : {_updateCallback.get(), _eventCallback.get(), _cullCallback.get()})
        osg::releaseGLObjects(callback, state);
}

// Descriptions

void Node::setDescriptions(const DescriptionList& descriptions)
{
    if (_userDataContainer || !descriptions.empty()) getOrCreateUserDataContainer()->setDescriptions(descriptions);
}

void Node::addDescription(const std::string& description)
{
    getOrCreateUserDataContainer()->addDescription(description);
}

Node::DescriptionList& Node::getDescriptions() { return getOrCreateUserDataContainer()->getDescriptions(); }

const Node::DescriptionList& Node::getDescriptions() const
{
    static const DescriptionList none;
    return _userDataContainer ? getUserDataContainer()->getDescriptions() : none;
}

std::string& Node::getDescription(unsigned int i) { return getDescriptions()[i]; }

const std::string& Node::getDescription(unsigned int i) const
{
    static const std::string none;
    return i < getNumDescriptions() ? getDescriptions()[i] : none;
}

unsigned int Node::getNumDescriptions() const { return static_cast<unsigned int>(getDescriptions().size()); }

// Bounds

void Node::setInitialBound(const BoundingSphere& sphere)
{
    _initialBound = sphere;
    dirtyBound();
}

void Node::setComputeBoundingSphereCallback(ComputeBoundingSphereCallback* callback)
{
    _computeBoundCallback = callback;
    dirtyBound();
}

void Node::dirtyBound()
{
    withdrawFlatCopies();
    notePlacement();
}

void Node::notePlacement()
{
    // A dirty node's ancestors are dirty already, so of many siblings that move only the first goes further up.
    if (!_boundingSphereComputed) return;
    _boundingSphereComputed = false;
    const unsigned moved = FlatMarks::of(*this) & FlatMarks::Copied ? unsigned(FlatMarks::Moved) : 0;
    for (Node* parent : _parents)
    {
        FlatMarks::set(*parent, (FlatMarks::of(*parent) & ~FlatMarks::ChildBound) | moved);
        if (parent->_boundingSphereComputed) parent->notePlacement();
    }
}

void Node::noteEdit()
{
    if (FlatMarks::of(*this) & FlatMarks::Copied) withdrawFlatCopies();
}

void Node::withdrawFlatCopies()
{
    const unsigned marks = FlatMarks::of(*this);
    if (!(marks & ~FlatMarks::Edits)) return;
    const bool counts = (marks & (FlatMarks::Copied | FlatMarks::Flattened)) && !FlatMarks::isRestless(*this);
    FlatMarks::set(*this, (marks & FlatMarks::Edits) + (counts ? unsigned(FlatMarks::OneEdit) : 0));
    if (marks & FlatMarks::Copied)
        for (Node* parent : _parents) parent->withdrawFlatCopies();
}

BoundingSphere Node::computeBound() const { return {}; }

void Node::refreshBoundingSphere() const
{
    const auto lock = ParallelWork::lockSharedData();
    if (_boundingSphereComputed) return;
    BoundingSphere sphere = _computeBoundCallback ? _computeBoundCallback->computeBound(*this) : computeBound();
    if (_initialBound.valid())
    {
        const BoundingSphere computed = sphere;
        sphere = _initialBound;
        sphere.expandBy(computed);
    }
    _boundingSphere = sphere;
    markBoundComputed();
}

} // namespace osg
