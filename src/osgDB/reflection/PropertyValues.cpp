#include "PropertyValues.h"

#include "osg/util/NumberTypes.h"
#include "osgDB/serialization/FileFormat.h"

#include <algorithm>

namespace osgDB::reflection
{

namespace
{

// clang-format off
#define LAYOUT(CODE, ...) {BaseSerializer::RW_##CODE, #CODE __VA_OPT__(,) __VA_ARGS__}
#define VECTORS(SUFFIX, TYPE) LAYOUT(VEC2##SUFFIX, TYPE, 2), LAYOUT(VEC3##SUFFIX, TYPE, 3), LAYOUT(VEC4##SUFFIX, TYPE, 4)
constexpr ValueLayout layouts[] = {
    LAYOUT(UNDEFINED), LAYOUT(USER), LAYOUT(OBJECT), LAYOUT(IMAGE), LAYOUT(LIST), LAYOUT(VECTOR), LAYOUT(MAP),
    LAYOUT(STRING), LAYOUT(BOOL, GL_UNSIGNED_BYTE, 1), LAYOUT(ENUM, GL_INT, 1), LAYOUT(GLENUM, GL_UNSIGNED_INT, 1),
    LAYOUT(CHAR, GL_BYTE, 1), LAYOUT(UCHAR, GL_UNSIGNED_BYTE, 1), VECTORS(B, GL_BYTE), VECTORS(UB, GL_UNSIGNED_BYTE),
    LAYOUT(SHORT, GL_SHORT, 1), LAYOUT(USHORT, GL_UNSIGNED_SHORT, 1), VECTORS(S, GL_SHORT), VECTORS(US, GL_UNSIGNED_SHORT),
    LAYOUT(INT, GL_INT, 1), LAYOUT(UINT, GL_UNSIGNED_INT, 1), VECTORS(I, GL_INT), VECTORS(UI, GL_UNSIGNED_INT),
    LAYOUT(FLOAT, GL_FLOAT, 1), LAYOUT(DOUBLE, GL_DOUBLE, 1), VECTORS(F, GL_FLOAT), VECTORS(D, GL_DOUBLE),
    LAYOUT(QUAT, GL_DOUBLE, 4), LAYOUT(PLANE, GL_DOUBLE, 4),
    LAYOUT(MATRIXF, GL_FLOAT, 16), LAYOUT(MATRIXD, GL_DOUBLE, 16), LAYOUT(MATRIX, GL_DOUBLE, 16),
    LAYOUT(BOUNDINGBOXF, GL_FLOAT, 6), LAYOUT(BOUNDINGBOXD, GL_DOUBLE, 6),
    LAYOUT(BOUNDINGSPHEREF, GL_FLOAT, 4), LAYOUT(BOUNDINGSPHERED, GL_DOUBLE, 4)};
#undef VECTORS
#undef LAYOUT
// clang-format on

/// Null unless the type is numbers that fit the size.
const ValueLayout* numberLayout(BaseSerializer::Type type, std::size_t size)
{
    const ValueLayout* layout = std::ranges::find(layouts, type, &ValueLayout::code);
    const bool known = layout != std::end(layouts) && layout->count > 0;
    return known && std::size_t(layout->count) * getNumberSize(layout->numberType) <= size ? layout : nullptr;
}

/// Integers wrap, since the same bits may be signed on one side and unsigned on the other.
template<class Number> Number narrowed(double value)
{
    if constexpr (std::is_integral_v<Number>)
        return static_cast<Number>(static_cast<long long>(value));
    else
        return static_cast<Number>(value);
}

struct ValueRecorder : OutputIterator
{
    bool isBinary() const override { return true; }
    void writeBool(bool value) override { add(value); }
    void writeChar(char value) override { add(value); }
    void writeUChar(unsigned char value) override { add(value); }
    void writeShort(short value) override { add(value); }
    void writeUShort(unsigned short value) override { add(value); }
    void writeInt(int value) override { add(value); }
    void writeUInt(unsigned int value) override { add(value); }
    void writeLong(long value) override { add(value); }
    void writeULong(unsigned long value) override { add(value); }
    void writeInt64(GLint64 value) override { add(value); }
    void writeUInt64(GLuint64 value) override { add(value); }
    void writeFloat(float value) override { add(value); }
    void writeDouble(double value) override { add(value); }
    void writeGLenum(const ObjectGLenum& value) override { add(value.get()); }
    void writeString(const std::string& word) override { text = word; }
    void writeWrappedString(const std::string& words) override { text = words; }

