#include <osgDB/StreamOperator>

#include "Numbers.h"
#include "osg/util/NumberTypes.h"

#include <osgDB/ObjectWrapper>

namespace osgDB
{

namespace
{

void readOneNumber(InputIterator& in, GLbyte& value) { in.readSChar(value); }
void readOneNumber(InputIterator& in, GLubyte& value) { in.readUChar(value); }
void readOneNumber(InputIterator& in, GLshort& value) { in.readShort(value); }
void readOneNumber(InputIterator& in, GLushort& value) { in.readUShort(value); }
void readOneNumber(InputIterator& in, GLint& value) { in.readInt(value); }
void readOneNumber(InputIterator& in, GLuint& value) { in.readUInt(value); }
void readOneNumber(InputIterator& in, GLfloat& value) { in.readFloat(value); }
void readOneNumber(InputIterator& in, GLdouble& value) { in.readDouble(value); }

} // namespace

unsigned int getNumberSize(GLenum type)
{
    unsigned int size = 0;
    osg::withNumberType(type, [&](auto zero) { size = sizeof(zero); });
    return size;
}

OutputIterator::~OutputIterator() = default;

void OutputIterator::flush()
{
    if (_out) _out->flush();
}

bool OutputIterator::isEndl(std::ostream& (*manipulator)(std::ostream&))
{
    if (manipulator == static_cast<std::ostream& (*)(std::ostream&)>(std::endl)) return true;
    // Another library may hold its own copy of the function.
    std::ostringstream effect;
    manipulator(effect);
    return effect.view() == "\n";
}

InputIterator::InputIterator() = default;
InputIterator::~InputIterator() = default;

void InputIterator::throwException(const std::string& message)
{
    if (_inputStream) _inputStream->throwException(message);
    abandon();
}

void InputIterator::readComponentArray(char* bytes, unsigned int numElements, unsigned int numComponentsPerElement,
                                       unsigned int componentSizeInBytes)
{
    const unsigned int count = numElements * numComponentsPerElement;
    if (count == 0 || componentSizeInBytes == 0) return;
    readCharArray(bytes, count * componentSizeInBytes);
    if (_byteSwap) serialization::reverseEach(bytes, count, componentSizeInBytes);
}

void InputIterator::readNumbers(void* numbers, std::size_t count, GLenum type)
{
    osg::withNumberType(type, [&]<typename T>(T) {
        for (std::size_t i = 0; i < count && !_failed; ++i) readOneNumber(*this, static_cast<T*>(numbers)[i]);
    });
}

void InputIterator::beginRecord()
{
    ObjectMark bracket;
    bracket.set("{", INDENT_VALUE);
    readMark(bracket);
}

std::string InputIterator::peek(std::size_t) { return {}; }

bool InputIterator::decompress(BaseCompressor& compressor)
{
    std::string body;
    if (!_in || !compressor.decompress(*_in, body)) return false;
    _decompressed = std::make_unique<std::istringstream>(std::move(body));
    _in = _decompressed.get();
    return true;
}

} // namespace osgDB
