// The Registry's life, settings and caches. Plugins, searching, reading and writing have files of their own.

#include <osgDB/Registry>

#include "osg/util/Text.h"
#include "osg/util/Variables.h"

#include <osg/ApplicationUsage>
#include <osg/FrameStamp>
#include <osg/Version>
#include <osg/os_utils>
#include <osgDB/Archive>
#include <osgDB/Version>

#include <mutex>

const char* osgDBGetVersion() { return osgGetVersion(); }
const char* osgDBGetLibraryName() { return "OpenSceneGraph DB (data base) Library"; }

namespace osgDB
{

namespace
{

const osg::ApplicationUsageProxy registryVariables[] = {
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_BUILD_KDTREES <ON/OFF>",
     "Whether models that are read get KdTrees"},
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_EXPIRY_DELAY <seconds>",
     "How long an unused object stays in the object cache"},
    {osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_FILE_CACHE <folder>",
     "Where the pager keeps copies of remote tiles"}};

/// Each plugin, and the other extensions that it serves.
constexpr std::pair<const char*, const char*> standardAliases[] = {
    {"osg", "osgb osgs osgt osgx"},
    {"osgterrain", "terrain"},
    {"jpeg", "jpe jpg"},
    {"rgb", "bw int inta rgba sgi"},
    {"pnm", "pbm pgm ppm"},
    {"tiff", "tif"},
    {"glsl", "compute cs frag fs geom gl gs tctrl teval vert vs"},
    {"freetype", "cef cff cid fnt fon otc otf pfa pfb text3d ttc ttf woff"},
    {"assimp", "3ds dae fbx glb gltf obj ply sta stl zae"},
    {"revisions", "added modified removed"},
    {"gz", "ivez ivz osgz ozg"}};

constexpr std::pair<const char*, const char*> standardMimeTypes[] = {{"application/dxf", "dxf"},
                                                                     {"application/pdf", "pdf"},
                                                                     {"application/x-gzip", "gz"},
                                                                     {"application/xml", "xml"},
                                                                     {"application/zip", "zip"},
                                                                     {"image/bmp", "bmp"},
                                                                     {"image/gif", "gif"},
                                                                     {"image/jpeg", "jpg"},
                                                                     {"image/pjpeg", "jpg"},
                                                                     {"image/png", "png"},
                                                                     {"image/tiff", "tif"},
                                                                     {"image/x-portable-anymap", "pnm"},
                                                                     {"image/x-portable-bitmap", "pbm"},
                                                                     {"image/x-portable-graymap", "pgm"},
                                                                     {"image/x-portable-pixmap", "ppm"},
                                                                     {"image/x-rgb", "rgb"},
                                                                     {"image/x-tiff", "tif"},
                                                                     {"image/x-windows-bmp", "bmp"},
                                                                     {"model/gltf+json", "gltf"},
                                                                     {"model/gltf-binary", "glb"},
                                                                     {"model/obj", "obj"},
                                                                     {"model/stl", "stl"},
                                                                     {"model/vnd.collada+xml", "dae"},
                                                                     {"model/vrml", "wrl"},
                                                                     {"video/avi", "avi"},
                                                                     {"video/mpeg", "mpg"}};

} // namespace

Registry* Registry::instance(bool erase)
{
    static Registry* const registry = new Registry;
    if (erase) registry->destruct();
    return erase ? nullptr : registry;
}

Registry::Registry()
    : _registeredProtocols{"ftp", "ftps", "http", "https"}, _archiveExtList{"osga", "zip"},
      _objectCache(new ObjectCache), _kdTreeBuilder(new osg::KdTreeBuilder),
      _objectWrapperManager(new ObjectWrapperManager),
      _deprecatedDotOsgWrapperManager(new DeprecatedDotOsgWrapperManager)
{
    // No ref_ptr of an application's may be the last.
    ref();

    for (const auto& [plugin, extensions] : standardAliases)
        for (const std::string& extension : osg::text::split(extensions)) addFileExtensionAlias(extension, plugin);
    _mimeTypeExtMap.insert(std::begin(standardMimeTypes), std::end(standardMimeTypes));

    initFilePathLists();
    _expiryDelay = osg::variables::amount<double>("OSG_EXPIRY_DELAY").value_or(_expiryDelay);
    if (const auto on = osg::variables::onOrOff("OSG_BUILD_KDTREES"))
        _buildKdTreesHint = *on ? Options::BUILD_KDTREES : Options::DO_NOT_BUILD_KDTREES;
    if (const std::string folder = osg::getEnvVar("OSG_FILE_CACHE"); !folder.empty())
        _fileCache = new FileCache(folder);
}

