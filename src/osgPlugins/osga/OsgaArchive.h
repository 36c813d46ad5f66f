#pragma once

#include "osgPlugins/ArchiveFormat.h"

#include <bit>
#include <mutex>

namespace osgPlugins
{
/// An .osga file; docs/images-and-archives.md gives its layout. The file is open only during a call, and is complete
/// after each, so threads read side by side and a program that never closes the archive loses nothing.
class OsgaArchive : public StreamArchive
{
public:
    /// Throws ArchiveError.
    OsgaArchive(std::string path, ArchiveStatus status, unsigned int indexBlockSize);

    void close() override;
    std::string getMasterFileName() const override;
    bool getFileNames(FileNameList& names) const override;

protected:
    bool holds(const std::string& key) const override;
    std::string load(const std::string& key) const override;
    void store(const std::string& name, std::string_view bytes) const override;

private:
    class File;

    struct Member
    {
        std::string name;
        std::uint64_t offset, size;
    };

    struct IndexBlock
    {
        std::uint64_t offset, room, next, used;
    };

    void create();
    void readIndex();
    void readEntries(std::string_view entries, const File& file);
    IndexBlock readBlock(File& file, std::uint64_t offset) const;
    std::string blockHeader(const IndexBlock& block) const;
    IndexBlock blockWithRoom(File& file, std::size_t entrySize) const;
    void remember(const Member& member) const;

    const unsigned int _indexBlockSize;
    std::endian _order = std::endian::little;

    // Archive's functions for writing are const.
    mutable std::mutex _mutex;
    bool _writable;
    mutable std::map<std::string, Member> _members;
    mutable std::string _master;
    mutable std::uint64_t _lastBlock;
};
} // namespace osgPlugins
