#pragma once

#include <osg/KdTree>

#include <span>

namespace osg::kdtree
{

struct Item
{
    BoundingBox box;
    unsigned id;
};

/// Reorders the items so that each leaf is a run of them, and returns the nodes, parents first. Boxes must be finite.
KdTree::KdNodeList buildBoxTree(std::span<Item> items, unsigned leafSize, unsigned maxDepth);

} // namespace osg::kdtree
