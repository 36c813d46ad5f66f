#include <osgDB/Registry>

#include "osgDB/files/StagedFile.h"
#include "osgDB/registry/Causes.h"
#include "osgDB/registry/Kinds.h"
#include "osgDB/registry/Offering.h"

#include <osgDB/Archive>

#include <filesystem>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <typeindex>

namespace osgDB
{

namespace
{

using ReadResult = ReaderWriter::ReadResult;

/// `Call` asks a format for one Kind of object.
template<class Kind, class Call> struct ReadRequest : Registry::ReadFunctor
{
    ReadRequest(const std::string& fileName, const Options* options, Call ask)
        : ReadFunctor(fileName, options), call(ask)
    {}

    ReadResult doRead(ReaderWriter& format) const override { return call(format, _filename, _options); }
    bool isValid(ReadResult& result) const override { return isValid(result.getObject()); }
    bool isValid(osg::Object* object) const override { return dynamic_cast<Kind*>(object) != nullptr; }
    ReadFunctor* cloneType(const std::string& fileName, const Options* options) const override
    {
        return new ReadRequest(fileName, options, call);
    }

    Call call;
};

template<class Kind, class Call>
ReadRequest<Kind, Call> requestFor(const std::string& fileName, const Options* options, Call call)
{
    return {fileName, options, call};
}

/// Marks a file as being read on this thread, so that one which refers to itself is caught.
class ReadInProgress
{
public:
    ReadInProgress(const Registry::ReadFunctor& request, const std::string& path)
    {
        reads().emplace_back(typeid(request), getRealPath(path),
                             request._options ? request._options->getOptionString() : "");
    }
    ~ReadInProgress() { reads().pop_back(); }
    ReadInProgress(const ReadInProgress&) = delete;
    ReadInProgress& operator=(const ReadInProgress&) = delete;

