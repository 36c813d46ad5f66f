#pragma once

#include "osgUtil/render/StateGraphIndex.h"

#include <cfloat>

namespace osgUtil
{
/// The bodies of find_or_insert and addLeaf, where cull can inline them.
struct StateGraphFilling
{
    static bool isDynamicPath(const StateGraph* parent, const osg::StateSet* stateset)
    {
        return (parent && parent->_dynamic) || (stateset && stateset->getDataVariance() == osg::Object::DYNAMIC);
    }

    static StateGraph* childFor(StateGraph& graph, const osg::StateSet* stateset)
    {
        if (!graph._index || graph._index->size() != graph._children.size()) graph.indexChildren();
        StateGraphIndex::Entry* entry = graph._index->find(stateset);
        if (!entry) return graph.insertChild(stateset);

        if (!entry->used)
        {
            entry->used = true;
            entry->graph->_dynamic = isDynamicPath(&graph, stateset);
        }
        return entry->graph.get();
    }

    static void addLeaf(StateGraph& graph, RenderLeaf& leaf)
    {
        leaf._parent = &graph;
        leaf._dynamic |= graph._dynamic;
        graph._hasDynamicLeaves |= leaf._dynamic;
        graph._minimumDistance = graph._averageDistance = FLT_MAX;
        if (leaf._spareReference)
            graph._leaves.push_back(std::move(leaf._spareReference));
        else
            graph._leaves.emplace_back(&leaf);
    }
};
} // namespace osgUtil
