#pragma once

#include <osgDB/OutputStream>

namespace native
{

/// What the encoders share. Encoder::writeNumber() serves every type of number.
template<typename Encoder> class BufferedOutput : public osgDB::OutputIterator
{
public:
    explicit BufferedOutput(std::ostream& stream) { _out = &stream; }

    void writeChar(char value) final { encoder().writeNumber(static_cast<signed char>(value)); }
    void writeUChar(unsigned char value) final { encoder().writeNumber(value); }
    void writeShort(short value) final { encoder().writeNumber(value); }
    void writeUShort(unsigned short value) final { encoder().writeNumber(value); }
    void writeInt(int value) final { encoder().writeNumber(value); }
    void writeUInt(unsigned int value) final { encoder().writeNumber(value); }
    void writeInt64(GLint64 value) final { encoder().writeNumber(value); }
    void writeUInt64(GLuint64 value) final { encoder().writeNumber(value); }
    void writeFloat(float value) final { encoder().writeNumber(value); }
    void writeDouble(double value) final { encoder().writeNumber(value); }

    void flush() override
    {
        _out->write(_pending.data(), static_cast<std::streamsize>(_pending.size()));
        _pending.clear();
    }

protected:
    void flushIfLarge()
    {
        if (_pending.size() >= std::size_t(1) << 16) BufferedOutput::flush();
    }

    std::string _pending;

private:
    Encoder& encoder() { return *static_cast<Encoder*>(this); }
};

} // namespace native
