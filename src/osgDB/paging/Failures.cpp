#include "Failures.h"

#include "osgDB/registry/Causes.h"

namespace osgDB::paging
{

void Failures::report(const std::string& fileName, const ReaderWriter::ReadResult& result)
{
    std::unique_lock lock(_mutex);
    if (!_reported.insert(std::hash<std::string>()(fileName)).second) return;
    lock.unlock();
    // A callback may claim success, and give nothing or an object of another kind.
    const ReaderWriter::ReadResult wrongKind(std::string("the reader gave no object of the kind that is needed"));
    reportFailure("read", fileName, result.success() ? wrongKind : result);
}

void Failures::forget(const std::string& fileName)
{
    const std::lock_guard lock(_mutex);
    _reported.erase(std::hash<std::string>()(fileName));
}

double retryDelay(unsigned int numFailures) { return 1 << (std::clamp(numFailures, 1u, 7u) - 1); }

} // namespace osgDB::paging
