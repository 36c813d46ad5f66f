#include <OpenThreads/Barrier>

#include <mutex>

namespace OpenThreads
{

Barrier::Barrier(int numThreads) : _expected(numThreads) {}
Barrier::~Barrier() = default;

void Barrier::reset()
{
    const std::lock_guard lock(_roundMutex);
    _arrived = 0;
}

void Barrier::block(unsigned int numThreads)
{
    const std::lock_guard lock(_roundMutex);
    if (numThreads != 0) _expected = static_cast<int>(numThreads);
    if (!_valid) return;

    const unsigned int round = _round;
    if (++_arrived >= _expected) endRound();
    while (round == _round) _roundEnded.wait(&_roundMutex);
}

void Barrier::release()
{
    const std::lock_guard lock(_roundMutex);
    endRound();
}

int Barrier::numThreadsCurrentlyBlocked()
{
    const std::lock_guard lock(_roundMutex);
    return _arrived;
}

void Barrier::invalidate()
{
    const std::lock_guard lock(_roundMutex);
    _valid = false;
    endRound();
}

void Barrier::endRound()
{
    _arrived = 0;
    ++_round;
    _roundEnded.broadcast();
}

} // namespace OpenThreads
