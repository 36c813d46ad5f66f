#include "Compressors.h"

#include "FileFormat.h"

#include <zlib.h>

#include <optional>

// For USE_COMPRESSOR_WRAPPER. These two are always there.
extern "C" OSGDB_EXPORT void wrapper_compressor_NullCompressor() {}
extern "C" OSGDB_EXPORT void wrapper_compressor_ZLibCompressor() {}

namespace osgDB::serialization
{

namespace
{

constexpr std::size_t compressorChunk = std::size_t(1) << 16;

/// The body as it is, after its length.
class NullCompressor : public BaseCompressor
{
public:
    NullCompressor() { _name = "null"; }

    bool compress(std::ostream& packed, const std::string& body) override
    {
        if (body.size() > INT_MAX) return false;
        const auto size = static_cast<std::int32_t>(body.size());
        return packed.write(reinterpret_cast<const char*>(&size), sizeof(size)).write(body.data(), size).good();
    }

    bool decompress(std::istream& packed, std::string& body) override
    {
        std::uint32_t size = 0;
        packed.read(reinterpret_cast<char*>(&size), sizeof(size));
        // In pieces, so that a damaged length allocates no more than the file holds.
        for (body.clear(); packed && body.size() < size;)
        {
            const std::size_t done = body.size();
            body.resize(std::min<std::size_t>(size, done + compressorChunk));
            packed.read(&body[done], static_cast<std::streamsize>(body.size() - done));
        }
        return !packed.fail();
    }
};

class ZlibCompressor : public BaseCompressor
{
public:
    ZlibCompressor() { _name = "zlib"; }

    bool compress(std::ostream& packed, const std::string& body) override
    {
        constexpr int gzipFraming = 16, level = 6, memoryLevel = 8;
        z_stream zlib = {};
        if (deflateInit2(&zlib, level, Z_DEFLATED, MAX_WBITS + gzipFraming, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
            return false;
        const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&zlib, deflateEnd);

        std::string chunk(compressorChunk, '\0');
        std::size_t fed = 0;
        int status = Z_OK;
        while (status == Z_OK && packed)
        {
            if (zlib.avail_in == 0)
            {
                zlib.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(body.data() + fed));
                zlib.avail_in = static_cast<uInt>(std::min(compressorChunk, body.size() - fed));
                fed += zlib.avail_in;
            }
            aimOutputAt(zlib, chunk);
            status = deflate(&zlib, fed == body.size() ? Z_FINISH : Z_NO_FLUSH);
            packed.write(chunk.data(), static_cast<std::streamsize>(chunk.size() - zlib.avail_out));
        }
        return status == Z_STREAM_END && packed.good();
    }

    bool decompress(std::istream& packed, std::string& body) override
    {
        // A larger body is measured before it is kept, so that one beyond the limit takes no memory.
        constexpr std::uint64_t keptUnmeasured = std::uint64_t(256) << 20;
        const std::streampos start = packed.tellg();
        const auto size = unpack(packed, body, start < 0 ? maximumUnpackedSize : keptUnmeasured);
        if (!size || *size == body.size()) return size.has_value();
        body = std::string();
        body.reserve(*size);
        packed.clear();
        return packed.seekg(start) && unpack(packed, body, *size) == size;
    }

private:
    /// Gives the unpacked size, or nothing for damaged data. The body is whole if that size is at most mostKept.
    static std::optional<std::uint64_t> unpack(std::istream& packed, std::string& body, std::uint64_t mostKept)
    {
        constexpr int eitherFraming = 32;
        z_stream zlib = {};
        if (inflateInit2(&zlib, MAX_WBITS + eitherFraming) != Z_OK) return std::nullopt;
        const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&zlib, inflateEnd);

        std::string input(compressorChunk, '\0'), chunk(compressorChunk, '\0');
        std::uint64_t size = 0;
        int status = Z_OK;
        for (body.clear(); status == Z_OK;)
        {
            if (zlib.avail_in == 0)
            {
                packed.read(input.data(), static_cast<std::streamsize>(input.size()));
                zlib.next_in = reinterpret_cast<Bytef*>(input.data());
                zlib.avail_in = static_cast<uInt>(packed.gcount());
            }
            aimOutputAt(zlib, chunk);
            status = inflate(&zlib, Z_NO_FLUSH);
            const std::size_t unpacked = chunk.size() - zlib.avail_out;
            size += unpacked;
            if (size > maximumUnpackedSize) return std::nullopt;
            if (size <= mostKept) body.append(chunk, 0, unpacked);
        }
        return status == Z_STREAM_END ? std::optional(size) : std::nullopt;
    }

    static void aimOutputAt(z_stream& zlib, std::string& chunk)
    {
        zlib.next_out = reinterpret_cast<Bytef*>(chunk.data());
        zlib.avail_out = static_cast<uInt>(chunk.size());
    }
};

} // namespace

std::vector<osg::ref_ptr<BaseCompressor>> createCompressors() { return {new NullCompressor, new ZlibCompressor}; }

} // namespace osgDB::serialization
