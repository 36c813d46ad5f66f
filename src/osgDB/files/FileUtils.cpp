#include <osgDB/FileUtils>

#include "osg/util/Text.h"
#include "osgDB/files/LibraryOrigin.h"
#include "osgDB/files/StagedFile.h"

#include <osg/os_utils>
#include <osgDB/FileNameUtils>

#include <filesystem>
#include <fnmatch.h>
#include <fstream>

namespace osgDB
{

namespace fs = std::filesystem;

namespace
{

/// Follows the path one name at a time, taking a name in any case where the exact one is missing.
std::string resolveIgnoringCase(const std::string& path)
{
    std::string resolved = path.starts_with('/') ? "/" : "";
    for (const std::string& wanted : osg::text::split(path, "/"))
    {
        if (fileExists(concatPaths(resolved, wanted)))
        {
            resolved = concatPaths(resolved, wanted);
            continue;
        }
        const DirectoryContents names = getSortedDirectoryContents(resolved.empty() ? "." : resolved);
        const auto match =
            std::ranges::find_if(names, [&](const std::string& name) { return equalCaseInsensitive(name, wanted); });
        if (match == names.end()) return "";
        resolved = concatPaths(resolved, *match);
    }
    return resolved;
}

} // namespace

FILE* fopen(const char* fileName, const char* mode) { return std::fopen(fileName, mode); }

bool fileExists(const std::string& fileName)
{
    std::error_code error;
    return fs::exists(fileName, error);
}

FileType fileType(const std::string& fileName)
{
    std::error_code error;
    const fs::file_status status = fs::status(fileName, error);
    if (fs::is_directory(status)) return DIRECTORY;
    return fs::is_regular_file(status) ? REGULAR_FILE : FILE_NOT_FOUND;
}

CopyFileResult copyFile(const std::string& source, const std::string& destination)
{
    std::error_code error;
    if (source.empty() || destination.empty()) return COPY_FILE_BAD_ARGUMENT;
    if (source == destination || fs::equivalent(source, destination, error)) return COPY_FILE_SOURCE_EQUALS_DESTINATION;
    if (!fileExists(source)) return COPY_FILE_SOURCE_MISSING;
    if (fileType(source) != REGULAR_FILE || !std::ifstream(source)) return COPY_FILE_SOURCE_NOT_OPENED;
    if (!makeDirectoryForFile(destination) || !files::whyUnwritable(destination).empty())
        return COPY_FILE_DESTINATION_NOT_OPENED;

    files::StagedFile staged(destination);
    const bool copied = fs::copy_file(source, staged.path(), fs::copy_options::overwrite_existing, error);
    return copied && !staged.commit() ? COPY_FILE_OK : COPY_FILE_WRITE_ERROR;
}

bool makeDirectory(const std::string& folder)
{
    std::error_code error;
    fs::create_directories(folder, error);
    return fileType(folder) == DIRECTORY;
}

bool makeDirectoryForFile(const std::string& fileName)
{
    const std::string folder = getFilePath(fileName);
    return folder.empty() || makeDirectory(folder);
}

std::string getCurrentWorkingDirectory()
{
    std::error_code error;
    return fs::current_path(error).string();
}

bool setCurrentWorkingDirectory(const std::string& folder)
{
    std::error_code error;
    fs::current_path(folder, error);
    return !error;
}

DirectoryContents getDirectoryContents(const std::string& folder)
{
    std::error_code error;
    fs::directory_iterator entry(folder, error);
    if (error) return {};

    DirectoryContents names{".", ".."};
    for (; !error && entry != fs::directory_iterator(); entry.increment(error))
        names.push_back(entry->path().filename().string());
    return names;
}

DirectoryContents getSortedDirectoryContents(const std::string& folder)
{
    DirectoryContents names = getDirectoryContents(folder);
    std::ranges::sort(names, FileNameComparator());
    return names;
}

DirectoryContents expandWildcardsInFilename(const std::string& pattern)
{
    const std::string name = getSimpleFileName(pattern);
    const std::string prefix = pattern.substr(0, pattern.size() - name.size());

    // Only * is special; a bracket or a question mark may well be part of a name.
    std::string escaped;
    for (const char c : name) escaped += c == '*' ? std::string("*") : std::string{'\\', c};

    DirectoryContents paths;
    for (const std::string& candidate : getSortedDirectoryContents(prefix.empty() ? "." : prefix))
        if (candidate != "." && candidate != ".." && fnmatch(escaped.c_str(), candidate.c_str(), 0) == 0)
            paths.push_back(prefix + candidate);
    return paths;
}

std::string findFileInDirectory(const std::string& fileName, const std::string& folder, CaseSensitivity caseSensitivity)
{
    if (fileName.empty()) return "";
    const std::string path = concatPaths(folder, fileName);
    const std::string native = convertFileNameToNativeStyle(path);
    for (const std::string& candidate : {path, native})
        if (fileExists(candidate)) return candidate;
    return caseSensitivity == CASE_INSENSITIVE ? resolveIgnoringCase(native) : "";
}

std::string findFileInPath(const std::string& fileName, const FilePathList& folders, CaseSensitivity caseSensitivity)
{
    for (const std::string& folder : folders)
    {
        // The file's own name is kept even if it is a link, because its extension chooses the format.
        const std::string found = findFileInDirectory(fileName, folder, caseSensitivity);
        if (!found.empty())
            return concatPaths(getRealPath(fs::path(found).parent_path().string()), getSimpleFileName(found));
    }
    return "";
}

std::string findDataFile(const std::string& fileName, CaseSensitivity caseSensitivity)
{
    return findDataFile(fileName, nullptr, caseSensitivity);
}

std::string findDataFile(const std::string& fileName, const Options* options, CaseSensitivity caseSensitivity)
{
    return Registry::instance()->findDataFile(fileName, options, caseSensitivity);
}

std::string findLibraryFile(const std::string& fileName, CaseSensitivity caseSensitivity)
{
    return Registry::instance()->findLibraryFile(fileName, Registry::instance()->getOptions(), caseSensitivity);
}

void convertStringPathIntoFilePathList(const std::string& text, FilePathList& folders)
{
    for (std::string& folder : osg::text::split(text, ":")) folders.push_back(std::move(folder));
}

bool containsCurrentWorkingDirectoryReference(const FilePathList& folders)
{
    const std::string here = getRealPath(".");
    return std::ranges::any_of(
        folders, [&](const std::string& folder) { return folder.empty() || getRealPath(folder) == here; });
}

void appendPlatformSpecificLibraryFilePaths(FilePathList& folders)
{
    folders.push_back(files::ownLibraryFolder());
    convertStringPathIntoFilePathList(osg::getEnvVar("LD_LIBRARY_PATH"), folders);
}

void appendPlatformSpecificResourceFilePaths(FilePathList&) {}

} // namespace osgDB
