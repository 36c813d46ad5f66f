// The plugin for .osgt, .osgb and .osgx.
#include "NativeStreams.h"
#include "osgDB/files/StagedFile.h"
#include "osgDB/serialization/FileFormat.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <cstring>
#include <fstream>

namespace native
{

namespace
{

using Input = osgDB::InputStream;
using Output = osgDB::OutputStream;

/// Files that a scene refers to are looked for beside it first.
osg::ref_ptr<osgDB::Options> withFolderOf(const std::string& path, const osgDB::Options* options)
{
    osg::ref_ptr<osgDB::Options> local = options ? options->cloneOptions() : new osgDB::Options;
    local->getDatabasePathList().push_front(osgDB::getFilePath(path));
    return local;
}

/// Writes beside the file and renames, so that a failure leaves the old file whole. Returns the cause of one.
template<typename Write> std::string replaceFile(const std::string& path, Write write)
{
    osgDB::files::StagedFile staged(path);
    std::ofstream file(staged.path(), std::ios::binary);
    if (!file) return std::strerror(errno);
    if (std::string cause = write(file); !cause.empty()) return cause;
    file.close();
    if (!file) return std::strerror(errno);
    const std::error_code error = staged.commit();
    return error ? error.message() : std::string();
}

} // namespace

class ReaderWriterNative : public osgDB::ReaderWriter
{
public:
    ReaderWriterNative()
    {
        supportsExtension("osgt", "Scene as text");
        supportsExtension("osgb", "Scene in binary");
        supportsExtension("osgx", "Scene as XML");
        supportsExtension("osg2", "Scene in binary");
        supportsOption("fileType=<Ascii|XML|Binary>", "Writing to a stream: the encoding");
        supportsOption("precision <digits>", "Writing text: round reals, which are otherwise exact");
        supportsOption("Compressor=<name>", "Writing binary: pack with zlib or a registered compressor");
        supportsOption("WriteImageHint=<IncludeData|IncludeFile|UseExternal|WriteOut>", "Writing: where images go");
        supportsOption("Compatible", "Writing: use only what OpenSceneGraph 3.6.5 has, and warn of the rest");
        supportsOption("TargetFileVersion=<1..161>", "Writing: use the layout of an older version");
        supportsOption("RobustBinaryFormat=false", "Writing binary: leave out block sizes");
        supportsOption("SchemaData", "Writing binary: list the property names in the file");
        supportsOption("SchemaFile=<path>", "The file that lists the property names");
        supportsOption("CustomDomains=<name:version;...>", "The versions of applications' own wrappers");
        supportsOption("ForceReadingImage", "Reading: keep an empty image for a missing image file");
    }

    const char* className() const override { return "Native .osgt, .osgb and .osgx reader and writer"; }

    ReadResult readObject(const std::string& file, const Options* options) const override
    {
        return read(file, Input::READ_OBJECT, options);
    }
    ReadResult readImage(const std::string& file, const Options* options) const override
    {
        return read(file, Input::READ_IMAGE, options);
    }
    ReadResult readNode(const std::string& file, const Options* options) const override
    {
        return read(file, Input::READ_SCENE, options);
    }
    ReadResult readObject(std::istream& in, const Options* options) const override
    {
        return readStream(in, Input::READ_OBJECT, {}, options);
    }
    ReadResult readImage(std::istream& in, const Options* options) const override
    {
        return readStream(in, Input::READ_IMAGE, {}, options);
    }
    ReadResult readNode(std::istream& in, const Options* options) const override
    {
        return readStream(in, Input::READ_SCENE, {}, options);
    }
    WriteResult writeObject(const osg::Object& root, const std::string& file, const Options* options) const override
    {
        return write(root, Output::WRITE_OBJECT, file, options);
    }
    WriteResult writeImage(const osg::Image& root, const std::string& file, const Options* options) const override
    {
        return write(root, Output::WRITE_IMAGE, file, options);
    }
    WriteResult writeNode(const osg::Node& root, const std::string& file, const Options* options) const override
    {
        return write(root, Output::WRITE_SCENE, file, options);
    }
    WriteResult writeObject(const osg::Object& root, std::ostream& out, const Options* options) const override
    {
        return write(root, Output::WRITE_OBJECT, out, options);
    }
    WriteResult writeImage(const osg::Image& root, std::ostream& out, const Options* options) const override
    {
        return write(root, Output::WRITE_IMAGE, out, options);
    }
    WriteResult writeNode(const osg::Node& root, std::ostream& out, const Options* options) const override
    {
        return write(root, Output::WRITE_SCENE, out, options);
    }

private:
    ReadResult read(const std::string& fileName, Input::ReadType wanted, const Options* options) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(fileName))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(fileName, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;

        if (osgDB::fileType(path) == osgDB::DIRECTORY) return path + ": it is a folder";
        std::ifstream file(path, std::ios::binary);
        if (!file) return path + ": " + std::strerror(errno);
        return readStream(file, wanted, path, withFolderOf(path, options).get());
    }

    WriteResult write(const osg::Object& root, Output::WriteType type, const std::string& path,
                      const Options* options) const
    {
        const std::string extension = osgDB::getLowerCaseFileExtension(path);
        if (!acceptsExtension(extension)) return WriteResult::FILE_NOT_HANDLED;
        const Encoding encoding = extension == "osgt"   ? Encoding::Text
                                  : extension == "osgx" ? Encoding::Xml
                                                        : Encoding::Binary;
        const std::string cause = replaceFile(path, [&](std::ostream& file) {
            return writeStream(root, type, file, encoding, withFolderOf(path, options).get());
        });
        return cause.empty() ? WriteResult(WriteResult::FILE_SAVED) : WriteResult(path + ": " + cause);
    }

    static WriteResult write(const osg::Object& root, Output::WriteType type, std::ostream& out, const Options* options)
    {
        const std::string fileType = osgDB::serialization::optionValue(options, "fileType");
        const Encoding encoding = fileType == "Ascii" ? Encoding::Text
                                  : fileType == "XML" ? Encoding::Xml
                                                      : Encoding::Binary;
        std::string cause = writeStream(root, type, out, encoding, options);
        if (cause.empty() && !out.flush()) cause = "the stream did not take all of the output";
        return cause.empty() ? WriteResult(WriteResult::FILE_SAVED) : WriteResult(cause);
    }
};

} // namespace native

using native::ReaderWriterNative;
REGISTER_OSGPLUGIN(osg2, ReaderWriterNative)
