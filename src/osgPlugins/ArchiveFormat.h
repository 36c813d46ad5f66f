#pragma once

#include "osgPlugins/StreamOptions.h"

#include <osg/Array>
#include <osgDB/Archive>
#include <osgDB/FileNameUtils>

#include <filesystem>
#include <sstream>
#include <stdexcept>

namespace osgPlugins
{
/// The cause, in words, for which an archive or a member cannot be read or written. It never leaves the plugin.
using ArchiveError = std::runtime_error;

#define OSG_MEMBER_KINDS(X) X(Object) X(Node) X(Image) X(HeightField) X(Shader)

/// An archive whose members are the bytes that other formats read from streams and write to them.
class StreamArchive : public osgDB::Archive
{
public:
    explicit StreamArchive(std::string path) : _path(std::move(path)) {}

    std::string getArchiveFileName() const override { return _path; }
    bool fileExists(const std::string& name) const override { return holds(keyOf(name)); }

    osgDB::FileType getFileType(const std::string& name) const override
    {
        if (fileExists(name)) return osgDB::REGULAR_FILE;
        return getDirectoryContents(keyOf(name)).empty() ? osgDB::FILE_NOT_FOUND : osgDB::DIRECTORY;
    }

#define OSG_DEFINE_MEMBER_ACCESS(Kind)                                                                                 \
    ReadResult read##Kind(const std::string& name, const Options* options) const override                              \
    {                                                                                                                  \
        return read(name, options, &ReaderWriter::read##Kind);                                                         \
    }                                                                                                                  \
    WriteResult write##Kind(const osg::Kind& object, const std::string& name, const Options* options) const override   \
    {                                                                                                                  \
        return write(object, name, options, &ReaderWriter::write##Kind);                                               \
    }
    OSG_MEMBER_KINDS(OSG_DEFINE_MEMBER_ACCESS)
#undef OSG_DEFINE_MEMBER_ACCESS

protected:
    /// The one spelling of a member's name: "a/b" for "./a\b" and "/a/c/../b".
    static std::string keyOf(const std::string& name)
    {
        const std::filesystem::path path = osgDB::convertFileNameToUnixStyle(name);
        return path.relative_path().lexically_normal().generic_string();
    }

    // Any thread may call these. The last two throw ArchiveError.
    virtual bool holds(const std::string& key) const = 0;
    virtual std::string load(const std::string& key) const = 0;
    virtual void store(const std::string& name, std::string_view bytes) const = 0;

    const std::string _path;

private:
    static const ReaderWriter& formatOf(const std::string& name)
    {
        const std::string extension = osgDB::getLowerCaseFileExtension(name);
        const ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension(extension);
        if (!format) throw ArchiveError("there is no plugin for ." + extension + " files");
        return *format;
    }

    /// The files that a member names are sought from the archive's root, and then beside the member.
    osg::ref_ptr<Options> optionsFor(const std::string& name, const Options* options) const
    {
        const std::string folder = osgDB::getFilePath(keyOf(name));
        osg::ref_ptr<Options> inner = optionsForStream(osgDB::getLowerCaseFileExtension(name), _path, options);
        osgDB::FilePathList& paths = inner->getDatabasePathList();
        if (!folder.empty()) paths.insert(paths.begin() + 1, _path + '/' + folder);
        inner->setPluginStringData("STREAM_FILENAME", osgDB::getSimpleFileName(name));
        return inner;
    }

    ReadResult read(const std::string& name, const Options* options,
                    ReadResult (ReaderWriter::*readStream)(std::istream&, const Options*) const) const
    try
    {
        if (!fileExists(name)) return ReadResult::FILE_NOT_FOUND;
        if (options && !options->getPluginStringData(memberAsBytes).empty())
        {
            const std::string bytes = load(keyOf(name));
            return new osg::UByteArray(bytes.begin(), bytes.end());
        }
        const ReaderWriter& format = formatOf(name);
        std::istringstream contents(load(keyOf(name)));
        ReadResult result = (format.*readStream)(contents, optionsFor(name, options).get());
        if (result.error()) throw ArchiveError(result.message());
        if (result.validImage()) result.getImage()->setFileName(name);
        return result;
    }
    catch (const ArchiveError& error)
    {
        return _path + '/' + name + ": " + error.what();
    }

    template<class T>
    WriteResult write(const T& object, const std::string& name, const Options* options,
                      WriteResult (ReaderWriter::*writeStream)(const T&, std::ostream&, const Options*) const) const
    try
    {
        std::ostringstream contents;
        WriteResult result = (formatOf(name).*writeStream)(object, contents, optionsFor(name, options).get());
        if (result.error()) throw ArchiveError(result.message());
        if (result.success()) store(name, contents.view());
        return result;
    }
    catch (const ArchiveError& error)
    {
        return _path + '/' + name + ": " + error.what();
    }
};

/// The format that opens such archives.
class ArchiveFormat : public osgDB::ReaderWriter
{
public:
    ReadResult openArchive(const std::string& name, ArchiveStatus status, unsigned int indexBlockSize,
                           const Options* options) const override
    try
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        // An archive that is to be replaced is never one that happens to lie on the search path.
        const std::string found = status == CREATE ? "" : osgDB::findDataFile(name, options);
        if (found.empty() && status == READ) return ReadResult::FILE_NOT_FOUND;
        return found.empty() ? open(name, CREATE, indexBlockSize) : open(found, status, indexBlockSize);
    }
    catch (const ArchiveError& error)
    {
        return name + ": " + error.what();
    }

protected:
    /// Throws ArchiveError.
    virtual osg::ref_ptr<osgDB::Archive> open(const std::string& path, ArchiveStatus status,
                                              unsigned int indexBlockSize) const = 0;

    /// For a read of the archive itself: opens it through the Registry, whose cache then serves its other members.
    template<class Read> ReadResult withArchive(const std::string& name, const Options* options, Read read) const
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        ReadResult opened = osgDB::Registry::instance()->openArchiveImplementation(name, READ, 4096, options);
        return opened.validArchive() ? read(*opened.getArchive()) : opened;
    }
};
} // namespace osgPlugins
