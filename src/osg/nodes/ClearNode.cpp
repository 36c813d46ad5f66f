#include <osg/ClearNode>

namespace osg
{

ClearNode::ClearNode()
{
    getOrCreateStateSet()->setRenderBinDetails(-1, "RenderBin");
    setCullingActive(false);
}

ClearNode::ClearNode(const ClearNode& other, const CopyOp& copyop)
    : Group(other, copyop), _requiresClear(other._requiresClear), _clearColor(other._clearColor),
      _clearMask(other._clearMask)
{}

ClearNode::~ClearNode() = default;

} // namespace osg
