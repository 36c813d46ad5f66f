#include <OpenThreads/ReadWriteMutex>
#include <osg/OperationThread>

#include <gtest/gtest.h>

#include <functional>
#include <thread>

namespace thread_test
{

struct Worker : OpenThreads::Thread
{
    explicit Worker(std::function<void()> work) : body(std::move(work)) {}
    void run() override { body(); }
    void cancelCleanup() override { cancelled = true; }
    std::function<void()> body;
    bool cancelled = false;
};

struct Step : osg::Operation
{
    Step(const std::string& name, bool keep, std::function<void()> work) : Operation(name, keep), body(std::move(work))
    {}
    void operator()(osg::Object*) override { body(); }
    std::function<void()> body;
};

TEST(Thread, KnowsItselfAndCanRunAgain)
{
    std::vector<OpenThreads::Thread*> seen;
    Worker worker([&] { seen.push_back(OpenThreads::Thread::CurrentThread()); });
    for (int run = 0; run < 2; ++run)
    {
        ASSERT_EQ(worker.start(), 0);
        ASSERT_EQ(worker.join(), 0);
        EXPECT_FALSE(worker.isRunning());
    }
    EXPECT_EQ(seen, std::vector<OpenThreads::Thread*>(2, &worker));
    EXPECT_EQ(OpenThreads::Thread::CurrentThread(), nullptr);
}

TEST(Thread, CancellingEndsAWaitAndFreesItsLock)
{
    OpenThreads::Block started, never;
    Worker worker([&] {
        started.release();
        never.block();
    });
    worker.start();
    started.block();
    worker.cancel();
    worker.join();
    EXPECT_TRUE(worker.cancelled);
    EXPECT_FALSE(never.block(1));
}

TEST(Barrier, KeepsThreadsInStep)
{
    OpenThreads::Barrier barrier(2);
    std::atomic<int> arrivals = 0;
    const auto walk = [&] {
        for (int round = 1; round <= 50; ++round)
        {
            ++arrivals;
            barrier.block();
            EXPECT_GE(arrivals, 2 * round);
        }
    };
    std::thread other(walk);
    walk();
    other.join();
}

TEST(BlockCount, OpensAfterItsCount)
{
    OpenThreads::BlockCount gate(2);
    gate.reset();
    gate.completed();
    EXPECT_EQ(gate.getCurrentCount(), 1u);
    std::thread other([&] { gate.completed(); });
    gate.block();
    EXPECT_EQ(gate.getCurrentCount(), 0u);
    other.join();
}

TEST(ReadWriteMutex, WritersExcludeEachOther)
{
    OpenThreads::ReadWriteMutex mutex;
    int total = 0;
    const auto add = [&] {
        for (int i = 0; i < 2000; ++i)
        {
            const OpenThreads::ScopedWriteLock lock(mutex);
            ++total;
        }
    };
    std::thread other(add);
    add();
    other.join();
    EXPECT_EQ(total, 4000);
}

TEST(OperationQueue, RepeatsKeptOperationsAndLetsThemEditIt)
{
    const osg::ref_ptr<osg::OperationQueue> queue = new osg::OperationQueue;
    std::string log;
    queue->add(new Step("kept", true, [&] { log += 'k'; }));
    queue->add(new Step("once", false, [&] {
        log += 'o';
        queue->remove("dropped");
    }));
    queue->add(new Step("dropped", true, [&] { log += 'd'; }));
    queue->runOperations();
    queue->runOperations();
    EXPECT_EQ(log, "kok");
}

TEST(OperationThread, RunsItsOperationsAndStopsWhileIdle)
{
    const osg::ref_ptr<osg::OperationThread> thread = new osg::OperationThread;
    OpenThreads::Block ran;
    thread->start();
    thread->add(new Step("signal", false, [&] { ran.release(); }));
    EXPECT_TRUE(ran.block(60000));
    thread->cancel();
    EXPECT_FALSE(thread->isRunning());
}

} // namespace thread_test
