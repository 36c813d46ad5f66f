#include <osgDB/ReadFile>

#include "osgDB/registry/Causes.h"
#include "osgDB/registry/Kinds.h"

#include <osg/Group>

namespace osgDB
{

namespace
{

const Options* generalOptions() { return Registry::instance()->getOptions(); }

osg::ref_ptr<osg::Node> joinModels(const osg::NodeList& models)
{
    if (models.size() < 2) return models.empty() ? nullptr : models.front();
    osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const osg::ref_ptr<osg::Node>& model : models) group->addChild(model.get());
    return group;
}

void appendModels(osg::NodeList& models, const std::vector<std::string>& fileNames, const Options* options)
{
    for (const std::string& fileName : fileNames)
    {
        const osg::ref_ptr<osg::Node> model = readRefNodeFile(fileName, options);
        if (!model) continue;
        if (model->getName().empty()) model->setName(fileName);
        models.push_back(model);
    }
}

osg::ref_ptr<osg::Shader> withShaderType(osg::ref_ptr<osg::Shader> shader, osg::Shader::Type type)
{
    if (!shader || type == osg::Shader::UNDEFINED || type == shader->getType()) return shader;
    if (shader->getType() == osg::Shader::UNDEFINED)
    {
        shader->setType(type);
        return shader;
    }
    // A shader's type can be set only once, and here the file's extension has already set it.
    osg::ref_ptr<osg::Shader> retyped = new osg::Shader(type, shader->getShaderSource());
    retyped->setFileName(shader->getFileName());
    return retyped;
}

} // namespace

#define DEFINE_READ_FILE(Kind, hint)                                                                                   \
    osg::ref_ptr<osg::Kind> readRef##Kind##File(const std::string& fileName, const Options* options)                   \
    {                                                                                                                  \
        ReaderWriter::ReadResult result = Registry::instance()->read##Kind(fileName, options);                         \
        if (!result.valid##Kind()) reportFailure("read", fileName, result);                                            \
        return result.get##Kind();                                                                                     \
    }                                                                                                                  \
    osg::ref_ptr<osg::Kind> readRef##Kind##File(const std::string& fileName)                                           \
    {                                                                                                                  \
        return readRef##Kind##File(fileName, generalOptions());                                                        \
    }                                                                                                                  \
    osg::Kind* read##Kind##File(const std::string& fileName, const Options* options)                                   \
    {                                                                                                                  \
        return readRef##Kind##File(fileName, options).release();                                                       \
    }                                                                                                                  \
    osg::Kind* read##Kind##File(const std::string& fileName) { return readRef##Kind##File(fileName).release(); }
OSGDB_KINDS(DEFINE_READ_FILE)
#undef DEFINE_READ_FILE

osg::ref_ptr<osg::Node> readRefNodeFiles(std::vector<std::string>& fileList, const Options* options)
{
    osg::NodeList models;
    appendModels(models, fileList, options);
    return joinModels(models);
}

osg::ref_ptr<osg::Node> readRefNodeFiles(osg::ArgumentParser& parser, const Options* options)
{
    osg::NodeList models;
    for (std::string fileName; parser.read("--image", fileName);)
        if (const osg::ref_ptr<osg::Image> image = readRefImageFile(fileName, options))
            models.emplace_back(osg::createGeodeForImage(image.get()));

    std::vector<std::string> fileNames;
    for (int pos = 1; pos < parser.argc(); ++pos)
        if (!parser.isOption(pos)) fileNames.emplace_back(parser[pos]);
    appendModels(models, fileNames, options);
    return joinModels(models);
}

osg::ref_ptr<osg::Shader> readRefShaderFile(osg::Shader::Type type, const std::string& fileName, const Options* options)
{
    return withShaderType(readRefShaderFile(fileName, options), type);
}

osg::ref_ptr<osg::Shader> readRefShaderFileWithFallback(osg::Shader::Type type, const std::string& fileName,
                                                        const Options* options, const char* fallback)
{
    const osg::ref_ptr<osg::Shader> shader = Registry::instance()->readShader(fileName, options).getShader();
    if (shader) return withShaderType(shader, type);
    return new osg::Shader(type, fallback ? fallback : "");
}

osg::ref_ptr<osg::Node> readRefNodeFiles(std::vector<std::string>& fileList)
{
    return readRefNodeFiles(fileList, generalOptions());
}

osg::ref_ptr<osg::Node> readRefNodeFiles(osg::ArgumentParser& parser)
{
    return readRefNodeFiles(parser, generalOptions());
}

osg::ref_ptr<osg::Shader> readRefShaderFile(osg::Shader::Type type, const std::string& fileName)
{
    return readRefShaderFile(type, fileName, generalOptions());
}

osg::ref_ptr<osg::Shader> readRefShaderFileWithFallback(osg::Shader::Type type, const std::string& fileName,
                                                        const char* fallback)
{
    return readRefShaderFileWithFallback(type, fileName, generalOptions(), fallback);
}

osg::Node* readNodeFiles(std::vector<std::string>& fileList, const Options* options)
{
    return readRefNodeFiles(fileList, options).release();
}

osg::Node* readNodeFiles(osg::ArgumentParser& parser, const Options* options)
{
    return readRefNodeFiles(parser, options).release();
}

osg::Node* readNodeFiles(std::vector<std::string>& fileList) { return readRefNodeFiles(fileList).release(); }
osg::Node* readNodeFiles(osg::ArgumentParser& parser) { return readRefNodeFiles(parser).release(); }

osg::Shader* readShaderFile(osg::Shader::Type type, const std::string& fileName, const Options* options)
{
    return readRefShaderFile(type, fileName, options).release();
}

osg::Shader* readShaderFile(osg::Shader::Type type, const std::string& fileName)
{
    return readRefShaderFile(type, fileName).release();
}

osg::Shader* readShaderFileWithFallback(osg::Shader::Type type, const std::string& fileName, const Options* options,
                                        const char* fallback)
{
    return readRefShaderFileWithFallback(type, fileName, options, fallback).release();
}

osg::Shader* readShaderFileWithFallback(osg::Shader::Type type, const std::string& fileName, const char* fallback)
{
    return readRefShaderFileWithFallback(type, fileName, fallback).release();
}

} // namespace osgDB
