#include <osgDB/DynamicLibrary>

#include "osg/util/WarnOnce.h"
#include "osgDB/files/LibraryOrigin.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <dlfcn.h>

namespace osgDB
{

DynamicLibrary::DynamicLibrary(const std::string& name, HANDLE handle) : _handle(handle), _name(name) {}
DynamicLibrary::~DynamicLibrary() { dlclose(_handle); }

DynamicLibrary* DynamicLibrary::loadLibrary(const std::string& libraryName)
{
    const std::string found = findLibraryFile(libraryName);
    // The system's own search would turn up another OpenSceneGraph's libraries.
    if (found.empty() && files::isSceneGraphLibrary(libraryName)) return nullptr;

    const std::string path = found.empty() ? libraryName : found;
    HANDLE handle = getLibraryHandle(path);
    if (!handle) return nullptr;
    auto* library = new DynamicLibrary(libraryName, handle);
    library->_fullName = path;
    return library;
}

DynamicLibrary::HANDLE DynamicLibrary::getLibraryHandle(const std::string& libraryName)
{
    const bool exists = fileExists(libraryName);
    if (exists && files::isForeignLibrary(libraryName))
    {
        osg::warnOnce("Cannot load \"" + libraryName + "\": it was not built for OSG Composed");
        return nullptr;
    }
    HANDLE handle = dlopen((exists ? getRealPath(libraryName) : libraryName).c_str(), RTLD_LAZY | RTLD_GLOBAL);
    if (!handle && exists) osg::warnOnce("Cannot load \"" + libraryName + "\": " + dlerror());
    return handle;
}

DynamicLibrary::PROC_ADDRESS DynamicLibrary::getProcAddress(const std::string& procName)
{
    return dlsym(_handle, procName.c_str());
}

} // namespace osgDB
