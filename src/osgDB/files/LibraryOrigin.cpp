#include "osgDB/files/LibraryOrigin.h"

#include <osg/Version>
#include <osgDB/FileNameUtils>

#include <cstring>
#include <dlfcn.h>
#include <fstream>

namespace osgDB::files
{

namespace
{

std::string libraryHolding(const void* address)
{
    Dl_info info{};
    return dladdr(address, &info) && info.dli_fname ? info.dli_fname : "";
}

/// Reads in pieces, since both signs of origin lie near the start of a file that may be large.
bool fileHoldsEither(const std::string& path, const std::string& first, const std::string& second)
{
    std::ifstream file(path, std::ios::binary);
    const std::size_t overlap = std::max(first.size(), second.size());
    std::string window(overlap + 65536, '\0');
    while (file.read(window.data() + overlap, 65536).gcount() > 0)
    {
        const std::string_view seen(window.data(), overlap + file.gcount());
        if (seen.find(first) != seen.npos || seen.find(second) != seen.npos) return true;
        std::memmove(window.data(), seen.data() + seen.size() - overlap, overlap);
    }
    return false;
}

// Resolved as the library is loaded, while a relative path to it is still right.
const std::string ownFolderAtLoad = ownLibraryFolder();

} // namespace

bool isSceneGraphLibrary(const std::string& path)
{
    const std::string name = getSimpleFileName(path);
    return name.starts_with("osgdb_") || name.starts_with("libosg");
}

bool isForeignLibrary(const std::string& path)
{
    // A node kit, or a plugin built outside this tree, has no marker but names our osg library as one that it needs.
    const std::string ourCore = getSimpleFileName(libraryHolding(osgGetLibraryName())) + '\0';
    return isSceneGraphLibrary(path) && !fileHoldsEither(path, OSGDB_PLUGIN_MARKER, ourCore);
}

std::string ownLibraryFolder()
{
    static const auto* folder = new std::string(getRealPath(getFilePath(libraryHolding(OSGDB_PLUGIN_MARKER))));
    return *folder;
}

} // namespace osgDB::files
