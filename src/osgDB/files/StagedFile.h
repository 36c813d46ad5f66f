#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace osgDB::files
{

/// Writes a file all at once or not at all. It is written under its own name in a temporary folder beside its
/// destination, so that a format which derives the names of further files from it gets them right.
class StagedFile
{
public:
    explicit StagedFile(const std::string& destination);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// Where to write. This is the destination itself if it cannot be staged, as with a pipe or a missing folder.
    const std::string& path() const { return _path; }
    bool isStaged() const { return !_folder.empty(); }

    /// Moves everything that was written into place, the named file last.
    std::error_code commit();

private:
    std::filesystem::path _destination;
    std::filesystem::path _folder;
    std::string _path;
};

/// What the file system has against writing, or reading, this file. Empty if it has nothing.
std::string whyUnwritable(const std::string& path);
std::string whyUnreadable(const std::string& path);

} // namespace osgDB::files
