#pragma once

#include "NodeKinds.h"

#include <osg/Geometry>

#include <vector>

namespace osgUtil::passes
{

/// What a pass reads besides the nodes.
enum Part : unsigned
{
    StateSets = 1 << 0,
    Attributes = 1 << 1,
    Arrays = 1 << 2 ///< and primitive sets
};

/// Brings subgraphs into the cache just before a pass comes to them. On a large scene a pass would spend most of its
/// time on one miss after another; going through a few siblings breadth first lets their misses overlap.
class Warmer
{
public:
    explicit Warmer(unsigned parts) : _parts(parts) {}

    /// Call for each index of a loop over the group's children.
    void approach(const osg::Group& group, unsigned index)
    {
        approach(childrenOf(group).size(), index, [&](std::size_t i) { return childrenOf(group)[i].get(); });
    }

    /// The same for any list. `nodeAt` takes an index below `count`.
    template<class NodeAt> void approach(std::size_t count, std::size_t index, NodeAt nodeAt)
    {
        if (index % blockSize != 0 || count < shortestList) return;
        _nodes.clear();
        for (std::size_t i = index; i < count && i < index + blockSize; ++i) addNode(nodeAt(i));
        warm();
    }

private:
    static constexpr std::size_t shortestList = 32, blockSize = 16, mostNodes = 160;

    void addNode(const osg::Node* node);
    void addNextLevel();
    void warm();
    void warmState();
    void warmArrays();

    unsigned _parts;
    std::vector<const osg::Node*> _nodes;
    std::vector<const osg::Group*> _groups; ///< of the last level
    std::vector<const osg::Geometry*> _geometries;
};

} // namespace osgUtil::passes
