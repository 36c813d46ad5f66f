#include "OsgaArchive.h"

#include "osgPlugins/ByteOrder.h"

#include <cerrno>
#include <cstring>

namespace osgPlugins
{
namespace
{
constexpr std::size_t osgaHeaderSize = 12, blockHeaderSize = 16, entryHeaderSize = 20;
} // namespace

class OsgaArchive::File
{
public:
    File(const std::string& path, std::ios::openmode mode) : _stream(path, mode | std::ios::binary)
    {
        if (!_stream.seekg(0, std::ios::end)) throw ArchiveError(std::strerror(errno));
        _size = _stream.tellg();
    }

    std::uint64_t size() const { return _size; }

    void require(std::uint64_t offset, std::uint64_t count) const
    {
        if (offset > _size || count > _size - offset) throw ArchiveError("the archive ends too early");
    }

    std::string read(std::uint64_t offset, std::uint64_t count)
    {
        require(offset, count);
        std::string bytes(count, '\0');
        if (!_stream.seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(count)))
            throw ArchiveError(std::strerror(errno));
        return bytes;
    }

    void write(std::uint64_t offset, std::string_view bytes)
    {
        if (!(_stream.seekp(std::streamoff(offset)) << bytes).flush()) throw ArchiveError(std::strerror(errno));
        _size = std::max<std::uint64_t>(_size, offset + bytes.size());
    }

private:
    std::fstream _stream;
    std::uint64_t _size;
};

OsgaArchive::OsgaArchive(std::string path, ArchiveStatus status, unsigned int indexBlockSize)
    : StreamArchive(std::move(path)), _indexBlockSize(indexBlockSize), _writable(status != READ),
      _lastBlock(osgaHeaderSize)
{
    status == CREATE ? create() : readIndex();
}

void OsgaArchive::create()
{
    std::string start = "osga";
    constexpr unsigned byteOrderMark = 1, version = 0;
    for (const unsigned word : {byteOrderMark, version}) appendNumber(start, word, 4, _order);
    start += blockHeader({.offset = osgaHeaderSize, .room = _indexBlockSize, .next = 0, .used = 0});
    File(_path, std::ios::out).write(0, start.append(_indexBlockSize, '\0'));
}

void OsgaArchive::readIndex()
{
    File file(_path, std::ios::in);
    const std::string header = file.read(0, osgaHeaderSize);
    if (!header.starts_with("osga")) throw ArchiveError("the file is not an .osga archive");
    if (numberIn(header.substr(4, 4)) != 1) _order = std::endian::big;

    for (std::uint64_t offset = osgaHeaderSize; offset != 0;)
    {
        const IndexBlock block = readBlock(file, offset);
        readEntries(file.read(offset + blockHeaderSize, block.used), file);
        _lastBlock = offset;
        offset = block.next;
    }
}

void OsgaArchive::readEntries(std::string_view entries, const File& file)
{
    const auto take = [&](std::size_t count) {
        if (count > entries.size()) throw ArchiveError("the index is damaged");
        const std::string_view part = entries.substr(0, count);
        entries.remove_prefix(count);
        return part;
    };
    while (!entries.empty())
    {
        const std::uint64_t offset = numberIn(take(8), _order), size = numberIn(take(8), _order);
        file.require(offset, size);
        remember({std::string(take(numberIn(take(4), _order))), offset, size});
    }
}

OsgaArchive::IndexBlock OsgaArchive::readBlock(File& file, std::uint64_t offset) const
{
    const std::string header = file.read(offset, blockHeaderSize);
    const IndexBlock block = {offset, numberIn(header.substr(0, 4), _order), numberIn(header.substr(4, 8), _order),
                              numberIn(header.substr(12), _order)};
    // Each block lies after the one before, so the chain has no loop.
    if (block.used > block.room || (block.next != 0 && block.next < offset + blockHeaderSize + block.room))
        throw ArchiveError("the index is damaged");
    file.require(offset + blockHeaderSize, block.room);
    return block;
}

std::string OsgaArchive::blockHeader(const IndexBlock& block) const
{
    std::string header;
    appendNumber(header, block.room, 4, _order);
    appendNumber(header, block.next, 8, _order);
    appendNumber(header, block.used, 4, _order);
    return header;
}

OsgaArchive::IndexBlock OsgaArchive::blockWithRoom(File& file, std::size_t entrySize) const
{
    // The file may have grown through another Archive.
    IndexBlock last = readBlock(file, _lastBlock);
    while (last.next != 0) last = readBlock(file, last.next);
    if (last.room - last.used >= entrySize) return last;

    const IndexBlock fresh = {file.size(), std::max<std::uint64_t>(_indexBlockSize, entrySize), 0, 0};
    file.write(fresh.offset, blockHeader(fresh).append(fresh.room, '\0'));
    last.next = fresh.offset;
    file.write(last.offset, blockHeader(last));
    return fresh;
}

void OsgaArchive::store(const std::string& name, std::string_view bytes) const
{
    const std::lock_guard lock(_mutex);
    if (!_writable) throw ArchiveError("the archive is not open for writing");
    File file(_path, std::ios::in | std::ios::out);
    IndexBlock block = blockWithRoom(file, entryHeaderSize + name.size());
    const Member member = {osgDB::convertFileNameToUnixStyle(name), file.size(), bytes.size()};

    std::string entry;
    for (const std::uint64_t number : {member.offset, member.size}) appendNumber(entry, number, 8, _order);
    appendNumber(entry, name.size(), 4, _order);
    entry += member.name;

    // The count of used bytes changes last, so a write that fails leaves the index as it was.
    file.write(member.offset, bytes);
    file.write(block.offset + blockHeaderSize + block.used, entry);
    block.used += entry.size();
    file.write(block.offset, blockHeader(block));
    _lastBlock = block.offset;
    remember(member);
}

void OsgaArchive::remember(const Member& member) const
{
    if (_members.empty()) _master = member.name;
    _members[keyOf(member.name)] = member;
}

std::string OsgaArchive::load(const std::string& key) const
{
    std::unique_lock lock(_mutex);
    const Member member = _members.at(key);
    lock.unlock();
    return File(_path, std::ios::in).read(member.offset, member.size);
}

bool OsgaArchive::holds(const std::string& key) const
{
    const std::lock_guard lock(_mutex);
    return _members.contains(key);
}

void OsgaArchive::close()
{
    const std::lock_guard lock(_mutex);
    _writable = false;
}

std::string OsgaArchive::getMasterFileName() const
{
    const std::lock_guard lock(_mutex);
    return _master;
}

bool OsgaArchive::getFileNames(FileNameList& names) const
{
    const std::lock_guard lock(_mutex);
    names.clear();
    for (const auto& [key, member] : _members) names.push_back(member.name);
    return !names.empty();
}
} // namespace osgPlugins
