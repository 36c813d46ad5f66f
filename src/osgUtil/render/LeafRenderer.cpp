#include "osgUtil/render/LeafRenderer.h"

namespace osgUtil
{

void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    const auto draw = [&](RenderLeaf* leaf) {
        leaf->render(renderInfo, previous);
        previous = leaf;
    };
    for (RenderLeaf* leaf : bin.getRenderLeafList()) draw(leaf);
    for (StateGraph* graph : bin.getStateGraphList())
        for (const osg::ref_ptr<RenderLeaf>& leaf : graph->_leaves) draw(leaf.get());
}

} // namespace osgUtil
