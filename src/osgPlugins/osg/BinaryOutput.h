#pragma once

#include "BufferedOutput.h"
#include "osgDB/serialization/FileFormat.h"

#include <cstring>

namespace native
{

/// Encodes .osgb. It holds the bytes until flushed, so that block sizes can be filled in on a stream that cannot seek.
class BinaryOutput final : public BufferedOutput<BinaryOutput>
{
public:
    explicit BinaryOutput(std::ostream& stream) : BufferedOutput(stream)
    {
        writeNumber<std::uint32_t>(OSG_HEADER_LOW);
        writeNumber<std::uint32_t>(OSG_HEADER_HIGH);
    }

    bool isBinary() const override { return true; }

    template<typename T> void writeNumber(T value)
    {
        _pending.append(reinterpret_cast<const char*>(&value), sizeof(T));
    }

    void writeBool(bool value) override { writeNumber<unsigned char>(value); }
    void writeLong(long value) override { writeNumber(static_cast<std::int32_t>(value)); }
    void writeULong(unsigned long value) override { writeNumber(static_cast<std::uint32_t>(value)); }
    void writeStream(std::ostream& (*)(std::ostream&)) override {}
    void writeBase(std::ios_base& (*)(std::ios_base&)) override {}
    void writeGLenum(const osgDB::ObjectGLenum& value) override { writeNumber<std::uint32_t>(value.get()); }
    void writeCharArray(const char* bytes, unsigned int size) override { _pending.append(bytes, size); }
    void writeWrappedString(const std::string& text) override { writeString(text); }

    void writeString(const std::string& word) override
    {
        writeNumber(static_cast<std::int32_t>(word.size()));
        _pending += word;
    }

    void writeProperty(const osgDB::ObjectProperty& property) override
    {
        if (property._mapProperty) writeNumber(property.get());
    }

    void writeMark(const osgDB::ObjectMark& mark) override
    {
        if (!_supportBinaryBrackets) return flushIfLarge();
        const bool wide = _outputStream->getFileVersion() >= osgDB::serialization::wideBlockSizesVersion;
        wide ? markBlock<std::int64_t>(mark._indentDelta) : markBlock<std::int32_t>(mark._indentDelta);
    }

private:
    template<typename Size> void markBlock(int direction)
    {
        if (direction > 0)
        {
            _blockStarts.push_back(_pending.size());
            writeNumber(Size());
        }
        else if (direction < 0 && !_blockStarts.empty())
        {
            const std::size_t size = _pending.size() - _blockStarts.back();
            if (!std::in_range<Size>(size))
                _outputStream->throwException("a block of over 2 GiB needs file version 149");
            const auto stored = static_cast<Size>(size);
            std::memcpy(&_pending[_blockStarts.back()], &stored, sizeof(stored));
            _blockStarts.pop_back();
        }
    }

    std::vector<std::size_t> _blockStarts;
};

} // namespace native
