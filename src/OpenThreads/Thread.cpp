// Threads are POSIX ones, since std::thread has no stack size, scheduling, affinity or cancellation.

#include <OpenThreads/Thread>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdio>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <thread>
#include <unistd.h>

namespace OpenThreads
{

/// What one run shares with its Thread. The run keeps it alive, since run() may delete the Thread.
struct Run
{
    std::atomic<Thread*> owner{nullptr};
    std::atomic<bool> running{true};
    std::mutex setUp;
};

namespace
{

thread_local Thread* currentThread = nullptr;
std::atomic<int> concurrencyHint{0};

/// Ends a run, also when cancellation unwinds the stack.
struct RunEnd
{
    ~RunEnd()
    {
        Thread* owner = run->owner;
        if (!returned && owner) owner->cancelCleanup();
        currentThread = nullptr;
        run->running = false;
    }

    std::shared_ptr<Run> run;
    bool returned = false;
};

void* threadMain(void* argument)
{
    const std::unique_ptr<std::shared_ptr<Run>> handed(static_cast<std::shared_ptr<Run>*>(argument));
    RunEnd end{*handed};
    {
        // Waits until start() has stored the handle and applied the settings.
        const std::lock_guard lock(end.run->setUp);
    }
    currentThread = end.run->owner;
    if (currentThread) currentThread->run();
    end.returned = true;
    return nullptr;
}

int applyAffinity(pthread_t thread, const Affinity& affinity)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    for (unsigned int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
        if (!affinity || affinity.activeCPUs.contains(cpu)) CPU_SET(cpu, &allowed);
    return pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

/// Only the real-time policies have priorities, and they need privileges: without them the thread runs as usual.
void applyScheduling(pthread_t thread, Thread::ThreadPolicy policy, Thread::ThreadPriority priority)
{
    if (policy != Thread::THREAD_SCHEDULE_FIFO && policy != Thread::THREAD_SCHEDULE_ROUND_ROBIN) return;
    const int native = policy == Thread::THREAD_SCHEDULE_FIFO ? SCHED_FIFO : SCHED_RR;
    const int step = priority == Thread::THREAD_PRIORITY_DEFAULT ? Thread::THREAD_PRIORITY_NOMINAL : priority;
    const int highest = sched_get_priority_max(native);
    sched_param parameters{};
    parameters.sched_priority =
        highest - (highest - sched_get_priority_min(native)) * step / Thread::THREAD_PRIORITY_MIN;
    pthread_setschedparam(thread, native, &parameters);
}

int enableCancellation(int type)
{
    const int error = pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, nullptr);
    return error ? error : pthread_setcanceltype(type, nullptr);
}

} // namespace

struct Thread::Private
{
    std::shared_ptr<Run> run;
    pthread_t handle{};
    bool joinable = false;
    size_t stackSize = 0;
    ThreadPriority priority = THREAD_PRIORITY_DEFAULT;
    ThreadPolicy policy = THREAD_SCHEDULE_DEFAULT;
    Affinity affinity;
};

int GetNumberOfProcessors() { return static_cast<int>(std::max(1u, std::thread::hardware_concurrency())); }

int SetProcessorAffinityOfCurrentThread(const Affinity& affinity)
{
    return currentThread ? currentThread->setProcessorAffinity(affinity) : applyAffinity(pthread_self(), affinity);
}

Thread::Thread() : _private(new Private) {}

Thread::~Thread()
{
    if (_private->run) _private->run->owner = nullptr;
    if (currentThread == this)
    {
        currentThread = nullptr;
        detach();
    }
    else
    {
        Thread::cancel();
        join();
    }
    delete _private;
}

int Thread::start()
{
    if (isRunning()) return 0;
    join();

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (_private->stackSize)
        pthread_attr_setstacksize(&attributes, std::max<size_t>(_private->stackSize, PTHREAD_STACK_MIN));

    const auto run = _private->run = std::make_shared<Run>();
    run->owner = this;
    const std::lock_guard lock(run->setUp);
    auto* handed = new std::shared_ptr<Run>(run);
    const int error = pthread_create(&_private->handle, &attributes, threadMain, handed);
    pthread_attr_destroy(&attributes);
    if (error)
    {
        delete handed;
        run->running = false;
        return error;
    }
    _private->joinable = true;
    if (_private->affinity) applyAffinity(_private->handle, _private->affinity);
    applyScheduling(_private->handle, _private->policy, _private->priority);
    return 0;
}

int Thread::startThread() { return start(); }

int Thread::detach()
{
    if (!_private->joinable) return EINVAL;
    _private->joinable = false;
    return pthread_detach(_private->handle);
}

int Thread::join()
{
    if (!_private->joinable) return EINVAL;
    const int error = pthread_join(_private->handle, nullptr);
    if (!error) _private->joinable = false;
    return error;
}

bool Thread::isRunning() { return _private->run && _private->run->running; }

int Thread::cancel() { return isRunning() ? pthread_cancel(_private->handle) : 0; }

int Thread::testCancel()
{
    if (currentThread != this) return -1;
    pthread_testcancel();
    return 0;
}

int Thread::setCancelModeDisable() { return pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr); }
int Thread::setCancelModeAsynchronous() { return enableCancellation(PTHREAD_CANCEL_ASYNCHRONOUS); }
int Thread::setCancelModeDeferred() { return enableCancellation(PTHREAD_CANCEL_DEFERRED); }

int Thread::setSchedulePriority(ThreadPriority priority)
{
    _private->priority = priority;
    return 0;
}

int Thread::setSchedulePolicy(ThreadPolicy policy)
{
    _private->policy = policy;
    return 0;
}

int Thread::setStackSize(size_t size)
{
    _private->stackSize = size;
    return 0;
}

int Thread::getSchedulePriority() { return _private->priority; }
int Thread::getSchedulePolicy() { return _private->policy; }
size_t Thread::getStackSize() { return _private->stackSize; }

int Thread::setProcessorAffinity(const Affinity& affinity)
{
    _private->affinity = affinity;
    return isRunning() ? applyAffinity(_private->handle, affinity) : 0;
}

void Thread::printSchedulingInfo()
{
    std::printf("Thread %zu: policy %d, priority %d\n", getThreadId(), getSchedulePolicy(), getSchedulePriority());
}

size_t Thread::getThreadId() { return static_cast<size_t>(_private->handle); }
size_t Thread::getProcessId() { return static_cast<size_t>(getpid()); }
Thread* Thread::CurrentThread() { return currentThread; }
size_t Thread::CurrentThreadId() { return static_cast<size_t>(pthread_self()); }
int Thread::YieldCurrentThread() { return sched_yield(); }

int Thread::microSleep(unsigned int microsec)
{
    std::this_thread::sleep_for(std::chrono::microseconds(microsec));
    return 0;
}

int Thread::SetConcurrency(int concurrencyLevel)
{
    if (concurrencyLevel < 0) return EINVAL;
    concurrencyHint = concurrencyLevel;
    return 0;
}

int Thread::GetConcurrency() { return concurrencyHint; }

} // namespace OpenThreads
