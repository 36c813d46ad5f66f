#pragma once

#include <string>

namespace test
{

/// A new, empty folder that is removed with its contents at the end of the scope.
class TemporaryFolder
{
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return _path; }

    /// The path of a file in the folder, which need not exist.
    std::string file(const std::string& name) const { return _path + '/' + name; }

    /// Writes the bytes, making any folders in the name, and returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;

    /// The file's bytes; empty if it is missing.
    std::string read(const std::string& name) const;

private:
    std::string _path;
};

} // namespace test
