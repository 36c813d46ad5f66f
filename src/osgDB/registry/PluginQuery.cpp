#include <osgDB/PluginQuery>

#include "osgDB/files/LibraryOrigin.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <dlfcn.h>
#include <typeinfo>

namespace osgDB
{

namespace
{

/// A format's type description lies in the library that defines it, however long ago that was loaded.
bool isDefinedIn(const ReaderWriter& format, const DynamicLibrary& library)
{
    Dl_info info{};
    return dladdr(&typeid(format), &info) && getRealPath(info.dli_fname) == getRealPath(library.getFullName());
}

void listDescriptions(std::ostream& out, const char* title, const ReaderWriter::FormatDescriptionMap& entries)
{
    for (const auto& [name, description] : entries)
        out << "    " << title << ' ' << name << ": " << description << '\n';
}

} // namespace

FileNameList listAllAvailablePlugins()
{
    FileNameList plugins;
    std::set<std::string> seen;
    for (const std::string& folder : getLibraryFilePathList())
        for (const std::string& place : {concatPaths(folder, files::pluginFolder), folder})
            for (const std::string& path : expandWildcardsInFilename(concatPaths(place, "osgdb_*.so")))
                if (!files::isForeignLibrary(path) && seen.insert(getSimpleFileName(path)).second)
                    plugins.push_back(path);
    return plugins;
}

bool queryPlugin(const std::string& fileName, ReaderWriterInfoList& infoList)
{
    Registry& registry = *Registry::instance();
    if (registry.loadLibrary(fileName) == Registry::NOT_LOADED) return false;

    for (const osg::ref_ptr<ReaderWriter>& format : registry.getReaderWriterList())
    {
        if (!isDefinedIn(*format, *registry.getLibrary(fileName))) continue;
        ReaderWriterInfo& info = *infoList.emplace_back(new ReaderWriterInfo);
        info.plugin = fileName;
        info.description = format->className();
        info.protocols = format->supportedProtocols();
        info.extensions = format->supportedExtensions();
        info.options = format->supportedOptions();
        info.features = format->supportedFeatures();
    }
    return true;
}

bool outputPluginDetails(std::ostream& out, const std::string& fileName)
{
    ReaderWriterInfoList formats;
    if (!queryPlugin(fileName, formats)) return false;

    out << "Plugin " << fileName << '\n';
    for (const osg::ref_ptr<ReaderWriterInfo>& info : formats)
    {
        out << "  " << info->description << '\n';
        listDescriptions(out, "protocol", info->protocols);
        listDescriptions(out, "extension", info->extensions);
        listDescriptions(out, "option", info->options);
    }
    return true;
}

} // namespace osgDB
