#pragma once

#include <osgUtil/StateGraph>

namespace osgUtil
{

/// The node whose path of StateSets is on State's stack after a leaf has been drawn. Null for no leaf.
inline StateGraph* pushedPathOf(const RenderLeaf* leaf)
{
    return leaf && leaf->_parent ? leaf->_parent->_parent : nullptr;
}

/// Pops what drawing the leaf pushed, so that the next leaf starts afresh.
inline void popLeafState(osg::State& state, RenderLeaf*& previous)
{
    StateGraph::moveToRootStateGraph(state, pushedPathOf(previous));
    previous = nullptr;
}

} // namespace osgUtil
