#include "Compressors.h"
#include "GLNames.h"

#include <osgDB/ObjectWrapper>
#include <osgDB/Registry>

#include <algorithm>
#include <mutex>

namespace osgDB
{

namespace
{

using WrapperLock = std::lock_guard<OpenThreads::ReentrantMutex>;

constexpr const char* arrayTypeNames =
    "ByteArray UByteArray ShortArray UShortArray IntArray UIntArray FloatArray DoubleArray Vec2bArray Vec3bArray "
    "Vec4bArray Vec4ubArray Vec2sArray Vec3sArray Vec4sArray Vec2fArray Vec3fArray Vec4fArray Vec2dArray Vec3dArray "
    "Vec4dArray Vec2ubArray Vec3ubArray Vec2usArray Vec3usArray Vec4usArray Vec2iArray Vec3iArray Vec4iArray "
    "Vec2uiArray Vec3uiArray Vec4uiArray";

// Of two names for one value, the later is written.
constexpr const char* primitiveTypeNames =
    "GL_LINES_ADJACENCY_EXT=10 GL_LINE_STRIP_ADJACENCY_EXT GL_TRIANGLES_ADJACENCY_EXT GL_TRIANGLE_STRIP_ADJACENCY_EXT "
    "GL_POINTS=0 GL_LINES GL_LINE_LOOP GL_LINE_STRIP GL_TRIANGLES GL_TRIANGLE_STRIP GL_TRIANGLE_FAN GL_QUADS "
    "GL_QUAD_STRIP GL_POLYGON GL_LINES_ADJACENCY GL_LINE_STRIP_ADJACENCY GL_TRIANGLES_ADJACENCY "
    "GL_TRIANGLE_STRIP_ADJACENCY GL_PATCHES "
    "DrawArrays=50 DrawArraysLength DrawElementsUByte DrawElementsUShort DrawElementsUInt";

/// The name comes from a file, so it must not be able to spell a path.
bool canNameALibrary(const std::string& name)
{
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return !name.empty() && name.size() < 100 && std::all_of(name.begin(), name.end(), allowed);
}

/// Looks in the map, loading in turn the libraries that may add the name. No lock is held while one loads: its
/// constructors register from within the loader's own lock.
template<typename Map>
auto findOrLoad(OpenThreads::ReentrantMutex& mutex, const Map& map, const std::string& name, const std::string& library,
                const char* pluginPrefix)
{
    const auto find = [&] {
        const WrapperLock lock(mutex);
        const auto found = map.find(name);
        return found == map.end() ? nullptr : found->second.get();
    };
    auto* entry = find();
    if (entry || !canNameALibrary(library)) return entry;

    Registry& registry = *Registry::instance();
    for (const std::string& file :
         {registry.createLibraryNameForExtension(pluginPrefix + library), registry.createLibraryNameForNodeKit(library),
          registry.createLibraryNameForExtension(library)})
    {
        if (registry.loadLibrary(file) == Registry::NOT_LOADED) continue;
        // A library's own plugin has all of its classes that can be stored.
        entry = find();
        if (entry || library == "osg") break;
    }
    return entry;
}

template<typename Map, typename Entry> void eraseIfCurrent(Map& map, const Entry* entry)
{
    if (!entry) return;
    const auto found = map.find(entry->getName());
    if (found != map.end() && found->second.get() == entry) map.erase(found);
}

} // namespace

ObjectWrapperManager::ObjectWrapperManager()
{
    _globalMap["GL"] = IntLookup(serialization::glNames);
    _globalMap["ArrayType"] = IntLookup(arrayTypeNames);
    _globalMap["PrimitiveType"] = IntLookup(primitiveTypeNames);
    for (const auto& compressor : serialization::createCompressors()) addCompressor(compressor.get());
}

ObjectWrapperManager::~ObjectWrapperManager() = default;

void ObjectWrapperManager::addWrapper(ObjectWrapper* wrapper)
{
    const WrapperLock lock(_wrapperMutex);
    if (wrapper) _wrappers[wrapper->getName()] = wrapper;
}

void ObjectWrapperManager::removeWrapper(ObjectWrapper* wrapper)
{
    const WrapperLock lock(_wrapperMutex);
    eraseIfCurrent(_wrappers, wrapper);
}

ObjectWrapper* ObjectWrapperManager::findWrapper(const std::string& name)
{
    const std::size_t scope = name.rfind("::");
    return findOrLoad(_wrapperMutex, _wrappers, name, name.substr(0, scope == std::string::npos ? 0 : scope),
                      "serializers_");
}

void ObjectWrapperManager::addCompressor(BaseCompressor* compressor)
{
    const WrapperLock lock(_wrapperMutex);
    if (compressor) _compressors[compressor->getName()] = compressor;
}

void ObjectWrapperManager::removeCompressor(BaseCompressor* compressor)
{
    const WrapperLock lock(_wrapperMutex);
    eraseIfCurrent(_compressors, compressor);
}

BaseCompressor* ObjectWrapperManager::findCompressor(const std::string& name)
{
    return findOrLoad(_wrapperMutex, _compressors, name, name, "compressor_");
}

IntLookup& ObjectWrapperManager::findLookup(const std::string& group)
{
    const auto found = _globalMap.find(group);
    return found != _globalMap.end() ? found->second : _globalMap["GL"];
}

IntLookup::Value ObjectWrapperManager::getValue(const std::string& group, const std::string& name)
{
    return findLookup(group).getValue(name.c_str());
}

const std::string& ObjectWrapperManager::getString(const std::string& group, IntLookup::Value value)
{
    return findLookup(group).getString(value);
}

} // namespace osgDB
