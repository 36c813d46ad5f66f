#include "BinaryInput.h"

#include "BufferedInput.h"
#include "osgDB/serialization/FileFormat.h"
#include "osgDB/serialization/Numbers.h"

#include <osgDB/ObjectWrapper>

namespace native
{

namespace
{

class BinaryInput final : public BufferedInput<BinaryInput>
{
public:
    using BufferedInput::BufferedInput;

    bool isBinary() const override { return true; }
    osgDB::InputWindow* getWindow() override { return _byteSwap ? nullptr : &_buffer; }

    template<typename T> void readNumber(T& value) { readPacked(&value, 1, sizeof(T)); }

    void readBool(bool& value) override { readAs<unsigned char>(value); }
    void readLong(long& value) override { readAs<std::int32_t>(value); }
    void readULong(unsigned long& value) override { readAs<std::uint32_t>(value); }
    void readGLenum(osgDB::ObjectGLenum& value) override { readAs<std::uint32_t>(value._value); }
    void readCharArray(char* bytes, unsigned int size) override { readPacked(bytes, size, 1); }
    void readWrappedString(std::string& text) override { readString(text); }
    std::string peek(std::size_t size) override { return std::string(_buffer.peek(size)); }

    void readNumbers(void* numbers, std::size_t count, GLenum type) override
    {
        readPacked(numbers, count, osgDB::getNumberSize(type));
    }

    void readProperty(osgDB::ObjectProperty& property) override
    {
        if (property._mapProperty) readInt(property._value);
    }

    void readString(std::string& word) override
    {
        unsigned int size = 0;
        *_inputStream >> size;
        word.clear();
        if (size == 0 || !fits(size, "a string")) return;
        word.resize(size);
        readCharArray(word.data(), size);
    }

    void readMark(osgDB::ObjectMark& mark) override
    {
        if (mark._indentDelta > 0) beginRecord();
        if (mark._indentDelta < 0 && !_blockEnds.empty()) _blockEnds.pop_back();
    }

    void beginRecord() override
    {
        if (!_supportBinaryBrackets) return;
        const std::uint64_t start = _buffer.position();
        std::uint64_t size = 0;
        if (_inputStream->getFileVersion() >= osgDB::serialization::wideBlockSizesVersion)
            readNumber(size);
        else
            readAs<std::uint32_t>(size);
        const std::uint64_t sizeField = _buffer.position() - start;
        _blockEnds.push_back(size > sizeField && fits(size - sizeField, "a block") ? start + size : start + sizeField);
    }

    bool isAtEndOfRecord() override { return !_blockEnds.empty() && _buffer.position() == _blockEnds.back(); }

    void advanceToCurrentEndBracket() override
    {
        if (_blockEnds.empty()) return;
        const std::uint64_t blockEnd = _blockEnds.back(), position = _buffer.position();
        _blockEnds.pop_back();
        if (position > blockEnd)
            throwException("a record runs " + std::to_string(position - blockEnd) + " bytes past the end of its block");
        else if (position < blockEnd && !_buffer.skip(blockEnd - position))
            endsEarly();
    }

    bool decompress(osgDB::BaseCompressor& compressor) override
    {
        std::istringstream packed(_buffer.takeRest());
        std::string body;
        if (!compressor.decompress(packed, body)) return false;
        _buffer.replace(std::move(body));
        _unpacked = true;
        return true;
    }

    std::string getLocation() const override
    {
        return (_unpacked ? "unpacked offset " : "offset ") + std::to_string(_buffer.position());
    }

private:
    void readPacked(void* numbers, std::size_t count, std::size_t size)
    {
        char* bytes = static_cast<char*>(numbers);
        if (!_buffer.read(bytes, count * size))
        {
            std::memset(bytes, 0, count * size);
            endsEarly();
        }
        if (_byteSwap && size > 1) osgDB::serialization::reverseEach(bytes, count, size);
    }

    bool fits(std::uint64_t size, const char* what)
    {
        if (size <= _buffer.left()) return true;
        throwException("the file ends early, or a size is damaged: " + std::string(what) + " of " +
                       std::to_string(size) + " bytes does not fit in the " + std::to_string(_buffer.left()) +
                       " that are left");
        return false;
    }

    std::vector<std::uint64_t> _blockEnds;
    bool _unpacked = false;
};

} // namespace

osg::ref_ptr<osgDB::InputIterator> openBinaryInput(InputBuffer& buffer)
{
    std::uint32_t magic[] = {OSG_HEADER_LOW, OSG_HEADER_HIGH};
    char* bytes = reinterpret_cast<char*>(magic);
    for (int swapped : {0, 1})
    {
        if (buffer.take({bytes, sizeof(magic)}))
        {
            osg::ref_ptr<osgDB::InputIterator> input = new BinaryInput(buffer);
            input->setByteSwap(swapped);
            return input;
        }
        osgDB::serialization::reverseEach(bytes, 2, sizeof(magic[0]));
    }
    return nullptr;
}

} // namespace native
