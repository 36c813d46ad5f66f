// What the library does differently while a viewer's threads cull and draw. A single thread pays one load for it.
#pragma once

#include <osg/Node>

#include <atomic>
#include <mutex>

namespace osg
{

/// While one lives, several threads may cull or draw the same scene.
class OSG_EXPORT ParallelWork
{
public:
    ParallelWork() { ++s_count; }
    ~ParallelWork() { --s_count; }
    ParallelWork(const ParallelWork&) = delete;
    ParallelWork& operator=(const ParallelWork&) = delete;

    using Lock = std::unique_lock<std::recursive_mutex>;

    /// For the rare steps of cull and draw that fill in something which all threads share, such as a bound or a
    /// texture's size. It holds nothing if there is no parallel work.
    [[nodiscard]] static Lock lockSharedData()
    {
        return s_count.load(std::memory_order_relaxed) > 0 ? Lock(sharedDataMutex()) : Lock();
    }

private:
    static std::recursive_mutex& sharedDataMutex();

    static std::atomic<int> s_count;
};

/// Bounds that a draw thread found to be out of date. Dirtying one walks up the graph, which only the main thread may.
class OSG_EXPORT StaleBounds
{
public:
    /// Calls dirtyBound, or leaves that to the list which collects for this thread.
    static void dirty(Node& node);

    /// Until the thread ends.
    void collectForThisThread();

    void dirtyAll();

private:
    std::mutex _mutex;
    std::vector<ref_ptr<Node>> _nodes;
};

} // namespace osg
