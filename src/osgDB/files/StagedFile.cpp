#include "osgDB/files/StagedFile.h"

#include <cerrno>
#include <cstdlib>
#include <unistd.h>
#include <vector>

namespace osgDB::files
{

namespace fs = std::filesystem;

namespace
{

fs::path folderOf(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

std::string accessProblem(const fs::path& path, int mode)
{
    return access(path.c_str(), mode) == 0 ? "" : std::generic_category().message(errno);
}

/// Keeps what an ordinary write would keep: a link stays a link, and the permissions stay as they were.
std::error_code moveIntoPlace(const fs::path& written, fs::path target)
{
    std::error_code error;
    if (const fs::file_status old = fs::status(target, error); fs::exists(old))
    {
        target = fs::canonical(target, error);
        fs::permissions(written, old.permissions(), error);
    }
    fs::create_directories(folderOf(target), error);
    fs::rename(written, target, error);
    // A link may lead to another file system.
    if (error == std::errc::cross_device_link)
        fs::copy_file(written, target, fs::copy_options::overwrite_existing, error);
    return error;
}

} // namespace

StagedFile::StagedFile(const std::string& destination) : _destination(destination), _path(destination)
{
    std::error_code error;
    const fs::file_status old = fs::status(_destination, error);
    if (fs::exists(old) && (!fs::is_regular_file(old) || !whyUnwritable(destination).empty())) return;

    std::string folder = (folderOf(_destination) / ".osgdb-XXXXXX").string();
    if (!_destination.has_filename() || !mkdtemp(folder.data())) return;
    _folder = folder;
    _path = (_folder / _destination.filename()).string();
}

StagedFile::~StagedFile()
{
    std::error_code error;
    if (isStaged()) fs::remove_all(_folder, error);
}

std::error_code StagedFile::commit()
{
    std::error_code error;
    if (!isStaged()) return error;

    std::vector<fs::path> written;
    for (fs::recursive_directory_iterator entry(_folder, error), end; !error && entry != end; entry.increment(error))
        if (!entry->is_directory(error))
            written.insert(entry->path() == _path ? written.end() : written.begin(), entry->path());

    for (const fs::path& file : written)
        if (!error) error = moveIntoPlace(file, folderOf(_destination) / file.lexically_relative(_folder));
    return error;
}

std::string whyUnwritable(const std::string& path)
{
    std::error_code error;
    if (fs::is_directory(path, error)) return "it is a folder";
    if (fs::exists(path, error)) return accessProblem(path, W_OK);
    if (!fs::is_directory(folderOf(path), error)) return "there is no folder \"" + folderOf(path).string() + '"';
    return accessProblem(folderOf(path), W_OK);
}

std::string whyUnreadable(const std::string& path)
{
    std::error_code error;
    return fs::is_directory(path, error) ? "it is a folder" : accessProblem(path, R_OK);
}

} // namespace osgDB::files
