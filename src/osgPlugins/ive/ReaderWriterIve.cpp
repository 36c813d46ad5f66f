// The plugin for .ive, the binary format of OpenSceneGraph 1 and 2.
#include "File.h"

#include "osgDB/files/StagedFile.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <fstream>

namespace ive
{

class ReaderWriterIve : public osgDB::ReaderWriter
{
public:
    ReaderWriterIve()
    {
        supportsExtension("ive", "Scene in the older binary format");
        supportsOption("Compatible", "Writing: leave out what OpenSceneGraph 3.6.5 cannot read");
        supportsOption("compressed", "Writing: pack the file with gzip");
        supportsOption("noTexturesInIVEFile", "Writing: store only the names of images");
        supportsOption("includeImageFileInIVEFile", "Writing: store each image's file as it is");
        supportsOption("compressImageData", "Writing: store images as JPEG or PNG");
        supportsOption("OutputTextureFiles", "Writing: save the images that are stored by name");
        supportsOption("inlineExternalReferencesInIVEFile", "Writing: store the children of ProxyNodes");
        supportsOption("noWriteExternalReferenceFiles", "Writing: do not save the files of ProxyNodes");
        supportsOption("useOriginalExternalReferences", "Writing: keep the names of ProxyNodes' files and of fonts");
        supportsOption("noLoadExternalReferenceFiles", "Reading: do not load the files of ProxyNodes");
    }

    const char* className() const override { return ".ive reader and writer"; }

    // Each of these takes a file's name or a stream.
#define IVE_ACCESS(From, To)                                                                                           \
    ReadResult readObject(From from, const Options* options) const override { return read(from, options); }            \
    ReadResult readNode(From from, const Options* options) const override { return node(read(from, options)); }        \
    ReadResult readImage(From from, const Options* options) const override { return image(read(from, options)); }      \
    IVE_WRITE(Object, To) IVE_WRITE(Node, To) IVE_WRITE(Image, To)
#define IVE_WRITE(Kind, To)                                                                                            \
    WriteResult write##Kind(const osg::Kind& root, To to, const Options* options) const override                       \
    {                                                                                                                  \
        return root.asNode() || root.asImage() ? write(root, to, options) : WriteResult::FILE_NOT_HANDLED;             \
    }
    IVE_ACCESS(const std::string&, const std::string&)
    IVE_ACCESS(std::istream&, std::ostream&)
#undef IVE_WRITE
#undef IVE_ACCESS

private:
    static Surroundings surroundingsWith(const Options* options)
    {
        Surroundings around;
        around.options = options ? options->cloneOptions() : new Options;
        return around;
    }

    static ReadResult node(ReadResult result)
    {
        return result.validImage() ? ReadResult("it holds an image, not a scene") : result;
    }

    static ReadResult image(ReadResult result)
    {
        return result.validNode() ? ReadResult("it holds a scene, not an image") : result;
    }

    static ReadResult read(std::istream& stream, const Options* options)
    {
        Surroundings around = surroundingsWith(options);
        return readFile(stream, around);
    }

    ReadResult read(const std::string& name, const Options* options) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        Surroundings around = surroundingsWith(options);
        around.fileName = osgDB::findDataFile(name, options);
        if (around.fileName.empty()) return ReadResult::FILE_NOT_FOUND;
        if (const std::string obstacle = osgDB::files::whyUnreadable(around.fileName); !obstacle.empty())
            return around.fileName + ": " + obstacle;
        around.options->getDatabasePathList().push_front(osgDB::getFilePath(around.fileName));
        std::ifstream file(around.fileName, std::ios::binary);
        return readFile(file, around);
    }

    static WriteResult write(const osg::Object& root, std::ostream& stream, const Options* options)
    {
        Surroundings around = surroundingsWith(options);
        return writeFile(root, stream, around);
    }

    WriteResult write(const osg::Object& root, const std::string& name, const Options* options) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return WriteResult::FILE_NOT_HANDLED;
        Surroundings around = surroundingsWith(options);
        // The Registry names a temporary folder, and puts the real one at the front of the list.
        if (around.options->getDatabasePathList().empty()) around.options->setDatabasePath(osgDB::getFilePath(name));
        around.fileName = around.inFolder(osgDB::getSimpleFileName(name));

        osgDB::files::StagedFile staged(name);
        std::ofstream file(staged.path(), std::ios::binary);
        if (!file) return name + ": " + osgDB::files::whyUnwritable(name);
        WriteResult result = writeFile(root, file, around);
        file.close();
        if (!result.success()) return result;
        const std::error_code error = file ? staged.commit() : std::make_error_code(std::errc::io_error);
        return error ? WriteResult(name + ": " + error.message()) : result;
    }
};

} // namespace ive

using ive::ReaderWriterIve;
REGISTER_OSGPLUGIN(ive, ReaderWriterIve)
