#pragma once

// What both pagers do about files that cannot be read.

#include <osg/FrameStamp>
#include <osg/Timer>
#include <osgDB/ReaderWriter>

#include <exception>
#include <mutex>
#include <unordered_set>

namespace osgDB::paging
{

/// Warns once about each file, until it has been read again. Thread safe.
class Failures : public osg::Referenced
{
public:
    void report(const std::string& fileName, const ReaderWriter::ReadResult& result);
    void forget(const std::string& fileName);

private:
    std::mutex _mutex;
    /// Hashes, since a sparse database may lack very many tiles.
    std::unordered_set<std::size_t> _reported;
};

/// Seconds to wait after that many failures in a row: 1, 2, 4 and so on up to about a minute.
double retryDelay(unsigned int numFailures);

/// The clock that retries go by.
inline double timeOf(const osg::FrameStamp* frameStamp)
{
    return frameStamp ? frameStamp->getReferenceTime() : osg::Timer::instance()->time_s();
}

/// An exception that left a background thread would end the program.
template<class Read> ReaderWriter::ReadResult readCatching(Read read)
{
    try
    {
        return read();
    }
    catch (const std::exception& error)
    {
        return std::string(error.what());
    }
}

} // namespace osgDB::paging
