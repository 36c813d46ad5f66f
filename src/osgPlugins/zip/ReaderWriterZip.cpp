#include "osgPlugins/ArchiveFormat.h"

#include <minizip/unzip.h>
#include <osg/Group>

#include <memory>

namespace osgPlugins
{
namespace
{
/// The file is open only during a call, so threads read side by side.
class ZipArchive : public StreamArchive
{
public:
    explicit ZipArchive(std::string path) : StreamArchive(std::move(path))
    {
        const Handle zip = openFile();
        unz_global_info64 whole{};
        check(unzGetGlobalInfo64(zip.get(), &whole));
        std::vector<char> name(0x10000);
        for (ZPOS64_T i = 0; i < whole.number_entry; ++i)
        {
            unz_file_info64 info{};
            check(i == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get()));
            check(unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0));
            const std::string key = keyOf(name.data());
            if (key.empty() || key.ends_with('/')) continue;
            Member& member = _members[key];
            member.encrypted = info.flag & 1;
            check(unzGetFilePos64(zip.get(), &member.place));
        }
    }

    /// Nothing stays open.
    void close() override {}
    std::string getMasterFileName() const override { return {}; }

    bool getFileNames(FileNameList& names) const override
    {
        names.clear();
        for (const auto& [key, member] : _members) names.push_back(key);
        return !names.empty();
    }

protected:
    bool holds(const std::string& key) const override { return _members.contains(key); }

    /// The result grows with what is really there, whatever size the directory states.
    std::string load(const std::string& key) const override
    {
        const Member& member = _members.at(key);
        if (member.encrypted) throw ArchiveError("the member is encrypted");
        const Handle zip = openFile();
        check(unzGoToFilePos64(zip.get(), &member.place));
        if (unzOpenCurrentFile(zip.get()) != UNZ_OK)
            throw ArchiveError("the member is damaged, or is packed by another method than deflate");

        std::string bytes;
        char part[1 << 14];
        int count = 0;
        while ((count = unzReadCurrentFile(zip.get(), part, sizeof part)) > 0) bytes.append(part, count);
        check(count);
        check(unzeof(zip.get()) ? unzCloseCurrentFile(zip.get()) : UNZ_BADZIPFILE);
        return bytes;
    }

    void store(const std::string&, std::string_view) const override
    {
        throw ArchiveError("zip files can only be read");
    }

private:
    using Handle = std::unique_ptr<std::remove_pointer_t<unzFile>, decltype(&unzClose)>;

    struct Member
    {
        unz64_file_pos place;
        bool encrypted;
    };

    Handle openFile() const
    {
        Handle zip(unzOpen64(_path.c_str()), unzClose);
        if (!zip) throw ArchiveError("the file is not a zip archive, or its end is missing");
        return zip;
    }

    static void check(int status)
    {
        if (status != UNZ_OK) throw ArchiveError(status == UNZ_CRCERROR ? "the checksum is wrong" : "it is damaged");
    }

    std::map<std::string, Member> _members;
};

class ReaderWriterZip : public ArchiveFormat
{
public:
    ReaderWriterZip() { supportsExtension("zip", "Zip archive, for reading"); }

    const char* className() const override { return "Zip archives"; }

    /// The one model in the archive, or a Group of them all.
    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        return withArchive(name, options, [&](const osgDB::Archive& archive) -> ReadResult {
            const osg::ref_ptr<osg::Group> models = new osg::Group;
            for (const std::string& member : readableMembers(archive))
            {
                ReadResult result = archive.readNode(member, options);
                if (result.error()) return result;
                if (result.validNode()) models->addChild(result.getNode());
            }
            if (models->getNumChildren() == 0) return name + ": the archive holds no model";
            return models->getNumChildren() == 1 ? models->getChild(0) : models.get();
        });
    }

    /// The first image, by name.
    ReadResult readImage(const std::string& name, const Options* options) const override
    {
        return withArchive(name, options, [&](const osgDB::Archive& archive) -> ReadResult {
            for (const std::string& member : readableMembers(archive))
                if (ReadResult result = archive.readImage(member, options); result.validImage()) return result;
            return name + ": the archive holds no image";
        });
    }

protected:
    osg::ref_ptr<osgDB::Archive> open(const std::string& path, ArchiveStatus status, unsigned int) const override
    {
        if (status != READ) throw ArchiveError("zip files can only be read");
        return new ZipArchive(path);
    }

private:
    /// Leaves out notes and such, and the side files that macOS adds under the names of the real ones.
    static osgDB::Archive::FileNameList readableMembers(const osgDB::Archive& archive)
    {
        osgDB::Archive::FileNameList names;
        archive.getFileNames(names);
        std::erase_if(names, [](const std::string& name) {
            return name.starts_with("__MACOSX/") ||
                   !osgDB::Registry::instance()->getReaderWriterForExtension(osgDB::getLowerCaseFileExtension(name));
        });
        return names;
    }
};
} // namespace

REGISTER_OSGPLUGIN(zip, ReaderWriterZip)
} // namespace osgPlugins
