#include <osgDB/FileCache>

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <algorithm>

namespace osgDB
{

FileCache::FileCache(const std::string& path) : _fileCachePath(path) {}
FileCache::~FileCache() = default;

bool FileCache::isFileAppropriateForFileCache(const std::string& name) const { return containsServerAddress(name); }

std::string FileCache::createCacheFileName(const std::string& name) const
{
    const std::string inside = concatPaths(getServerAddress(name), getServerFileName(name));
    std::vector<std::string> elements;
    getPathElements(inside, elements);
    return std::ranges::count(elements, "..") > 0 ? "" : concatPaths(_fileCachePath, inside);
}

bool FileCache::existsInCache(const std::string& name) const
{
    return fileExists(createCacheFileName(name)) && !isCachedFileBlackListed(name);
}

template<class Read> ReaderWriter::ReadResult FileCache::readCopy(const std::string& name, Read read) const
{
    const std::string copy = createCacheFileName(name);
    if (!fileExists(copy)) return ReaderWriter::ReadResult::FILE_NOT_FOUND;
    return read(*Registry::instance(), copy);
}

template<class Write> ReaderWriter::WriteResult FileCache::writeCopy(const std::string& name, Write write) const
{
    const std::string copy = createCacheFileName(name);
    if (copy.empty()) return "the name leads out of the cache folder \"" + _fileCachePath + '"';
    makeDirectoryForFile(copy);
    ReaderWriter::WriteResult result = write(*Registry::instance(), copy);
    if (result.success()) removeFileFromBlackListed(name);
    return result;
}

ReaderWriter::ReadResult FileCache::readNode(const std::string& name, const Options* options,
                                             bool buildKdTreeIfRequired) const
{
    return readCopy(name, [&](Registry& registry, const std::string& copy) {
        return registry.readNode(copy, options, buildKdTreeIfRequired);
    });
}

#define DEFINE_CACHE_READ(Kind)                                                                                        \
    ReaderWriter::ReadResult FileCache::read##Kind(const std::string& name, const Options* options) const              \
    {                                                                                                                  \
        return readCopy(                                                                                               \
            name, [&](Registry& registry, const std::string& copy) { return registry.read##Kind(copy, options); });    \
    }
DEFINE_CACHE_READ(Object)
DEFINE_CACHE_READ(Image)
DEFINE_CACHE_READ(HeightField)
DEFINE_CACHE_READ(Shader)
#undef DEFINE_CACHE_READ

#define DEFINE_CACHE_WRITE(Kind)                                                                                       \
    ReaderWriter::WriteResult FileCache::write##Kind(const osg::Kind& object, const std::string& name,                 \
                                                     const Options* options) const                                     \
    {                                                                                                                  \
        return writeCopy(name, [&](Registry& registry, const std::string& copy) {                                      \
            return registry.write##Kind(object, copy, options);                                                        \
        });                                                                                                            \
    }
DEFINE_CACHE_WRITE(Object)
DEFINE_CACHE_WRITE(Image)
DEFINE_CACHE_WRITE(HeightField)
DEFINE_CACHE_WRITE(Node)
DEFINE_CACHE_WRITE(Shader)
#undef DEFINE_CACHE_WRITE

} // namespace osgDB
