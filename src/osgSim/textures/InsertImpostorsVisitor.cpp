#include <osgSim/InsertImpostorsVisitor>

#include <set>
#include <typeinfo>

namespace osgSim
{
namespace
{
constexpr float anyDistance = 1e7f;

/// The nodes that can take an impostor, once each. They are held, since replacing one may otherwise free another.
template<class T> std::vector<osg::ref_ptr<T>> candidatesAmong(const std::vector<T*>& found)
{
    std::vector<osg::ref_ptr<T>> candidates;
    std::set<T*> seen;
    for (T* node : found)
        if (node->getNumParents() > 0 && node->getBound().valid() && seen.insert(node).second)
            candidates.emplace_back(node);
    return candidates;
}

osg::ref_ptr<Impostor> impostorLike(osg::LOD& lod)
{
    osg::ref_ptr<Impostor> impostor = new Impostor;
    impostor->setName(lod.getName());
    impostor->setNodeMask(lod.getNodeMask());
    impostor->setStateSet(lod.getStateSet());
    impostor->setUserDataContainer(lod.getUserDataContainer());
    for (unsigned int i = 0; i < lod.getNumChildren(); ++i) impostor->addChild(lod.getChild(i));
    impostor->setRangeList(lod.getRangeList());
    impostor->setRangeMode(lod.getRangeMode());
    impostor->setCenter(lod.getCenter());
    impostor->setRadius(lod.getRadius());
    impostor->setCenterMode(lod.getCenterMode());
    return impostor;
}

void putInPlaceOf(osg::Node& old, Impostor& impostor)
{
    for (osg::Group* parent : osg::Node::ParentList(old.getParents())) parent->replaceChild(&old, &impostor);
}
} // namespace

InsertImpostorsVisitor::InsertImpostorsVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void InsertImpostorsVisitor::reset()
{
    _numNestedImpostors = 0;
    _lodList = {};
    _groupList = {};
}

void InsertImpostorsVisitor::descend(osg::Group& group)
{
    if (++_numNestedImpostors < _maximumNumNestedImpostors) traverse(group);
    --_numNestedImpostors;
}

void InsertImpostorsVisitor::apply(osg::Node& node) { traverse(node); }

void InsertImpostorsVisitor::apply(osg::Group& node)
{
    _groupList.push_back(&node);
    descend(node);
}

void InsertImpostorsVisitor::apply(osg::LOD& node)
{
    // What a subclass or a callback does would be lost with the node, so those get an Impostor above them.
    const bool hasCallback = node.getUpdateCallback() || node.getEventCallback() || node.getCullCallback();
    if (typeid(node) == typeid(osg::LOD) && !hasCallback)
        _lodList.push_back(&node);
    else if (!dynamic_cast<Impostor*>(&node))
        _groupList.push_back(&node);
    descend(node);
}

void InsertImpostorsVisitor::insertImpostors()
{
    const auto lods = candidatesAmong(_lodList);
    for (const auto& group : candidatesAmong(_groupList))
    {
        const osg::ref_ptr<Impostor> impostor = new Impostor;
        putInPlaceOf(*group, *impostor);
        impostor->addChild(group.get(), 0, anyDistance);
        impostor->setImpostorThresholdToBound(_impostorThresholdRatio);
    }
    for (const auto& lod : lods)
    {
        const osg::ref_ptr<Impostor> impostor = impostorLike(*lod);
        impostor->setImpostorThresholdToBound(_impostorThresholdRatio);
        putInPlaceOf(*lod, *impostor);
    }
    reset();
}
} // namespace osgSim
