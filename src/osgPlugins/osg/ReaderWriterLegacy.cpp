// The plugin for the legacy .osg format. Its classes are in src/osgWrappers/dotosg.
#include "osg/util/Text.h"
#include "osgDB/dotosg/Reading.h"
#include "osgDB/dotosg/Writing.h"
#include "osgDB/files/StagedFile.h"
#include "osgDB/serialization/FileFormat.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <limits>

namespace osgDB::dotosg
{

namespace
{

using ReadResult = ReaderWriter::ReadResult;
using WriteResult = ReaderWriter::WriteResult;
using Objects = std::vector<osg::ref_ptr<osg::Object>>;

/// The format has no signature, so that it would take anything for unknown words.
void refuseOtherEncodings(Input& input)
{
    const std::string& first = input[0].getText();
    if (first.starts_with("\xFF\xFE") || first.starts_with("\xFE\xFF"))
        input.fail("the text is in UTF-16; save it as UTF-8");
    else if (first == "#Ascii")
        input.fail("this is the .osgt format, so the file needs that extension");
}

ReadResult sceneOf(const Objects& objects)
{
    const osg::ref_ptr<osg::Group> all = new osg::Group;
    all->setName("import group");
    for (const auto& object : objects) all->addChild(object->asNode());
    if (all->getNumChildren() == 0) return std::string("it holds no node");
    return all->getNumChildren() == 1 ? all->getChild(0) : all.get();
}

ReadResult readText(std::istream& stream, bool wantsScene, const std::string& path, const Options* options)
{
    Input input;
    input.attach(&stream);
    input.setOptions(options);
    Reading& reading = Reading::of(input);
    reading.fileName = path;
    refuseOtherEncodings(input);
    const Objects objects = reading.readAll(input);

    ReadResult result = input.takeError();
    if (!reading.failed() && objects.empty()) result = std::string("it holds no object of the .osg format");
    if (!reading.failed() && !objects.empty()) result = wantsScene ? sceneOf(objects) : objects.front().get();
    if (result.error() && !path.empty()) result.message().insert(0, path + ": ");
    if (result.success() && !wantsScene && objects.size() > 1)
        OSG_WARN << reading.source() << "only the first of its " << objects.size() << " objects is given" << std::endl;
    return result;
}

void applyWriterOptions(Output& output, const Options* options)
{
    const auto has = [&](const char* option) { return !serialization::optionValue(options, option).empty(); };
    Writing& writing = Writing::of(output);
    writing.compatible = has("Compatible");
    output.setOptions(options);
    output.setOutputTextureFiles(has("OutputTextureFiles"));
    output.setOutputShaderFiles(has("OutputShaderFiles"));

    constexpr int exact = std::numeric_limits<double>::max_digits10;
    const std::vector<std::string> words = osg::text::split(options ? options->getOptionString() : "");
    for (std::size_t i = 1; i < words.size(); ++i)
        if (osg::text::equalIgnoringCase(words[i - 1], "precision"))
            writing.digits = std::clamp(serialization::leadingNumber(words[i]), 0, exact);
    // This is for applications' wrappers, which use the stream's own formatting.
    output.precision(writing.digits > 0 ? writing.digits : exact);
}

/// The cause of a failure, or empty.
std::string writeText(const osg::Object& root, Output& output, const Options* options)
{
    applyWriterOptions(output, options);
    const bool isWritten = output.writeObject(root);
    if (Writing::of(output).failed()) return Writing::of(output).takeError();
    if (!isWritten) return "the .osg format has no record for an " + root.getCompoundClassName();
    return output.flush() ? "" : "not all of the output was taken";
}

} // namespace

class ReaderWriterLegacy : public ReaderWriter
{
public:
    ReaderWriterLegacy()
    {
        supportsExtension("osg", "Scene in the legacy text format");
        supportsExtension("osgs", "Reading: the name itself, less this extension, is .osg text");
        supportsOption("precision <digits>", "Writing: round reals, which are otherwise exact");
        supportsOption("OutputTextureFiles", "Writing: save the images beside the file");
        supportsOption("OutputShaderFiles", "Writing: save the shaders beside the file");
        supportsOption("includeExternalReferences", "Writing: store the children of ProxyNodes");
        supportsOption("Compatible", "Writing: replace NaN, which OpenSceneGraph 3.6.5 cannot read");
    }

    const char* className() const override { return "Legacy .osg reader and writer"; }

    ReadResult readObject(const std::string& file, const Options* options) const override
    {
        return read(file, false, options);
    }
    ReadResult readNode(const std::string& file, const Options* options) const override
    {
        return read(file, true, options);
    }
    ReadResult readObject(std::istream& in, const Options* options) const override
    {
        return readText(in, false, {}, options);
    }
    ReadResult readNode(std::istream& in, const Options* options) const override
    {
        return readText(in, true, {}, options);
    }

    WriteResult writeNode(const osg::Node& root, const std::string& file, const Options* options) const override
    {
        return writeObject(root, file, options);
    }

    WriteResult writeNode(const osg::Node& root, std::ostream& out, const Options* options) const override
    {
        return writeObject(root, out, options);
    }

    WriteResult writeObject(const osg::Object& root, const std::string& file, const Options* options) const override
    {
        if (getLowerCaseFileExtension(file) != "osg") return WriteResult::FILE_NOT_HANDLED;
        files::StagedFile staged(file);
        Output output(staged.path().c_str());
        if (!output) return file + ": " + files::whyUnwritable(file);
        // The Registry gives a path in a temporary folder, and puts the real folder at the front of the list.
        const bool hasFolder = options && !options->getDatabasePathList().empty();
        Writing::of(output).fileName = hasFolder ? getSimpleFileName(file) : file;

        std::string cause = writeText(root, output, options);
        output.close();
        if (cause.empty() && !output) cause = "the file could not be closed";
        if (const std::error_code error = cause.empty() ? staged.commit() : std::error_code()) cause = error.message();
        return cause.empty() ? WriteResult(WriteResult::FILE_SAVED) : WriteResult(file + ": " + cause);
    }

    WriteResult writeObject(const osg::Object& root, std::ostream& out, const Options* options) const override
    {
        if (!out) return std::string("the stream cannot be written");
        Output output;
        output.std::ios::rdbuf(out.rdbuf());
        const std::string cause = writeText(root, output, options);
        return cause.empty() ? WriteResult(WriteResult::FILE_SAVED) : WriteResult(cause);
    }

private:
    static ReadResult read(const std::string& name, bool wantsScene, const Options* options)
    {
        const std::string extension = getLowerCaseFileExtension(name);
        if (extension == "osgs")
        {
            std::istringstream text(name.substr(0, name.rfind('.')));
            return readText(text, wantsScene, {}, options);
        }
        if (extension != "osg") return ReadResult::FILE_NOT_HANDLED;
        const std::string path = findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        if (const std::string obstacle = files::whyUnreadable(path); !obstacle.empty()) return path + ": " + obstacle;

        const osg::ref_ptr<Options> beside = options ? options->cloneOptions() : new Options;
        beside->getDatabasePathList().push_front(getFilePath(path));
        std::ifstream file(path, std::ios::binary);
        return readText(file, wantsScene, path, beside.get());
    }
};

} // namespace osgDB::dotosg

using osgDB::dotosg::ReaderWriterLegacy;
REGISTER_OSGPLUGIN(osg, ReaderWriterLegacy)
