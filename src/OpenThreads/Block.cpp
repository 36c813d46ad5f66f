// Waiters count openings, so that a gate which closes again at once still lets them through.

#include <OpenThreads/Block>

#include <algorithm>
#include <chrono>
#include <mutex>

namespace OpenThreads
{

Block::Block() = default;
Block::~Block() { release(); }

bool Block::block()
{
    const std::lock_guard lock(_mut);
    const unsigned int seen = _openings;
    while (!_released && seen == _openings) _cond.wait(&_mut);
    return true;
}

bool Block::block(unsigned long timeout)
{
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + milliseconds(std::min(timeout, 0xFFFFFFFFul));
    const std::lock_guard lock(_mut);
    const unsigned int seen = _openings;
    while (!_released && seen == _openings)
    {
        const auto left = ceil<milliseconds>(deadline - steady_clock::now()).count();
        if (left <= 0) return false;
        _cond.wait(&_mut, static_cast<unsigned long>(left));
    }
    return true;
}

void Block::release() { set(true); }
void Block::reset() { set(false); }

void Block::set(bool doRelease)
{
    const std::lock_guard lock(_mut);
    if (_released == doRelease) return;
    _released = doRelease;
    if (!doRelease) return;
    ++_openings;
    _cond.broadcast();
}

BlockCount::BlockCount(unsigned int blockCount) : _blockCount(blockCount) {}
BlockCount::~BlockCount() { release(); }

void BlockCount::completed()
{
    const std::lock_guard lock(_mut);
    if (_currentCount > 0) setCurrentCount(_currentCount - 1);
}

void BlockCount::block()
{
    const std::lock_guard lock(_mut);
    const unsigned int seen = _openings;
    while (_currentCount > 0 && seen == _openings) _cond.wait(&_mut);
}

void BlockCount::reset()
{
    const std::lock_guard lock(_mut);
    setCurrentCount(_blockCount);
}

void BlockCount::release()
{
    const std::lock_guard lock(_mut);
    setCurrentCount(0);
}

void BlockCount::setBlockCount(unsigned int blockCount)
{
    const std::lock_guard lock(_mut);
    _blockCount = blockCount;
}

unsigned int BlockCount::getBlockCount() const
{
    const std::lock_guard lock(_mut);
    return _blockCount;
}

unsigned int BlockCount::getCurrentCount() const
{
    const std::lock_guard lock(_mut);
    return _currentCount;
}

void BlockCount::setCurrentCount(unsigned int count)
{
    _currentCount = count;
    if (count > 0) return;
    ++_openings;
    _cond.broadcast();
}

} // namespace OpenThreads
