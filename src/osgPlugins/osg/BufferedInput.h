#pragma once

#include "InputBuffer.h"

#include <osgDB/InputStream>

namespace native
{

/// What the decoders share. Decoder::readNumber() serves every type of number.
template<typename Decoder> class BufferedInput : public osgDB::InputIterator
{
public:
    /// The buffer must outlive every read.
    explicit BufferedInput(InputBuffer& buffer) : _buffer(buffer) {}

    void readChar(char& value) final { readAs<signed char>(value); }
    void readSChar(signed char& value) final { readAs<signed char>(value); }
    void readUChar(unsigned char& value) final { readAs<unsigned char>(value); }
    void readShort(short& value) final { readAs<short>(value); }
    void readUShort(unsigned short& value) final { readAs<unsigned short>(value); }
    void readInt(int& value) final { readAs<int>(value); }
    void readUInt(unsigned int& value) final { readAs<unsigned int>(value); }
    void readFloat(float& value) final { readAs<float>(value); }
    void readDouble(double& value) final { readAs<double>(value); }

    // A number shows its own base, so manipulators have nothing to change.
    void readStream(std::istream& (*)(std::istream&)) final {}
    void readBase(std::ios_base& (*)(std::ios_base&)) final {}

    std::uint64_t getBytesLeft() const final { return _buffer.left(); }

    void abandon() override
    {
        _failed = true;
        _buffer.abandon();
    }

protected:
    template<typename Stored, typename T> void readAs(T& value)
    {
        Stored stored = 0;
        static_cast<Decoder*>(this)->readNumber(stored);
        value = static_cast<T>(stored); // NOLINT(bugprone-signed-char-misuse)
    }

    void endsEarly() { throwException("the file ends early"); }

    InputBuffer& _buffer;
};

} // namespace native