    /// Of single values, only a matrix comes as a block.
    void writeCharArray(const char* bytes, unsigned int size) override
    {
        numbers.resize(size / sizeof(double));
        std::copy_n(bytes, numbers.size() * sizeof(double), reinterpret_cast<char*>(numbers.data()));
    }

    // These only lay out text.
    void writeStream(std::ostream& (*)(std::ostream&)) override {}
    void writeBase(std::ios_base& (*)(std::ios_base&)) override {}
    void writeProperty(const ObjectProperty&) override {}
    void writeMark(const ObjectMark&) override {}

    template<class Number> void add(Number value) { numbers.push_back(static_cast<double>(value)); }

    std::vector<double> numbers;
    std::string text;
};

struct ValuePlayer : InputIterator
{
    bool isBinary() const override { return true; }
    void readBool(bool& value) override { take(value); }
    void readChar(char& value) override { take(value); }
    void readSChar(signed char& value) override { take(value); }
    void readUChar(unsigned char& value) override { take(value); }
    void readShort(short& value) override { take(value); }
    void readUShort(unsigned short& value) override { take(value); }
    void readInt(int& value) override { take(value); }
    void readUInt(unsigned int& value) override { take(value); }
    void readLong(long& value) override { take(value); }
    void readULong(unsigned long& value) override { take(value); }
    void readFloat(float& value) override { take(value); }
    void readDouble(double& value) override { take(value); }
    void readGLenum(ObjectGLenum& value) override { value.set(narrowed<GLenum>(next())); }
    void readString(std::string& word) override { word = text; }
    void readWrappedString(std::string& words) override { words = text; }
    void readCharArray(char*, unsigned int) override { _failed = true; }

    void readNumbers(void* block, std::size_t count, GLenum type) override
    {
        osg::withNumberType(type, [&]<class Number>(Number) {
            for (Number& value : std::span(static_cast<Number*>(block), count)) take(value);
        });
    }

    // These only lay out text.
    void readStream(std::istream& (*)(std::istream&)) override {}
    void readBase(std::ios_base& (*)(std::ios_base&)) override {}
    void readProperty(ObjectProperty&) override {}
    void readMark(ObjectMark&) override {}

    template<class Number> void take(Number& value) { value = narrowed<Number>(next()); }
    double next()
    {
        if (taken < numbers.size()) return numbers[taken++];
        _failed = true;
        return 0;
    }

    std::vector<double> numbers;
    std::size_t taken = 0;
    std::string text;
};

} // namespace

std::span<const ValueLayout> valueLayouts() { return layouts; }

bool getValue(BaseSerializer& property, const osg::Object& object, void* value, std::size_t size,
              BaseSerializer::Type type)
{
    const osg::ref_ptr<ValueRecorder> recorder = new ValueRecorder;
    OutputStream stream(nullptr);
    stream.setOutputIterator(recorder.get());
    if (!property.write(stream, object)) return false;
    if (type == BaseSerializer::RW_STRING)
    {
        *static_cast<std::string*>(value) = recorder->text;
        return true;
    }

    const ValueLayout* layout = numberLayout(type, size);
    if (!layout || recorder->numbers.size() != layout->count) return false;
    const std::vector<double>& numbers = recorder->numbers;
    // A Plane holds more than its coefficients.
    if (type == BaseSerializer::RW_PLANE)
        static_cast<osg::Plane*>(value)->set(numbers[0], numbers[1], numbers[2], numbers[3]);
    else
        osg::withNumberType(layout->numberType, [&]<class Number>(Number) {
            std::ranges::transform(numbers, static_cast<Number*>(value), narrowed<Number>);
        });
    return true;
}

bool setValue(BaseSerializer& property, osg::Object& object, const void* value, std::size_t size,
              BaseSerializer::Type type)
{
    const osg::ref_ptr<ValuePlayer> player = new ValuePlayer;
    if (type == BaseSerializer::RW_STRING)
        player->text = *static_cast<const std::string*>(value);
    else if (const ValueLayout* layout = numberLayout(type, size))
    {
        if (type == BaseSerializer::RW_PLANE) value = static_cast<const osg::Plane*>(value)->ptr();
        osg::withNumberType(layout->numberType, [&]<class Number>(Number) {
            std::copy_n(static_cast<const Number*>(value), layout->count, std::back_inserter(player->numbers));
        });
    }
    else
        return false;

    InputStream stream(nullptr);
    stream.setFileVersion("", serialization::currentVersion);
    stream.setInputIterator(player.get());
    return property.read(stream, object) && !stream.getException();
}

} // namespace osgDB::reflection
