// Drawing a leaf follows a chain of pointers through memory that the last frame's other leaves have pushed out of the
// cache. These functions ask for each link of that chain a few leaves ahead, once the link before it has arrived.
#pragma once

#include "osg/batching/MeshBatcher.h"
#include "osg/culling/FastPaths.h"

#include <osg/Material>
#include <osgUtil/StateGraph>

namespace osgUtil
{
/// Calls visit(items[i]) if there is such an item.
template<class Items, class Visit> inline void lookAhead(const Items& items, std::size_t i, Visit visit)
{
    if (i < items.size()) visit(items[i]);
}

inline void prefetchLeafLists(const std::vector<StateGraph*>& graphs, std::size_t i)
{
    lookAhead(graphs, i + 12, [](const StateGraph* graph) { osg::prefetch<48>(&graph->_parent); });
    lookAhead(graphs, i + 6, [](const StateGraph* graph) { osg::prefetch(graph->_leaves.data()); });
}

inline void prefetchMeshes(std::span<RenderLeaf* const> leaves, std::size_t i, unsigned contextID)
{
    lookAhead(leaves, i + 32, [](const RenderLeaf* leaf) { osg::prefetch<sizeof(RenderLeaf)>(leaf); });
    lookAhead(leaves, i + 16, [](const RenderLeaf* leaf) {
        osg::prefetch<sizeof(osg::RefMatrix), sizeof(osg::Object)>(leaf->_modelview.get());
        osg::prefetch(leaf->_drawable.get());
        osg::prefetch<sizeof(osg::Node) + 64, sizeof(osg::Node)>(leaf->_drawable.get());
    });
    lookAhead(leaves, i + 8, [=](const RenderLeaf* leaf) {
        if (leaf->_drawable)
            osg::prefetch<sizeof(osg::batching::PackedMesh)>(leaf->_drawable->getPackedMesh(contextID));
    });
}

template<class Map> inline void prefetchFirstEntry(const Map& map)
{
    // The links of a map's node lie just before its entry.
    if (!map.empty()) osg::prefetch<64>(reinterpret_cast<const char*>(&*map.begin()) - 32);
}

/// stateSetOf(i) gives the StateSet of a later run, or null.
template<class StateSetOf> inline void prefetchStateSets(StateSetOf stateSetOf, std::size_t i)
{
    osg::prefetch<sizeof(osg::StateSet), sizeof(osg::Object)>(stateSetOf(i + 6));
    if (const osg::StateSet* stateset = stateSetOf(i + 4))
    {
        prefetchFirstEntry(stateset->getAttributeList());
        prefetchFirstEntry(stateset->getModeList());
        osg::prefetch<48>(stateset->getTextureAttributeList().data());
        osg::prefetch<48>(stateset->getTextureModeList().data());
    }
    if (const osg::StateSet* stateset = stateSetOf(i + 2))
    {
        if (stateset->getNumTextureAttributeLists()) prefetchFirstEntry(stateset->getTextureAttributeList().front());
        if (stateset->getNumTextureModeLists()) prefetchFirstEntry(stateset->getTextureModeList().front());
        if (!stateset->getAttributeList().empty())
            osg::prefetch<sizeof(osg::Material)>(stateset->getAttributeList().begin()->second.first.get());
    }
}
} // namespace osgUtil
