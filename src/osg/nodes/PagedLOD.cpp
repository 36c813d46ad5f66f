#include <osg/PagedLOD>

#include "ChildLists.h"

#include <atomic>

namespace osg
{
namespace
{

/// Several cull threads may write the same stamp at once.
template<class T> void stampFromCull(T& stamp, T now)
{
    std::atomic_ref<T>(stamp).store(now, std::memory_order_relaxed);
}

} // namespace

PagedLOD::PagedLOD() { _centerMode = USER_DEFINED_CENTER; }

PagedLOD::PagedLOD(const PagedLOD& other, const CopyOp& copyop)
    : LOD(other, copyop), _perRangeDataList(other._perRangeDataList),
      _frameNumberOfLastTraversal(other._frameNumberOfLastTraversal),
      _numChildrenThatCannotBeExpired(other._numChildrenThatCannotBeExpired),
      _disableExternalChildrenPaging(other._disableExternalChildrenPaging), _databaseOptions(other._databaseOptions),
      _databasePath(other._databasePath)
{
    // A request in flight delivers its child to the original.
    for (PerRangeData& data : _perRangeDataList) data._databaseRequest = nullptr;
}

PagedLOD::~PagedLOD() = default;

void PagedLOD::setDatabasePath(const std::string& path) { _databasePath = nodes::asFolderPrefix(path); }

PagedLOD::PerRangeData& PagedLOD::rangeDataAt(unsigned int childNo)
{
    return nodes::grownTo(_perRangeDataList, childNo);
}

void PagedLOD::expandPerRangeDataTo(unsigned int pos) { rangeDataAt(pos); }

void PagedLOD::visitAndStamp(unsigned int childNo, NodeVisitor& visitor)
{
    const FrameStamp* frameStamp = visitor.getFrameStamp();
    if (frameStamp && visitor.getVisitorType() == NodeVisitor::CULL_VISITOR && childNo < _perRangeDataList.size())
    {
        stampFromCull(_perRangeDataList[childNo]._timeStamp, frameStamp->getReferenceTime());
        stampFromCull(_perRangeDataList[childNo]._frameNumber, frameStamp->getFrameNumber());
    }
    _children[childNo]->accept(visitor);
}

void PagedLOD::requestNextChild(NodeVisitor& visitor, float range)
{
    const auto next = static_cast<unsigned int>(_children.size());
    NodeVisitor::DatabaseRequestHandler* pager = visitor.getDatabaseRequestHandler();
    if (!pager || _disableExternalChildrenPaging || next >= _perRangeDataList.size()) return;

    const float span = getMaxRange(next) - getMinRange(next);
    const float depthInRange = span > 0 ? (getMaxRange(next) - range) / span : 0;
    const float nearness = _rangeMode == PIXEL_SIZE_ON_SCREEN ? -depthInRange : depthInRange;

    PerRangeData& data = _perRangeDataList[next];
    pager->requestNodeFile(_databasePath + data._filename, visitor.getNodePath(),
                           data._priorityOffset + data._priorityScale * nearness, visitor.getFrameStamp(),
                           data._databaseRequest, getDatabaseOptions());
}

void PagedLOD::traverse(NodeVisitor& visitor)
{
    if (visitor.getFrameStamp() && visitor.getVisitorType() == NodeVisitor::CULL_VISITOR)
        stampFromCull(_frameNumberOfLastTraversal, visitor.getFrameStamp()->getFrameNumber());
    if (visitor.getTraversalMode() != NodeVisitor::TRAVERSE_ACTIVE_CHILDREN) return LOD::traverse(visitor);

    const float range = computeRequiredRange(visitor);
    const auto wanted = [&](unsigned int i) { return range >= getMinRange(i) && range < getMaxRange(i); };
    bool missing = false;
    for (unsigned int i = 0; i < getNumRanges(); ++i)
    {
        if (!wanted(i)) continue;
        missing = i >= _children.size();
        if (missing) break;
        visitAndStamp(i, visitor);
    }
    if (!missing) return;

    const auto loaded = static_cast<unsigned int>(_children.size());
    if (loaded > 0 && !wanted(loaded - 1)) visitAndStamp(loaded - 1, visitor);
    requestNextChild(visitor, range);
}

bool PagedLOD::addChild(Node* child)
{
    const auto pos = static_cast<unsigned int>(_children.size());
    const bool added = LOD::addChild(child);
    if (added) expandPerRangeDataTo(pos);
    return added;
}

bool PagedLOD::addChild(Node* child, float min, float max)
{
    if (!PagedLOD::addChild(child)) return false;
    setRange(static_cast<unsigned int>(_children.size() - 1), min, max);
    return true;
}

bool PagedLOD::addChild(Node* child, float min, float max, const std::string& filename, float priorityOffset,
                        float priorityScale)
{
    if (!PagedLOD::addChild(child, min, max)) return false;
    PerRangeData& data = _perRangeDataList[_children.size() - 1];
    data._filename = filename;
    data._priorityOffset = priorityOffset;
    data._priorityScale = priorityScale;
    return true;
}

bool PagedLOD::removeChildren(unsigned int pos, unsigned int count)
{
    nodes::eraseAvailable(_perRangeDataList, pos, count);
    return LOD::removeChildren(pos, count);
}

bool PagedLOD::removeExpiredChildren(double expiryTime, unsigned int expiryFrame, NodeList& removedChildren)
{
    const auto loaded = static_cast<unsigned int>(_children.size());
    if (loaded <= _numChildrenThatCannotBeExpired || loaded > _perRangeDataList.size()) return false;

    const PerRangeData& data = _perRangeDataList[loaded - 1];
    const bool expired =
        data._timeStamp + data._minExpiryTime < expiryTime && data._frameNumber + data._minExpiryFrames < expiryFrame;
    if (!expired || data._filename.empty()) return false;

    // The range and the file name stay, so that the child can be loaded again.
    removedChildren.push_back(_children.back());
    return Group::removeChildren(loaded - 1, 1);
}

} // namespace osg
