#include "TileSource.h"

#include "Failures.h"
#include "osg/util/WarnOnce.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace osgDB::paging
{

TileSource::TileSource(const std::string& fileName, const Options& options) : _fileName(fileName), _options(options)
{
    Registry& registry = *Registry::instance();
    FileLocationCallback* locator = options.getFileLocationCallback();
    if (!locator) locator = registry.getFileLocationCallback();
    FileCache* cache = options.getFileCache() ? options.getFileCache() : registry.getFileCache();

    if (cache && (!locator || locator->useFileCache()) && cache->isFileAppropriateForFileCache(fileName))
        _cache = cache;
    _hasCopy = _cache && _cache->existsInCache(fileName);
    _remote = locator ? locator->fileLocation(fileName, &options) == FileLocationCallback::REMOTE_FILE
                      : _cache || containsServerAddress(fileName);
}

ReaderWriter::ReadResult TileSource::read() const
{
    if (_hasCopy)
    {
        // A damaged copy is replaced from the original.
        ReaderWriter::ReadResult copy = readCatching([&] { return _cache->readNode(_fileName, &_options); });
        if (copy.validNode()) return copy;
    }
    ReaderWriter::ReadResult result =
        readCatching([&] { return Registry::instance()->readNode(_fileName, &_options); });
    if (!_cache || !result.validNode() || result.loadedFromCache()) return result;

    const ReaderWriter::WriteResult written = _cache->writeNode(*result.getNode(), _fileName, &_options);
    if (!written.success())
        osg::warnOnce("Cannot keep tiles in the file cache \"" + _cache->getFileCachePath() +
                      "\": " + written.statusMessage());
    return result;
}

} // namespace osgDB::paging
