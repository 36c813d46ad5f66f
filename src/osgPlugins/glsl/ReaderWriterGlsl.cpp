#include "osg/util/Text.h"

#include <osg/Shader>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace osgPlugins
{
namespace
{
struct ShaderStage
{
    osg::Shader::Type type;
    const char *option, *extensions;
};

constexpr ShaderStage shaderStages[] = {{osg::Shader::VERTEX, "vertex", "vert vs"},
                                        {osg::Shader::TESSCONTROL, "tesscontrol", "tctrl"},
                                        {osg::Shader::TESSEVALUATION, "tessevaluation", "teval"},
                                        {osg::Shader::GEOMETRY, "geometry", "geom gs"},
                                        {osg::Shader::FRAGMENT, "fragment", "frag fs"},
                                        {osg::Shader::COMPUTE, "compute", "compute cs"},
                                        {osg::Shader::UNDEFINED, "", "glsl gl"}};

bool hasWord(std::string_view text, const std::string& word)
{
    return std::ranges::count(osg::text::split(text), word) > 0;
}

osg::Shader::Type stageOf(const std::string& fileName, const osgDB::Options* options)
{
    for (const ShaderStage& stage : shaderStages)
        if (options && hasWord(options->getOptionString(), stage.option)) return stage.type;
    for (const ShaderStage& stage : shaderStages)
        if (hasWord(stage.extensions, osgDB::getLowerCaseFileExtension(fileName))) return stage.type;
    return osg::Shader::UNDEFINED;
}

/// The file that a line "#pragma include NAME" names, in quotes or not. Empty for any other line.
std::string includedName(std::string_view line)
{
    for (const std::string_view word : {"#", "pragma", "include"})
    {
        line = osg::text::trimmed(line);
        if (!line.starts_with(word)) return {};
        line.remove_prefix(word.size());
    }
    if (line.find_first_of(" \t\"") != 0) return {};
    line = osg::text::trimmed(line);
    return std::string(line.starts_with('"') ? line.substr(1, line.find('"', 1) - 1) : line);
}

class ReaderWriterGlsl : public osgDB::ReaderWriter
{
public:
    ReaderWriterGlsl()
    {
        for (const ShaderStage& stage : shaderStages)
        {
            for (const std::string& extension : osg::text::split(stage.extensions))
                supportsExtension(extension, "OpenGL Shading Language");
            if (*stage.option) supportsOption(stage.option, "The shader's stage, whatever its extension says");
        }
    }

    const char* className() const override { return "GLSL shaders"; }

    ReadResult readObject(std::istream& in, const Options* options) const override { return readShader(in, options); }
    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return readShader(name, options);
    }

    ReadResult readShader(std::istream& in, const Options* options) const override
    {
        return read(in, options ? options->getPluginStringData("STREAM_FILENAME") : "", options);
    }

    ReadResult readShader(const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        std::ifstream file(path, std::ios::binary);
        if (!file || osgDB::fileType(path) == osgDB::DIRECTORY) return ReadResult::ERROR_IN_READING_FILE;

        const osg::ref_ptr<Options> local = options ? options->cloneOptions() : new Options;
        local->getDatabasePathList().push_front(osgDB::getFilePath(path));
        ReadResult result = read(file, path, local.get());
        if (result.validShader()) result.getShader()->setFileName(path);
        if (result.error()) result.message() = path + ": " + result.message();
        return result;
    }

    WriteResult writeObject(const osg::Object& object, std::ostream& out, const Options* options) const override
    {
        const auto* shader = dynamic_cast<const osg::Shader*>(&object);
        return shader ? writeShader(*shader, out, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeObject(const osg::Object& object, const std::string& name, const Options* options) const override
    {
        const auto* shader = dynamic_cast<const osg::Shader*>(&object);
        return shader ? writeShader(*shader, name, options) : WriteResult::FILE_NOT_HANDLED;
    }

    WriteResult writeShader(const osg::Shader& shader, std::ostream& out, const Options*) const override
    {
        return (out << shader.getShaderSource()).flush() ? WriteResult::FILE_SAVED : WriteResult::ERROR_IN_WRITING_FILE;
    }

    WriteResult writeShader(const osg::Shader& shader, const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return WriteResult::FILE_NOT_HANDLED;
        std::ofstream file(name, std::ios::binary);
        const WriteResult result = writeShader(shader, file, options);
        return result.success() ? result : WriteResult(name + ": " + std::strerror(errno));
    }

private:
    static ReadResult read(std::istream& in, const std::string& name, const Options* options)
    {
        std::string source;
        int number = 1;
        for (std::string line; std::getline(in, line); ++number)
        {
            if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
            if (const std::string included = includedName(line); !included.empty())
            {
                ReadResult part = readIncluded(included, options);
                if (!part.validShader())
                    return "line " + std::to_string(number) + " includes \"" + included + "\": " + part.statusMessage();
                line = part.getShader()->getShaderSource();
            }
            source += line + (in.eof() ? "" : "\n");
        }
        return new osg::Shader(stageOf(name, options), source);
    }

    /// The Registry looks into archives as well, and catches a file that includes itself. But it goes by extensions.
    static ReadResult readIncluded(const std::string& name, const Options* options)
    {
        ReadResult result = osgDB::Registry::instance()->readShader(name, options);
        if (!result.notHandled()) return result;
        std::ostringstream text;
        text << std::ifstream(osgDB::findDataFile(name, options), std::ios::binary).rdbuf();
        return new osg::Shader(osg::Shader::UNDEFINED, text.str());
    }
};
} // namespace

REGISTER_OSGPLUGIN(glsl, ReaderWriterGlsl)
} // namespace osgPlugins
