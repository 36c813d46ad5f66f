#include "Companions.h"

#include "osgPlugins/StreamOptions.h"

#include <osg/Array>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace osgPlugins::models
{
namespace
{
std::string withoutPercentEscapes(std::string uri)
{
    for (std::size_t at = 0; (at = uri.find('%', at)) != uri.npos && at + 2 < uri.size(); ++at)
        if (const auto code = osg::text::toNumber<unsigned char>("0x" + uri.substr(at + 1, 2)); code && *code)
            uri.replace(at, 3, 1, char(*code));
    return uri;
}

/// A name may be a URI, or a path on the machine that the model was made on. Of a URL only the last part is tried, so
/// that no plugin or callback is asked to fetch it.
std::vector<std::string> spellingsOf(const std::string& name)
{
    std::string path = osgDB::convertFileNameToUnixStyle(name);
    if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
    if (path.starts_with("file://")) path.erase(0, 7);
    const std::string decoded = withoutPercentEscapes(path);
    std::vector<std::string> spellings;
    for (const std::string& next : {path, decoded, osgDB::getSimpleFileName(path), osgDB::getSimpleFileName(decoded)})
        if (!next.empty() && !osgDB::containsServerAddress(next) && std::ranges::count(spellings, next) == 0)
            spellings.push_back(next);
    return spellings;
}

/// A device or a pipe could be read without end.
std::string findOnDisk(const std::string& name, const Job& job)
{
    std::string path = osgDB::findDataFile(name, job.options.get());
    if (path.empty()) path = osgDB::findDataFile(name, job.options.get(), osgDB::CASE_INSENSITIVE);
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) ? path : std::string();
}

/// An archive puts itself first on the search path, and then the member's folder.
std::optional<std::string> readFromArchive(const std::string& name, const Job& job)
{
    const osgDB::FilePathList& paths = job.options->getDatabasePathList();
    if (paths.empty() || osgDB::fileType(paths.front()) != osgDB::REGULAR_FILE || osgDB::isAbsolutePath(name))
        return std::nullopt;
    const osg::ref_ptr<osgDB::Options> options = job.options->cloneOptions();
    options->setPluginStringData(memberAsBytes, "true");
    options->setObjectCacheHint(
        osgDB::Options::CacheHintOptions(options->getObjectCacheHint() & osgDB::Options::CACHE_ARCHIVES));
    for (const std::string& folder : paths)
    {
        if (!folder.starts_with(paths.front())) break;
        osgDB::ReaderWriter::ReadResult result =
            osgDB::Registry::instance()->readObject(osgDB::concatPaths(folder, name), options.get());
        if (const auto* bytes = dynamic_cast<const osg::UByteArray*>(result.getObject()))
            return std::string(bytes->begin(), bytes->end());
    }
    return std::nullopt;
}
} // namespace

std::string contentsOf(std::istream& stream)
{
    std::ostringstream contents;
    contents << stream.rdbuf();
    return std::move(contents).str();
}

std::optional<std::string> readCompanion(const std::string& name, const Job& job)
{
    for (const std::string& spelling : spellingsOf(name))
    {
        if (std::optional<std::string> bytes = readFromArchive(spelling, job)) return bytes;
        if (std::ifstream file(findOnDisk(spelling, job), std::ios::binary); file) return contentsOf(file);
    }
    return std::nullopt;
}

osg::ref_ptr<osg::Image> readCompanionImage(const std::string& name, const Job& job)
{
    // The Registry comes first, since it also knows of archives, caches and the application's callbacks.
    std::vector<std::string> spellings = spellingsOf(name);
    for (const std::string& spelling : spellingsOf(name))
        if (const std::string path = findOnDisk(spelling, job); !path.empty()) spellings.push_back(path);

    std::string cause = "it was not found";
    for (const std::string& spelling : spellings)
    {
        osgDB::ReaderWriter::ReadResult result = osgDB::Registry::instance()->readImage(spelling, job.options.get());
        if (result.validImage()) return result.getImage();
        if (!result.notFound()) cause = result.statusMessage();
    }
    job.warn("the texture \"" + name + "\" is left out: " + cause);
    return nullptr;
}
} // namespace osgPlugins::models