    bool isRepeated() const { return std::ranges::count(reads(), reads().back()) > 1; }

private:
    static std::vector<std::tuple<std::type_index, std::string, std::string>>& reads()
    {
        thread_local std::vector<std::tuple<std::type_index, std::string, std::string>> stack;
        return stack;
    }
};

ReadResult askFormat(const Registry::ReadFunctor& request, ReaderWriter& format)
{
    try
    {
        ReadResult result = request.doRead(format);
        // An object of another kind, or none, is not what was asked for.
        return result.success() && !request.isValid(result) ? ReadResult(ReadResult::FILE_NOT_HANDLED) : result;
    }
    catch (const std::bad_alloc&)
    {
        return ReadResult::INSUFFICIENT_MEMORY_TO_LOAD;
    }
    catch (const std::length_error&)
    {
        return ReadResult::INSUFFICIENT_MEMORY_TO_LOAD;
    }
}

/// Formats know little of why they failed if the trouble is with the file itself. `path` is where it was found.
ReadResult withCause(ReadResult result, const std::string& fileName, const std::string& path)
{
    if (result.status() > ReadResult::ERROR_IN_READING_FILE) return result;
    if (path.empty() && !result.error() && !containsServerAddress(fileName)) return ReadResult::FILE_NOT_FOUND;
    if (const std::string obstacle = path.empty() ? "" : files::whyUnreadable(path); !obstacle.empty()) return obstacle;
    if (result.notHandled() && result.message().empty()) result.message() = whyNotHandled(fileName, "read");
    return result;
}

/// The length of the part of the path that names an archive, or 0.
std::size_t archiveNameLength(const std::string& path, const Registry::ArchiveExtensionList& extensions)
{
    const std::string normal = convertToLowerCase(convertFileNameToUnixStyle(path));
    for (const std::string& extension : extensions)
    {
        const std::size_t dot = normal.find('.' + convertToLowerCase(extension) + '/');
        const std::size_t length = dot == normal.npos ? 0 : dot + 1 + extension.size();
        if (length > 0 && fileType(path.substr(0, length)) != DIRECTORY) return length;
    }
    return 0;
}

/// The requested name in each of the folders to search that lies in an archive.
std::vector<std::string> pathsInArchives(const Registry::ReadFunctor& request,
                                         const Registry::ArchiveExtensionList& extensions)
{
    std::vector<std::string> paths;
    if (!request._options || isAbsolutePath(request._filename)) return paths;
    for (const std::string& folder : request._options->getDatabasePathList())
    {
        const std::string path = concatPaths(folder, request._filename);
        if (archiveNameLength(path, extensions) > 0) paths.push_back(path);
    }
    return paths;
}

ReadFileCallback* chooseReadCallback(const Options* options, ReadFileCallback* general)
{
    return options && options->getReadFileCallback() ? options->getReadFileCallback() : general;
}

} // namespace

ReadResult Registry::readFromFormats(const ReadFunctor& request)
{
    const std::string& fileName = request._filename;
    const std::string path = findDataFileImplementation(fileName, request._options, CASE_SENSITIVE);
    const ReadInProgress progress(request, path.empty() ? fileName : path);
    if (progress.isRepeated()) return std::string("the file refers to itself");

    ReadResult best;
    offerToFormats(fileName, [&](ReaderWriter& format) {
        const ReadResult result = askFormat(request, format);
        if (result.success())
            best = result;
        else
            keepMoreTelling(best, result);
        return result.success();
    });
    return withCause(best, fileName, path);
}

ReadResult Registry::read(const ReadFunctor& request)
{
    std::unique_lock lock(_archiveCacheMutex);
    const ArchiveExtensionList extensions = _archiveExtList;
    lock.unlock();

    const std::size_t length = archiveNameLength(request._filename, extensions);
    if (length == 0)
    {
        // A member of an archive finds its textures and other parts in that archive, before any on the disk.
        for (const std::string& path : pathsInArchives(request, extensions))
        {
            const osg::ref_ptr<ReadFunctor> member = request.cloneType(path, request._options);
            if (ReadResult result = read(*member); !result.notFound()) return result;
        }
        return readFromFormats(request);
    }

    const ReadInProgress progress(request, std::filesystem::path(request._filename).lexically_normal());
    if (progress.isRepeated()) return std::string("the file refers to itself");

    const std::string archiveName = request._filename.substr(0, length);
    ReadResult opened = openArchiveImplementation(archiveName, ReaderWriter::READ, 4096, request._options);
    if (!opened.validArchive()) return opened;

    const osg::ref_ptr<Options> options = request._options ? request._options->cloneOptions() : new Options;
    options->setDatabasePath(archiveName);
    const osg::ref_ptr<ReadFunctor> member = request.cloneType(request._filename.substr(length + 1), options.get());
    return askFormat(*member, *opened.getArchive());
}

ReadResult Registry::readImplementation(const ReadFunctor& request, Options::CacheHintOptions cacheHint)
{
    const Options* options = request._options;
    if (!options || !(options->getObjectCacheHint() & cacheHint)) return read(request);

    const auto findCached = [&]() -> osg::ref_ptr<osg::Object> {
        for (ObjectCache* cache : {options->getObjectCache(), getObjectCache()})
            if (auto object = cache ? cache->getRefFromObjectCache(request._filename, options) : nullptr;
                request.isValid(object.get()))
                return object;
        return nullptr;
    };
    if (const auto cached = findCached()) return {cached, ReadResult::FILE_LOADED_FROM_CACHE};

    ReadResult result = read(request);
    if (!result.validObject()) return result;
    // Another thread may have read the file meanwhile; all should share one object.
    if (const auto cached = findCached()) return {cached, ReadResult::FILE_LOADED_FROM_CACHE};
    if (ObjectCache* cache = options->getObjectCache() ? options->getObjectCache() : getObjectCache())
        cache->addEntryToObjectCache(request._filename, result.getObject(), 0.0, options);
    return result;
}

#define DEFINE_READ_IMPLEMENTATION(Kind, hint)                                                                         \
    ReadResult Registry::read##Kind##Implementation(const std::string& fileName, const Options* options)               \
    {                                                                                                                  \
        const auto ask = [](ReaderWriter& format, const std::string& name, const Options* given) {                     \
            return format.read##Kind(name, given);                                                                     \
        };                                                                                                             \
        return completed<osg::Kind>(readImplementation(requestFor<osg::Kind>(fileName, options, ask), Options::hint),  \
                                    fileName, options);                                                                \
    }

namespace
{

/// A node that no format could give may still be made from an image.
template<class Kind> ReadResult completed(ReadResult result, const std::string& fileName, const Options* options)
{
    if (!std::is_same_v<Kind, osg::Node> || !result.notHandled() || !Registry::instance()->getCreateNodeFromImage())
        return result;
    ReadResult image = Registry::instance()->readImage(fileName, options);
    return image.validImage() ? ReadResult(osg::createGeodeForImage(image.getImage())) : result;
}

} // namespace

OSGDB_KINDS(DEFINE_READ_IMPLEMENTATION)
#undef DEFINE_READ_IMPLEMENTATION

#define READ_THROUGH_CALLBACK(Kind)                                                                                    \
    ReadFileCallback* callback = chooseReadCallback(options, getReadFileCallback());                                   \
    ReadResult result =                                                                                                \
        callback ? callback->read##Kind(fileName, options) : read##Kind##Implementation(fileName, options);
#define DEFINE_READ(Kind)                                                                                              \
    ReadResult Registry::read##Kind(const std::string& fileName, const Options* options)                               \
    {                                                                                                                  \
        READ_THROUGH_CALLBACK(Kind)                                                                                    \
        return result;                                                                                                 \
    }
#define DEFINE_READ_WITH_KDTREES(Kind)                                                                                 \
    ReadResult Registry::read##Kind(const std::string& fileName, const Options* options, bool buildKdTreeIfRequired)   \
    {                                                                                                                  \
        READ_THROUGH_CALLBACK(Kind)                                                                                    \
        if (buildKdTreeIfRequired) _buildKdTreeIfRequired(result, options);                                            \
        return result;                                                                                                 \
    }
DEFINE_READ_WITH_KDTREES(Object)
DEFINE_READ_WITH_KDTREES(Node)
DEFINE_READ(Image)
DEFINE_READ(HeightField)
DEFINE_READ(Shader)
DEFINE_READ(Script)
#undef READ_THROUGH_CALLBACK
#undef DEFINE_READ_WITH_KDTREES
#undef DEFINE_READ

void Registry::_buildKdTreeIfRequired(ReadResult& result, const Options* options)
{
    const Options::BuildKdTreesHint own = options ? options->getBuildKdTreesHint() : Options::NO_PREFERENCE;
    if ((own == Options::NO_PREFERENCE ? _buildKdTreesHint : own) != Options::BUILD_KDTREES) return;
    if (!_kdTreeBuilder || !result.validNode()) return;

    // Several threads may get the same node from a cache.
    static std::mutex sharedNodes;
    std::unique_lock lock(sharedNodes, std::defer_lock);
    if (options && (options->getObjectCacheHint() & (Options::CACHE_NODES | Options::CACHE_OBJECTS))) lock.lock();
    result.getNode()->accept(*osg::ref_ptr<osg::KdTreeBuilder>(_kdTreeBuilder->clone()));
}

ReadResult Registry::openArchive(const std::string& fileName, ReaderWriter::ArchiveStatus status,
                                 unsigned int indexBlockSizeHint, const Options* options)
{
    if (ReadFileCallback* callback = chooseReadCallback(options, getReadFileCallback()))
        return callback->openArchive(fileName, status, indexBlockSizeHint, options);
    return openArchiveImplementation(fileName, status, indexBlockSizeHint, options);
}

ReadResult Registry::openArchiveImplementation(const std::string& fileName, ReaderWriter::ArchiveStatus status,
                                               unsigned int indexBlockSizeHint, const Options* options)
{
    // One that is in the cache may be closed, or open only for reading.
    if (const osg::ref_ptr<Archive> open = getRefFromArchiveCache(fileName); open && status == ReaderWriter::READ)
        return open;

    ReadResult result = readFromFormats(requestFor<Archive>(
        fileName, options, [=](ReaderWriter& format, const std::string& name, const Options* given) {
            return format.openArchive(name, status, indexBlockSizeHint, given);
        }));
    const bool keep = !options || (options->getObjectCacheHint() & Options::CACHE_ARCHIVES);
    if (keep && result.validArchive()) addToArchiveCache(fileName, result.getArchive());
    return result;
}

} // namespace osgDB
