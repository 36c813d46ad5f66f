#include <osgDB/ExternalFileWriter>

#include <osg/Shape>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/WriteFile>

#include <filesystem>

namespace osgDB
{

namespace
{

struct ExternalKind
{
    const char* prefix;
    const char* extension;
    bool (*matches)(const osg::Object*);
    bool (*write)(const osg::Object&, const std::string&, const Options*);
};

template<class T, class Written, bool (*write)(const Written&, const std::string&, const Options*)>
constexpr ExternalKind externalKind(const char* prefix, const char* extension)
{
    return {prefix, extension, [](const osg::Object* object) { return dynamic_cast<const T*>(object) != nullptr; },
            [](const osg::Object& object, const std::string& path, const Options* options) {
                return write(dynamic_cast<const T&>(object), path, options);
            }};
}

constexpr ExternalKind externalKinds[] = {externalKind<osg::Image, osg::Image, writeImageFile>("Image_", ".tga"),
                                          externalKind<osg::Shader, osg::Shader, writeShaderFile>("Shader_", ".glsl"),
                                          externalKind<osg::Node, osg::Node, writeNodeFile>("Node_", ".osgb"),
                                          externalKind<osg::HeightField, osg::Object, writeObjectFile>("HF_", ".osgb"),
                                          externalKind<osg::Object, osg::Object, writeObjectFile>("Object_", ".osgb")};

std::string ownFileName(const osg::Object& object)
{
    if (const osg::Image* image = object.asImage()) return image->getFileName();
    const auto* shader = dynamic_cast<const osg::Shader*>(&object);
    return shader ? shader->getFileName() : "";
}

std::filesystem::path plainAbsolute(const std::string& path)
{
    std::error_code ignored;
    return std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

unsigned int pathHash(const std::string& path) { return static_cast<unsigned int>(std::hash<std::string>()(path)); }

} // namespace

ExternalFileWriter::ExternalFileWriter(const std::string& srcDirectory, const std::string& destDirectory,
                                       bool keepRelativePaths, unsigned int allowUpDirs)
    : _srcDirectory(srcDirectory), _destDirectory(destDirectory), _keepRelativePaths(keepRelativePaths),
      _allowUpDirs(allowUpDirs)
{}

ExternalFileWriter::ExternalFileWriter(const std::string& destDirectory) : ExternalFileWriter("", destDirectory, false)
{}

std::string ExternalFileWriter::relativePathFor(const std::string& fileName) const
{
    if (!_keepRelativePaths) return getSimpleFileName(fileName);
    const std::filesystem::path source = plainAbsolute(_srcDirectory);
    const auto way = (source / convertFileNameToUnixStyle(fileName)).lexically_normal().lexically_relative(source);
    const auto stepsUp = static_cast<std::size_t>(std::count(way.begin(), way.end(), ".."));
    return stepsUp > _allowUpDirs ? getSimpleFileName(fileName) : way.string();
}

bool ExternalFileWriter::write(const osg::Object& object, const Options* options, std::string* absolutePath,
                               std::string* relativePath)
{
    if (!_objects.contains(&object))
    {
        const auto* kind = std::ranges::find_if(externalKinds, [&](const auto& one) { return one.matches(&object); });
        ObjectData data;
        data.relativePath = relativePathFor(ownFileName(object));
        data.absolutePath = plainAbsolute(concatPaths(_destDirectory, data.relativePath));
        if (getFileExtension(data.relativePath).empty() || absoluteObjectPathExists(data.absolutePath))
            generateObjectName(data.relativePath, data.absolutePath, static_cast<int>(kind - externalKinds));
        data.written = makeDirectoryForFile(data.absolutePath) && kind->write(object, data.absolutePath, options);
        _searchMap.emplace(pathHash(data.absolutePath), &object);
        _objects[&object] = data;
    }
    const ObjectData& data = _objects[&object];
    if (absolutePath) *absolutePath = data.absolutePath;
    if (relativePath) *relativePath = data.relativePath;
    return data.written;
}

void ExternalFileWriter::generateObjectName(std::string& relativePath, std::string& absolutePath, int type)
{
    const ExternalKind& kind = externalKinds[std::min<std::size_t>(type, std::size(externalKinds) - 1)];
    do
    {
        relativePath = kind.prefix + std::to_string(++_lastGeneratedObjectIndex) + kind.extension;
        absolutePath = plainAbsolute(concatPaths(_destDirectory, relativePath));
    } while (absoluteObjectPathExists(absolutePath));
}

bool ExternalFileWriter::absoluteObjectPathExists(const std::string& path)
{
    const auto [first, last] = _searchMap.equal_range(pathHash(path));
    return std::any_of(first, last, [&](const auto& entry) { return _objects[entry.second].absolutePath == path; });
}

} // namespace osgDB
