// The plugin for other people's model formats.

#include "reading/SceneGraph.h"
#include "writing/Writers.h"

#include "osgDB/files/StagedFile.h"
#include "osgPlugins/StreamOptions.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace osgPlugins::models
{
namespace
{
struct Extension
{
    const char* name;
    Format format;
    const char* description;
    Writer* writer;
};

constexpr Extension extensions[] = {
    {"gltf", Format::Gltf, "glTF", writeGltf},       {"glb", Format::Gltf, "Binary glTF", writeGlb},
    {"obj", Format::Obj, "Wavefront OBJ", writeObj}, {"stl", Format::Stl, "STL", writeStl},
    {"sta", Format::Stl, "STL as text", writeStl},   {"ply", Format::Ply, "Stanford PLY", writePly},
    {"dae", Format::Collada, "COLLADA", nullptr},    {"zae", Format::Collada, "Zipped COLLADA", nullptr},
    {"fbx", Format::Fbx, "Autodesk FBX", nullptr},   {"3ds", Format::ThreeDs, "3D Studio", nullptr}};

struct Option
{
    Format format;
    const char* name;
    const char* description;
};

constexpr const char* keepsAxes = "Keep the file's axes, and do not turn the model so that Z is up";
constexpr const char* plays = "Reading: start the first animation, or the one with this index";
constexpr Option knownOptions[] = {
    {Format::Gltf, "playAnimation[=<index>]", plays},
    {Format::Collada, "playAnimation[=<index>]", plays},
    {Format::Fbx, "playAnimation[=<index>]", plays},
    {Format::ThreeDs, "playAnimation[=<index>]", plays},
    {Format::Gltf, "noRotation", keepsAxes},
    {Format::Collada, "noRotation", keepsAxes},
    {Format::Fbx, "noRotation", keepsAxes},
    {Format::Obj, "noRotation", keepsAxes},
    {Format::Obj, "generateFacetNormals", "Reading: faces without normals are flat, not smooth"},
    {Format::Obj, "noReverseFaces", "Reading: do not turn over faces that disagree with their normals"},
    {Format::Obj, "NsIfNotPresent=<value>", "Reading: the specular exponent of materials that have none"},
    {Format::Obj, "DIFFUSE=<unit>",
     "Reading: the texture unit for this map; also AMBIENT, SPECULAR, SPECULAR_EXPONENT, OPACITY, BUMP, DISPLACEMENT "
     "and REFLECTION"},
    {Format::Obj, "OutputTextureFiles", "Writing: save every texture beside the model"},
    {Format::Stl, "smooth", "Reading: replace the facets' normals with smooth ones"},
    {Format::Stl, "dontSaveNormals", "Writing: make every normal zero"},
    {Format::Stl, "binary", "Writing: the binary form, in place of text"},
    {Format::ThreeDs, "noMatrixTransforms", "Reading: apply the matrices to the vertices"}};

void save(const std::string& path, const std::string& bytes)
{
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush()) throw ModelError(std::strerror(errno));
}

/// Serves one extension, because nothing else tells a stream's format.
class ModelFormat : public osgDB::ReaderWriter
{
public:
    explicit ModelFormat(const Extension& extension) : _extension(extension)
    {
        supportsExtension(extension.name, extension.description);
        for (const Option& option : knownOptions)
            if (option.format == extension.format) supportsOption(option.name, option.description);
    }

    const char* className() const override { return _extension.description; }

    Features supportedFeatures() const override
    {
        const int writing = _extension.writer ? FEATURE_WRITE_OBJECT | FEATURE_WRITE_NODE : 0;
        return Features(FEATURE_READ_OBJECT | FEATURE_READ_NODE | writing);
    }

    ReadResult readObject(std::istream& in, const Options* options) const override { return readNode(in, options); }
    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return readNode(name, options);
    }

    ReadResult readNode(std::istream& in, const Options* options) const override
    try
    {
        return readModel(contentsOf(in), streamJob(options));
    }
    catch (const ModelError& error)
    {
        return std::string(error.what());
    }

    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        if (const std::string obstacle = osgDB::files::whyUnreadable(path); !obstacle.empty())
            return path + ": " + obstacle;
        try
        {
            std::ifstream file(path, std::ios::binary);
            const auto inner = optionsForStream(_extension.name, osgDB::getFilePath(path), options);
            return readModel(contentsOf(file), Job(_extension.format, _extension.name, path, inner.get()));
        }
        catch (const ModelError& error)
        {
            return path + ": " + error.what();
        }
    }

    WriteResult writeObject(const osg::Object& object, std::ostream& out, const Options* options) const override
    {
        return object.asNode() ? writeNode(*object.asNode(), out, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeObject(const osg::Object& object, const std::string& name, const Options* options) const override
    {
        return object.asNode() ? writeNode(*object.asNode(), name, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeNode(const osg::Node& node, std::ostream& out, const Options* options) const override
    try
    {
        if (!_extension.writer) return WriteResult::FILE_NOT_HANDLED;
        const Job job = streamJob(options);
        if (!(out << _extension.writer(collectModel(node, job), job, nullptr)))
            return std::string("the stream cannot be written to");
        return WriteResult::FILE_SAVED;
    }
    catch (const ModelError& error)
    {
        return std::string(error.what());
    }

    WriteResult writeNode(const osg::Node& node, const std::string& name, const Options* options) const override
    try
    {
        if (!_extension.writer || !acceptsExtension(osgDB::getLowerCaseFileExtension(name)))
            return WriteResult::FILE_NOT_HANDLED;
        const Job job = writingJob(name, options);
        Companions companions;
        const std::string bytes = _extension.writer(collectModel(node, job), job, &companions);

        osgDB::files::StagedFile staged(name);
        for (const auto& [companion, contents] : companions)
            save(osgDB::concatPaths(osgDB::getFilePath(staged.path()), companion), contents);
        save(staged.path(), bytes);
        if (const std::error_code error = staged.commit()) throw ModelError(error.message());
        return WriteResult::FILE_SAVED;
    }
    catch (const ModelError& error)
    {
        return name + ": " + error.what();
    }

private:
    static osg::ref_ptr<Options> copyOf(const Options* options)
    {
        if (!options) options = osgDB::Registry::instance()->getOptions();
        return options ? options->cloneOptions() : new Options;
    }

    Job streamJob(const Options* options) const
    {
        const osg::ref_ptr<Options> inner = copyOf(options);
        std::string name = inner->getPluginStringData("STREAM_FILENAME");
        if (name.empty()) name = std::string("stream.") + _extension.name;
        return {_extension.format, _extension.name, name, inner.get()};
    }

    /// The Registry names a temporary folder, and puts the real one at the front of the list.
    Job writingJob(const std::string& name, const Options* options) const
    {
        const osg::ref_ptr<Options> inner = copyOf(options);
        osgDB::FilePathList& paths = inner->getDatabasePathList();
        if (paths.empty()) paths.push_back(osgDB::getFilePath(name));
        const std::string destination = osgDB::concatPaths(paths.front(), osgDB::getSimpleFileName(name));
        return {_extension.format, _extension.name, destination, inner.get()};
    }

    const Extension& _extension;
};

class Registration
{
public:
    Registration()
    {
        for (const Extension& extension : extensions)
            osgDB::Registry::instance()->addReaderWriter(_formats.emplace_back(new ModelFormat(extension)).get());
    }

    ~Registration()
    {
        for (const auto& format : _formats) osgDB::Registry::instance()->removeReaderWriter(format.get());
    }

private:
    std::vector<osg::ref_ptr<osgDB::ReaderWriter>> _formats;
};

const Registration registration;
} // namespace
} // namespace osgPlugins::models

// What USE_OSGPLUGIN refers to: this plugin's name, and those of the plugins that it stands for.
extern "C"
{
    void osgdb_assimp() {}
    void osgdb_3ds() {}
    void osgdb_dae() {}
    void osgdb_fbx() {}
    void osgdb_glb() {}
    void osgdb_gltf() {}
    void osgdb_obj() {}
    void osgdb_ply() {}
    void osgdb_stl() {}
}
