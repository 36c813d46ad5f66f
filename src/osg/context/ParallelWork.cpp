#include "ParallelWork.h"

#include <utility>

namespace osg
{
namespace
{

thread_local StaleBounds* staleBoundsOfThread = nullptr;

} // namespace

std::atomic<int> ParallelWork::s_count{0};

std::recursive_mutex& ParallelWork::sharedDataMutex()
{
    static auto* mutex = new std::recursive_mutex;
    return *mutex;
}

void StaleBounds::dirty(Node& node)
{
    // A node that nobody counts is in no graph, and a reference would delete it.
    if (!staleBoundsOfThread || node.referenceCount() == 0) return node.dirtyBound();
    const std::lock_guard lock(staleBoundsOfThread->_mutex);
    staleBoundsOfThread->_nodes.emplace_back(&node);
}

void StaleBounds::collectForThisThread() { staleBoundsOfThread = this; }

void StaleBounds::dirtyAll()
{
    std::unique_lock lock(_mutex);
    const std::vector<ref_ptr<Node>> nodes = std::exchange(_nodes, {});
    lock.unlock();
    for (const ref_ptr<Node>& node : nodes) node->dirtyBound();
}

} // namespace osg
