#pragma once

#include "support/CapturedMessages.h"
#include "support/Near.h"

#include <osg/CullStack>
#include <osg/Drawable>
#include <osg/MatrixTransform>

namespace graphs
{

template<class NodeType = osg::Node> osg::ref_ptr<NodeType> make(const std::string& name = "")
{
    osg::ref_ptr<NodeType> node = new NodeType;
    node->setName(name);
    return node;
}

inline osg::ref_ptr<osg::Node> ball(const osg::Vec3& center, float radius)
{
    osg::ref_ptr<osg::Node> node = make();
    node->setInitialBound({center, radius});
    return node;
}

inline osg::ref_ptr<osg::Drawable> block(const osg::Vec3& low, const osg::Vec3& high)
{
    osg::ref_ptr<osg::Drawable> drawable = make<osg::Drawable>();
    drawable->setInitialBound({low, high});
    return drawable;
}

/// Lists the names of the active nodes, as seen from a distance.
struct ActiveNames : osg::NodeVisitor, osg::CullStack
{
    explicit ActiveNames(float viewDistance = 0)
        : NodeVisitor(CULL_VISITOR, TRAVERSE_ACTIVE_CHILDREN), distance(viewDistance)
    {}

    osg::CullStack* asCullStack() override { return this; }
    const osg::CullStack* asCullStack() const override { return this; }
    float getDistanceToViewPoint(const osg::Vec3&, bool) const override { return distance; }
    osg::Vec3 getViewPoint() const override { return {0, 0, distance}; }

    using NodeVisitor::apply;
    void apply(osg::Node& node) override
    {
        names += node.getName();
        traverse(node);
    }

    std::string of(osg::Node& root)
    {
        names.clear();
        root.accept(*this);
        return names;
    }

    float distance;
    std::string names;
};

/// Runs one node's update callback, or else its own traversal, at a simulation time.
inline void updateAt(osg::Node& node, double time)
{
    osg::NodeVisitor visitor(osg::NodeVisitor::UPDATE_VISITOR, osg::NodeVisitor::TRAVERSE_ALL_CHILDREN);
    const osg::ref_ptr<osg::FrameStamp> frameStamp = new osg::FrameStamp;
    frameStamp->setSimulationTime(time);
    visitor.setFrameStamp(frameStamp.get());
    if (node.getUpdateCallback())
        node.getUpdateCallback()->run(&node, &visitor);
    else
        node.accept(visitor);
}

} // namespace graphs
