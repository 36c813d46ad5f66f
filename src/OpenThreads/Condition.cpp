#include <OpenThreads/Condition>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <condition_variable>

namespace OpenThreads
{

struct Condition::Waiters : std::condition_variable_any
{};

Condition::Condition() : _waiters(new Waiters) {}
Condition::~Condition() { delete _waiters; }

int Condition::wait(Mutex* mutex)
{
    _waiters->wait(*mutex); // NOLINT(bugprone-spuriously-wake-up-functions): the caller loops
    return 0;
}

int Condition::wait(Mutex* mutex, unsigned long int ms)
{
    // Callers pass ULONG_MAX for "forever", which would overflow the clock.
    const std::chrono::milliseconds limit(std::min(ms, 0xFFFFFFFFul));
    return _waiters->wait_for(*mutex, limit) == std::cv_status::timeout ? ETIMEDOUT : 0;
}

int Condition::signal()
{
    _waiters->notify_one();
    return 0;
}

int Condition::broadcast()
{
    _waiters->notify_all();
    return 0;
}

} // namespace OpenThreads
