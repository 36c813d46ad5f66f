#include "support/TemporaryFolder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace test
{

TemporaryFolder::TemporaryFolder() : _path(std::filesystem::temp_directory_path() / "osg-test-XXXXXX")
{
    if (!mkdtemp(_path.data())) throw std::system_error(errno, std::generic_category(), _path);
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(_path, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& bytes) const
{
    const std::filesystem::path target = file(name);
    std::filesystem::create_directories(target.parent_path());
    std::ofstream(target, std::ios::binary) << bytes;
    return target;
}

std::string TemporaryFolder::read(const std::string& name) const
{
    std::ostringstream bytes;
    bytes << std::ifstream(file(name), std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace test
