#include <osg/GLObjects>

#include <osg/FrameStamp>
#include <osg/Timer>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <deque>
#include <mutex>
#include <ostream>
#include <unordered_set>

namespace osg
{

struct GLObjectPool::Contents
{
    struct Orphan
    {
        GLuint name;
        unsigned bytes;
    };

    /// Runs `work` under the lock, and returns a copy of its result.
    template<class Work> auto locked(Work work)
    {
        const std::lock_guard lock(mutex);
        return work();
    }

    std::mutex mutex;
    std::unordered_set<GraphicsObject*> active;
    std::deque<Orphan> orphans;
    std::uint64_t orphanBytes = 0;
    unsigned budget = 0;
};

GLObjectPool::GLObjectPool(const std::string& name, unsigned int contextID)
    : GraphicsObjectManager(name, contextID), _contents(new Contents)
{}

GLObjectPool::~GLObjectPool() { delete _contents; }

unsigned int GLObjectPool::countActive() const
{
    return _contents->locked([&] { return unsigned(_contents->active.size()); });
}

unsigned int GLObjectPool::countOrphans() const
{
    return _contents->locked([&] { return unsigned(_contents->orphans.size()); });
}

unsigned int GLObjectPool::getBudget() const
{
    return _contents->locked([&] { return _contents->budget; });
}

void GLObjectPool::setBudget(unsigned int bytes)
{
    _contents->locked([&] { _contents->budget = bytes; });
}

unsigned int GLObjectPool::countBytes() const
{
    const std::lock_guard lock(_contents->mutex);
    std::uint64_t bytes = _contents->orphanBytes;
    for (const GraphicsObject* object : _contents->active) bytes += sizeOf(*object);
    return unsigned(std::min<std::uint64_t>(bytes, UINT_MAX));
}

GLuint GLObjectPool::adopt(GraphicsObject& object, GLuint name)
{
    const ElapsedTime stopwatch;
    if (name == 0) name = createName();
    const std::lock_guard lock(_contents->mutex);
    _contents->active.insert(&object);
    ++_numGenerated;
    _generateTime += stopwatch.elapsedTime();
    return name;
}

void GLObjectPool::orphan(GraphicsObject& object)
{
    const std::lock_guard lock(_contents->mutex);
    if (!_contents->active.erase(&object)) return;
    const unsigned bytes = sizeOf(object);
    const GLuint name = takeName(object);
    if (name == 0) return;
    _contents->orphans.push_back({name, bytes});
    _contents->orphanBytes += bytes;
}

bool GLObjectPool::deleteOrphan(unsigned int& bytesFreed)
{
    const std::lock_guard lock(_contents->mutex);
    if (_contents->orphans.empty()) return false;
    const ElapsedTime stopwatch;
    const Contents::Orphan oldest = _contents->orphans.front();
    _contents->orphans.pop_front();
    _contents->orphanBytes -= bytesFreed = oldest.bytes;
    deleteName(oldest.name);
    ++_numDeleted;
    _deleteTime += stopwatch.elapsedTime();
    return true;
}

bool GLObjectPool::hasSpace(unsigned int bytes) const { return std::uint64_t(countBytes()) + bytes <= getBudget(); }

bool GLObjectPool::makeSpace(unsigned int bytes)
{
    for (unsigned freed = 0; bytes > 0 && deleteOrphan(freed);) bytes -= std::min(bytes, freed);
    return bytes == 0;
}

void GLObjectPool::flushDeletedGLObjects(double, double& availableTime)
{
    if (countOrphans() == 0) return;
    const ElapsedTime stopwatch;
    if (const unsigned budget = getBudget()) makeSpace(std::max(countBytes(), budget) - budget);
    for (unsigned freed = 0; stopwatch.elapsedTime() < availableTime && deleteOrphan(freed);) continue;
    availableTime -= stopwatch.elapsedTime();
}

void GLObjectPool::flushAllDeletedGLObjects()
{
    for (unsigned freed = 0; deleteOrphan(freed);) continue;
}

void GLObjectPool::discardAllDeletedGLObjects()
{
    const std::lock_guard lock(_contents->mutex);
    _contents->orphans.clear();
    _contents->orphanBytes = 0;
}

void GLObjectPool::orphanAll()
{
    const std::lock_guard lock(_contents->mutex);
    for (GraphicsObject* object : _contents->active)
        if (const GLuint name = takeName(*object)) _contents->orphans.push_back({name, 0});
    _contents->active.clear();
}

void GLObjectPool::deleteAllGLObjects()
{
    orphanAll();
    flushAllDeletedGLObjects();
}

void GLObjectPool::discardAllGLObjects()
{
    orphanAll();
    discardAllDeletedGLObjects();
}

void GLObjectPool::newFrame(FrameStamp* frameStamp)
{
    const std::lock_guard lock(_contents->mutex);
    _frameNumber = frameStamp ? frameStamp->getFrameNumber() : _frameNumber + 1;
    ++_numFrames;
}

void GLObjectPool::resetStats()
{
    const std::lock_guard lock(_contents->mutex);
    _numFrames = _numGenerated = _numDeleted = 0;
    _generateTime = _deleteTime = 0;
}

void GLObjectPool::recomputeStats(std::ostream& out) const
{
    out << _name << " of context " << _contextID << ": " << countActive() << " in use and " << countOrphans()
        << " waiting to be deleted, of about " << countBytes() << " bytes.\n";
}

void GLObjectPool::reportStats(std::ostream& out)
{
    recomputeStats(out);
    const std::lock_guard lock(_contents->mutex);
    out << "  In " << _numFrames << " frames it made " << _numGenerated << " in " << _generateTime * 1000
        << " ms, and deleted " << _numDeleted << " in " << _deleteTime * 1000 << " ms.\n";
}

} // namespace osg
