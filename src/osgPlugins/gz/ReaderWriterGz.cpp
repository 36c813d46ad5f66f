#include "osgPlugins/StreamOptions.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Options>
#include <osgDB/Registry>

#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <sstream>

namespace osgPlugins
{
namespace
{
/// zlib's message, which starts with the path; empty if all went well. Closes the file.
std::string closeAndExplain(gzFile file, const std::string& path)
{
    if (!file) return path + ": " + std::strerror(errno);
    int code = Z_OK;
    std::string cause = gzerror(file, &code);
    const bool closed = gzclose(file) == Z_OK;
    if (code != Z_OK) return cause;
    return closed ? "" : path + ": " + std::strerror(errno);
}

std::string inflateFile(const std::string& path, std::ostream& out)
{
    gzFile file = gzopen(path.c_str(), "rb");
    char buffer[1 << 16];
    for (int count = 0; file && (count = gzread(file, buffer, sizeof buffer)) > 0;) out.write(buffer, count);
    return closeAndExplain(file, path);
}

std::string deflateFile(const std::string& path, std::string_view bytes)
{
    gzFile file = gzopen(path.c_str(), "wb");
    if (file) gzfwrite(bytes.data(), 1, bytes.size(), file);
    return closeAndExplain(file, path);
}

/// "osgt" for scene.osgt.gz, and "ive" for scene.ivez.
std::string innerExtension(const std::string& name)
{
    const std::string outer = osgDB::getLowerCaseFileExtension(name);
    return outer == "gz" ? osgDB::getLowerCaseFileExtension(osgDB::getNameLessExtension(name)) : outer.substr(0, 3);
}

osg::ref_ptr<osgDB::Options> innerOptions(const std::string& path, const osgDB::Options* options)
{
    return optionsForStream(innerExtension(path), osgDB::getFilePath(path), options);
}

class ReaderWriterGz : public osgDB::ReaderWriter
{
public:
    ReaderWriterGz()
    {
        supportsExtension("gz", "Any format that reads streams, compressed with gzip");
        supportsExtension("osgz", "An .osg file, compressed with gzip");
        supportsExtension("ivez", "An .ive file, compressed with gzip");
    }

    const char* className() const override { return "gzip files"; }

    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return read(name, options, &ReaderWriter::readObject);
    }
    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        return read(name, options, &ReaderWriter::readNode);
    }
    ReadResult readHeightField(const std::string& name, const Options* options) const override
    {
        return read(name, options, &ReaderWriter::readHeightField);
    }

    ReadResult readImage(const std::string& name, const Options* options) const override
    {
        ReadResult result = read(name, options, &ReaderWriter::readImage);
        if (result.validImage()) result.getImage()->setFileName(name);
        return result;
    }

    WriteResult writeObject(const osg::Object& object, const std::string& name, const Options* options) const override
    {
        return write(object, name, options, &ReaderWriter::writeObject);
    }
    WriteResult writeNode(const osg::Node& node, const std::string& name, const Options* options) const override
    {
        return write(node, name, options, &ReaderWriter::writeNode);
    }
    WriteResult writeImage(const osg::Image& image, const std::string& name, const Options* options) const override
    {
        return write(image, name, options, &ReaderWriter::writeImage);
    }
    WriteResult writeHeightField(const osg::HeightField& field, const std::string& name,
                                 const Options* options) const override
    {
        return write(field, name, options, &ReaderWriter::writeHeightField);
    }

private:
    static const ReaderWriter* innerFormat(const std::string& name)
    {
        return osgDB::Registry::instance()->getReaderWriterForExtension(innerExtension(name));
    }

    static std::string unknownInnerFormat(const std::string& name)
    {
        return name + ": no plugin handles the compressed format \"" + innerExtension(name) +
               "\"; name the file like scene.osgt.gz";
    }

    ReadResult read(const std::string& name, const Options* options,
                    ReadResult (ReaderWriter::*readStream)(std::istream&, const Options*) const) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        const ReaderWriter* format = innerFormat(name);
        if (!format) return unknownInnerFormat(path);

        std::stringstream contents;
        if (const std::string failure = inflateFile(path, contents); !failure.empty()) return failure;
        if (!contents) return ReadResult::INSUFFICIENT_MEMORY_TO_LOAD;
        ReadResult result = (format->*readStream)(contents, innerOptions(path, options).get());
        if (result.error()) result.message() = path + ": " + result.message();
        return result;
    }

    template<class T>
    WriteResult write(const T& object, const std::string& name, const Options* options,
                      WriteResult (ReaderWriter::*writeStream)(const T&, std::ostream&, const Options*) const) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return WriteResult::FILE_NOT_HANDLED;
        const ReaderWriter* format = innerFormat(name);
        if (!format) return unknownInnerFormat(name);

        std::ostringstream contents;
        WriteResult result = (format->*writeStream)(object, contents, innerOptions(name, options).get());
        if (result.error()) result.message() = name + ": " + result.message();
        if (!result.success()) return result;
        const std::string failure = deflateFile(name, contents.view());
        return failure.empty() ? result : WriteResult(failure);
    }
};
} // namespace

REGISTER_OSGPLUGIN(gz, ReaderWriterGz)
} // namespace osgPlugins