Registry::~Registry() { destruct(); }

void Registry::destruct()
{
    // Cached objects may be of classes that the libraries define.
    _sharedStateManager = nullptr;
    clearObjectCache();
    clearArchiveCache();
    closeAllLibraries();
}

void Registry::readCommandLine(osg::ArgumentParser& commandLine)
{
    if (osg::ApplicationUsage* usage = commandLine.getApplicationUsage())
    {
        usage->addCommandLineOption("-l <library>", "Load this plugin or node kit");
        usage->addCommandLineOption("-e <extension>", "Load the plugin for this extension");
        usage->addCommandLineOption("-O <option_string>", "Give these options to the plugins");
    }
    const auto load = [&](const std::string& library) {
        if (loadLibrary(library) == NOT_LOADED)
            OSG_WARN << "Cannot load \"" << library << "\": there is no such library for OSG Composed" << std::endl;
    };
    std::string value;
    while (commandLine.read("-l", value)) load(value);
    while (commandLine.read("-e", value)) load(createLibraryNameForExtension(value));
    while (commandLine.read("-O", value))
        setOptions(new Options(_options ? _options->getOptionString() + ' ' + value : value));
}

AuthenticationMap* Registry::getOrCreateAuthenticationMap()
{
    if (!_authenticationMap) _authenticationMap = new AuthenticationMap;
    return _authenticationMap.get();
}

SharedStateManager* Registry::getOrCreateSharedStateManager()
{
    if (!_sharedStateManager) _sharedStateManager = new SharedStateManager;
    return _sharedStateManager.get();
}

void Registry::addEntryToObjectCache(const std::string& fileName, osg::Object* object, double timestamp,
                                     Options* options)
{
    if (_objectCache) _objectCache->addEntryToObjectCache(fileName, object, timestamp, options);
}

void Registry::removeFromObjectCache(const std::string& fileName, Options* options)
{
    if (_objectCache) _objectCache->removeFromObjectCache(fileName, options);
}

osg::Object* Registry::getFromObjectCache(const std::string& fileName, Options* options)
{
    return getRefFromObjectCache(fileName, options).get();
}

osg::ref_ptr<osg::Object> Registry::getRefFromObjectCache(const std::string& fileName, Options* options)
{
    return _objectCache ? _objectCache->getRefFromObjectCache(fileName, options) : nullptr;
}

void Registry::updateTimeStampOfObjectsInCacheWithExternalReferences(const osg::FrameStamp& frameStamp)
{
    if (_objectCache)
        _objectCache->updateTimeStampOfObjectsInCacheWithExternalReferences(frameStamp.getReferenceTime());
}

void Registry::removeExpiredObjectsInCache(const osg::FrameStamp& frameStamp)
{
    if (_objectCache) _objectCache->removeExpiredObjectsInCache(frameStamp.getReferenceTime() - _expiryDelay);
}

void Registry::clearObjectCache()
{
    if (_objectCache) _objectCache->clear();
}

void Registry::releaseGLObjects(osg::State* state)
{
    if (_objectCache) _objectCache->releaseGLObjects(state);
    if (_sharedStateManager) _sharedStateManager->releaseGLObjects(state);
}

void Registry::addToArchiveCache(const std::string& fileName, Archive* archive)
{
    const std::lock_guard lock(_archiveCacheMutex);
    _archiveCache[fileName] = archive;
}

void Registry::removeFromArchiveCache(const std::string& fileName)
{
    const std::lock_guard lock(_archiveCacheMutex);
    _archiveCache.erase(fileName);
}

Archive* Registry::getFromArchiveCache(const std::string& fileName) { return getRefFromArchiveCache(fileName).get(); }

osg::ref_ptr<Archive> Registry::getRefFromArchiveCache(const std::string& fileName)
{
    const std::lock_guard lock(_archiveCacheMutex);
    const auto entry = _archiveCache.find(fileName);
    return entry == _archiveCache.end() ? nullptr : entry->second;
}

void Registry::clearArchiveCache()
{
    const std::lock_guard lock(_archiveCacheMutex);
    _archiveCache.clear();
}

void Registry::addArchiveExtension(const std::string extension)
{
    const std::lock_guard lock(_archiveCacheMutex);
    if (!extension.empty() && std::ranges::count(_archiveExtList, extension) == 0) _archiveExtList.push_back(extension);
}

} // namespace osgDB
