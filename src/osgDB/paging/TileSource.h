#pragma once

#include <osgDB/FileCache>
#include <osgDB/Options>

namespace osgDB::paging
{

/// Where one tile comes from: its own place, or its copy in the FileCache.
class TileSource
{
public:
    TileSource(const std::string& fileName, const Options& options);

    /// Whether reading has to wait for a server.
    bool isSlow() const { return _remote && !_hasCopy; }

    /// Leaves a copy in the cache, if the file belongs there.
    ReaderWriter::ReadResult read() const;

private:
    const std::string& _fileName;
    const Options& _options;
    osg::ref_ptr<FileCache> _cache; ///< null if the file is not to be cached
    bool _remote = false;
    bool _hasCopy = false;
};

} // namespace osgDB::paging
