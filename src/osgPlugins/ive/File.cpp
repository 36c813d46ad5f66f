// The header, the compression and the root.
#include "File.h"

#include "Parts.h"

#include <osg/Notify>
#include <osgDB/ObjectWrapper>
#include <osgDB/Registry>

#include <zlib.h>

#include <memory>

namespace ive
{

namespace
{

using ReadResult = osgDB::ReaderWriter::ReadResult;

constexpr u32 magic = 0x01020304, swappedMagic = 0x04030201;
constexpr std::size_t largestUnpackedBody = std::size_t(2) << 30, largestUnstatedBody = std::size_t(16) << 20;

struct Header
{
    bool swapBytes = false;
    u32 version = currentVersion;
    bool isPacked = false;
    u32 unpackedSize = 0;
};

Header readHeader(Source& source, Surroundings& around)
{
    u32 first = 0;
    source.take(&first, sizeof(first));
    if (first != magic && first != swappedMagic) throw Failure("it does not start as an .ive file does");
    Header header = {first == swappedMagic};
    Transfer io(source, currentVersion, header.swapBytes, around);
    header.version = io.value<u32>();
    if (header.version < 1 || header.version > currentVersion)
        throw Failure("its version is " + std::to_string(header.version) + ", and only 1 to 45 are known");
    header.isPacked = header.version >= 33 && io.value<i32>() > 0;
    if (header.isPacked) header.unpackedSize = io.value<u32>();
    return header;
}

void requireUnpackable(std::size_t size)
{
    if (size > largestUnpackedBody) throw Failure("the compressed body is larger than the limit of 2 GiB");
}

/// OpenSceneGraph takes the size in the header as a hint, so a wrong one is forgiven as long as that is cheap.
void requireAsStated(std::size_t size, u32 statedSize)
{
    if (size > std::max<std::size_t>(statedSize, largestUnstatedBody))
        throw Failure("the compressed body is larger than the " + std::to_string(statedSize) +
                      " bytes that are stated");
}

/// Room for the stated size is made at once, if the packed bytes could hold that much.
std::string unpack(Source& source, u32 statedSize)
{
    constexpr int gzipOrZlib = 32 + MAX_WBITS;
    constexpr std::uint64_t bestRatio = 1032;
    constexpr std::size_t step = 1 << 15;
    requireUnpackable(statedSize);
    std::string body;
    body.reserve(std::min<std::uint64_t>(statedSize, source.left() * bestRatio) + step);

    z_stream zlib = {};
    if (inflateInit2(&zlib, gzipOrZlib) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&zlib, inflateEnd);
    std::vector<Bytef> packed(step);
    for (int status = Z_OK; status != Z_STREAM_END; requireAsStated(body.size(), statedSize))
    {
        if (zlib.avail_in == 0)
        {
            zlib.avail_in = static_cast<uInt>(std::min<std::uint64_t>(step, source.left()));
            zlib.next_in = packed.data();
            source.take(packed.data(), zlib.avail_in);
        }
        body.resize(zlib.total_out + step);
        zlib.next_out = reinterpret_cast<Bytef*>(body.data() + zlib.total_out);
        zlib.avail_out = step;
        status = inflate(&zlib, Z_NO_FLUSH);
        body.resize(zlib.total_out);
        if (status == Z_BUF_ERROR) throw Failure("the file ends early");
        if (status != Z_OK && status != Z_STREAM_END)
            throw Failure(std::string("the compressed body is damaged: ") + (zlib.msg ? zlib.msg : zError(status)));
    }
    source.seek(source.offset() - zlib.avail_in);
    return body;
}

std::string prefixOf(const Surroundings& around) { return around.fileName.empty() ? "" : around.fileName + ": "; }

void reportWarnings(const Transfer& io)
{
    for (const std::string& warning : io.warnings()) OSG_WARN << prefixOf(io.surroundings()) << warning << std::endl;
}

/// The header does not say. An image starts with a true flag and its tag, where a scene has the id 0.
bool holdsImage(Source& source, const Header& header)
{
    constexpr std::size_t size = 1 + sizeof(u32);
    const char* start = source.peek(size);
    u32 tag = 0;
    std::memcpy(&tag, start + 1, sizeof(tag));
    return start[0] == 1 && tag == (header.swapBytes ? imageTag << 24 : imageTag);
}

ReadResult readBody(Source& source, const Header& header, Surroundings& around)
{
    const std::uint64_t start = source.offset();
    const osg::ref_ptr<osgDB::Options> options = around.options;
    std::string firstError;
    for (bool isSecondTry : {false, true})
    {
        Transfer io(source, header.version, header.swapBytes, around);
        if (isSecondTry) io.setAssumesFault();
        try
        {
            const osg::ref_ptr<osg::Object> root = holdsImage(source, header)
                                                       ? osg::ref_ptr<osg::Object>(optionalRawImage(io, nullptr))
                                                       : io.shared<osg::Node>(nullptr);
            reportWarnings(io);
            source.seek(source.offset());
            return root.get();
        }
        catch (const Failure& failure)
        {
            if (!isSecondTry)
                firstError = prefixOf(around) + "offset " + std::to_string(source.offset()) +
                             (header.isPacked ? " of the unpacked body: " : ": ") + failure.what() + io.place();
        }
        if (!io.mayHaveFault()) break;
        source.seek(start);
        around.options = options;
    }
    return firstError;
}

void writeHeaderAndBody(std::ostream& stream, const std::string& body, Surroundings& around)
{
    const bool isPacked = around.has("compressed");
    if (isPacked) requireUnpackable(body.size());
    const u32 header[] = {magic, currentVersion, isPacked, static_cast<u32>(body.size())};
    stream.write(reinterpret_cast<const char*>(header), isPacked ? sizeof(header) : sizeof(header) - sizeof(u32));
    if (!isPacked)
        stream.write(body.data(), static_cast<std::streamsize>(body.size()));
    else if (!osgDB::Registry::instance()->getObjectWrapperManager()->findCompressor("zlib")->compress(stream, body))
        stream.setstate(std::ios::failbit);
    if (!stream.flush()) throw Failure("not all of it could be written");
}

} // namespace

ReadResult readFile(std::istream& stream, Surroundings& around)
{
    try
    {
        Source source(stream);
        try
        {
            const Header header = readHeader(source, around);
            if (!header.isPacked) return readBody(source, header, around);
            Source unpacked(unpack(source, header.unpackedSize));
            return readBody(unpacked, header, around);
        }
        catch (const Failure& failure)
        {
            return prefixOf(around) + "offset " + std::to_string(source.offset()) + ": " + failure.what();
        }
    }
    catch (const std::bad_alloc&)
    {
        return prefixOf(around) + "there is not enough memory for it";
    }
}

osgDB::ReaderWriter::WriteResult writeFile(const osg::Object& root, std::ostream& stream, Surroundings& around)
{
    std::string body;
    Transfer io(body, around);
    try
    {
        if (root.asImage())
            optionalRawImage(io, root.asImage());
        else
            io.shared(root.asNode());
        writeHeaderAndBody(stream, body, around);
    }
    catch (const Failure& failure)
    {
        return prefixOf(around) + failure.what() + io.place();
    }
    reportWarnings(io);
    return osgDB::ReaderWriter::WriteResult::FILE_SAVED;
}

} // namespace ive
