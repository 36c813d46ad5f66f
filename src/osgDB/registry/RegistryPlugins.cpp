// The formats that the Registry knows, and the libraries that bring them.

#include <osgDB/Registry>

#include "osg/util/Text.h"
#include "osgDB/files/LibraryOrigin.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <fstream>
#include <mutex>

namespace osgDB
{

void Registry::addReaderWriter(ReaderWriter* format)
{
    const std::lock_guard lock(_pluginMutex);
    if (format) _rwList.emplace_back(format);
}

void Registry::removeReaderWriter(ReaderWriter* format)
{
    const std::lock_guard lock(_pluginMutex);
    std::erase(_rwList, format);
}

Registry::ReaderWriterList Registry::copyReaderWriterList() const
{
    const std::lock_guard lock(_pluginMutex);
    return _rwList;
}

ReaderWriter* Registry::getReaderWriterForExtension(const std::string& extension)
{
    const auto findKnown = [&]() -> ReaderWriter* {
        for (const auto& format : copyReaderWriterList())
            if (format->acceptsExtension(extension)) return format.get();
        return nullptr;
    };
    if (ReaderWriter* known = findKnown()) return known;
    loadLibrary(createLibraryNameForExtension(extension));
    return findKnown();
}

ReaderWriter* Registry::getReaderWriterForMimeType(const std::string& mimeType)
{
    const std::lock_guard lock(_pluginMutex);
    const auto entry = _mimeTypeExtMap.find(mimeType);
    return entry == _mimeTypeExtMap.end() ? nullptr : getReaderWriterForExtension(entry->second);
}

void Registry::getReaderWriterListForProtocol(const std::string& protocol, ReaderWriterList& results) const
{
    for (const auto& format : copyReaderWriterList())
        if (format->acceptsProtocol(protocol)) results.push_back(format);
}

ReaderWriter* Registry::getReaderWriterForProtocolAndExtension(const std::string& protocol,
                                                               const std::string& extension)
{
    getReaderWriterForExtension(extension);
    ReaderWriterList formats;
    getReaderWriterListForProtocol(protocol, formats);
    for (const std::string& wanted : {extension, std::string("*")})
        for (const auto& format : formats)
            if (format->acceptsExtension(wanted)) return format.get();
    return nullptr;
}

void Registry::addImageProcessor(ImageProcessor* processor)
{
    const std::lock_guard lock(_pluginMutex);
    if (processor) _ipList.emplace_back(processor);
}

void Registry::removeImageProcessor(ImageProcessor* processor)
{
    const std::lock_guard lock(_pluginMutex);
    std::erase(_ipList, processor);
}

ImageProcessor* Registry::getImageProcessor() { return getImageProcessorForExtension("nvtt"); }

ImageProcessor* Registry::getImageProcessorForExtension(const std::string& extension)
{
    const std::lock_guard lock(_pluginMutex);
    if (_ipList.empty()) loadLibrary(createLibraryNameForExtension(extension));
    return _ipList.empty() ? nullptr : _ipList.front().get();
}

void Registry::addFileExtensionAlias(const std::string mapExt, const std::string toExt)
{
    const std::lock_guard lock(_pluginMutex);
    _extAliasMap[convertToLowerCase(mapExt)] = toExt;
}

bool Registry::readPluginAliasConfigurationFile(const std::string& fileName)
{
    std::ifstream file(osgDB::findDataFile(fileName));
    if (!file)
    {
        OSG_WARN << "Cannot read \"" << fileName << "\": the file of aliases is missing or unreadable" << std::endl;
        return false;
    }
    std::string line;
    for (int number = 1; std::getline(file, line); ++number)
    {
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        const std::vector<std::string> words = osg::text::split(line.substr(0, line.find('#')));
        if (words.size() == 2)
            addFileExtensionAlias(words[0], words[1]);
        else if (!words.empty())
            OSG_WARN << fileName << ", line " << number << ": an alias is two words, the extension and its plugin"
                     << std::endl;
    }
    return true;
}

void Registry::addMimeTypeExtensionMapping(const std::string fromMimeType, const std::string toExt)
{
    const std::lock_guard lock(_pluginMutex);
    _mimeTypeExtMap[fromMimeType] = toExt;
}

void Registry::registerProtocol(const std::string& protocol)
{
    const std::lock_guard lock(_pluginMutex);
    _registeredProtocols.insert(convertToLowerCase(protocol));
}

bool Registry::isProtocolRegistered(const std::string& protocol)
{
    const std::lock_guard lock(_pluginMutex);
    return _registeredProtocols.contains(convertToLowerCase(protocol));
}

std::string Registry::createLibraryNameForFile(const std::string& fileName)
{
    return createLibraryNameForExtension(getFileExtension(fileName));
}

std::string Registry::createLibraryNameForExtension(const std::string& extension)
{
    const std::lock_guard lock(_pluginMutex);
    std::string plugin = convertToLowerCase(extension);
    // Aliases may form a chain, or by mistake a loop.
    for (std::size_t step = 0; step < _extAliasMap.size() && _extAliasMap.contains(plugin); ++step)
        plugin = convertToLowerCase(_extAliasMap[plugin]);
    return std::string(files::pluginFolder) + "/osgdb_" + plugin + ".so";
}

std::string Registry::createLibraryNameForNodeKit(const std::string& name) { return "lib" + name + ".so"; }

Registry::DynamicLibraryList::iterator Registry::getLibraryItr(const std::string& fileName)
{
    return std::ranges::find_if(_dlList, [&](const auto& library) { return library->getName() == fileName; });
}

DynamicLibrary* Registry::getLibrary(const std::string& fileName)
{
    const std::lock_guard lock(_pluginMutex);
    const auto library = getLibraryItr(fileName);
    return library == _dlList.end() ? nullptr : library->get();
}

Registry::LoadStatus Registry::loadLibrary(const std::string& fileName)
{
    const std::lock_guard lock(_pluginMutex);
    if (getLibrary(fileName)) return PREVIOUSLY_LOADED;
    DynamicLibrary* library = DynamicLibrary::loadLibrary(fileName);
    if (library) _dlList.emplace_back(library);
    return library ? LOADED : NOT_LOADED;
}

bool Registry::closeLibrary(const std::string& fileName)
{
    const std::lock_guard lock(_pluginMutex);
    const osg::ref_ptr<DynamicLibrary> library = getLibrary(fileName);
    return std::erase(_dlList, library) > 0;
}

void Registry::closeAllLibraries()
{
    const std::lock_guard lock(_pluginMutex);
    while (!_dlList.empty()) closeLibrary(std::string(_dlList.back()->getName()));
}

} // namespace osgDB
