#include "TextInput.h"

#include "TextNumbers.h"
#include "TextScanning.h"
#include "osg/util/NumberTypes.h"
#include "osgDB/serialization/ClassPlan.h"
#include "osgDB/serialization/FileFormat.h"

#include <charconv>

namespace native
{

using osgDB::serialization::excerpt;

[[gnu::always_inline]] inline void TextInput::skipSpace()
{
    do
    {
        _buffer.next = afterSpace(_buffer.next, _buffer.end, _line);
    } while (_buffer.available() == 0 && _buffer.fill(1));
}

void TextInput::findToken()
{
    skipSpace();
    std::size_t size = 0;
    do size = std::size_t(findSpace(_buffer.next + size, _buffer.end) - _buffer.next);
    while (size == _buffer.available() && _buffer.fill(size + 1));
    _tokenSize = size;
}

std::string_view TextInput::takeToken()
{
    const std::string_view taken = token();
    if (taken.empty()) endsEarly();
    dropToken();
    return taken;
}

bool TextInput::match(std::string_view word)
{
    // Most words that are tried differ early or are one character, which a call to memcmp would outweigh.
    const std::string_view next = token();
    if (next.size() != word.size() || (!next.empty() && next[0] != word[0])) return false;
    if (next.size() > 1 && next != word) return false;
    dropToken();
    return true;
}

void TextInput::unexpected(const std::string& expected)
{
    // A token that touches the end of the file was cut.
    if (token().size() == _buffer.left()) return endsEarly();
    throwException("expected " + expected + ", but found " + excerpt(token()));
}

void TextInput::abandon()
{
    _tokenSize = 0;
    BufferedInput::abandon();
}

template<typename T> void TextInput::readNumber(T& value)
{
    // Nearly every number is short and plain, and is parsed without first looking for its end.
    skipSpace();
    const char* stop = parseShortDecimal(_buffer.next, _buffer.end, value);
    if (!stop) return readAnyNumber(value);
    _buffer.next = stop;
    _tokenSize = 0;
}

template<typename T> void TextInput::readAnyNumber(T& value)
{
    const std::string_view whole = token();
    if constexpr (std::is_same_v<T, float>)
    {
        // By way of a double it could round twice.
        const auto direct = std::from_chars(whole.data(), whole.data() + whole.size(), value);
        if (direct.ec == std::errc() && direct.ptr == whole.data() + whole.size()) return dropToken();
    }
    std::conditional_t<std::is_floating_point_v<T>, double, long long> wide = 0;
    if (!parseNumber(whole, wide)) unexpected("a number");
    value = _failed ? T() : static_cast<T>(wide);
    dropToken();
}

/// Stops at the first number that needs more care. The position stays in a register meanwhile.
template<typename T> T* TextInput::readShortDecimals(T* number, T* last)
{
    const char* next = _buffer.next;
    const char* const end = _buffer.end;
    std::uint64_t line = _line;
    for (; number != last; ++number)
    {
        next = afterSpace(next, end, line);
        const char* stop = parseShortDecimal(next, end, *number);
        if (!stop) break;
        next = stop;
    }
    _buffer.next = next;
    _line = line;
    _tokenSize = 0;
    return number;
}

void TextInput::readNumbers(void* numbers, std::size_t count, GLenum type)
{
    osg::withNumberType(type, [&]<typename T>(T) {
        T* number = static_cast<T*>(numbers);
        T* const last = number + count;
        while ((number = readShortDecimals(number, last)) != last && !_failed) readNumber(*number++);
    });
}

void TextInput::readLong(long& value) { readAs<long long>(value); }
void TextInput::readULong(unsigned long& value) { readAs<unsigned long long>(value); }
void TextInput::readString(std::string& word) { word.assign(takeToken()); }

void TextInput::readBool(bool& value)
{
    const std::string_view word = takeToken();
    value = word == "TRUE";
    if (!value && word != "FALSE")
        _inputStream->warn(excerpt(word) + " is neither TRUE nor FALSE, and is read as FALSE");
}

void TextInput::readGLenum(osgDB::ObjectGLenum& value)
{
    value.set(osgDB::serialization::wrappers().findLookup("GL").read(*_inputStream));
}

void TextInput::readProperty(osgDB::ObjectProperty& property)
{
    if (property._mapProperty)
        property.set(osgDB::serialization::wrappers().findLookup(property._name).read(*_inputStream));
    else if (const std::string_view word = takeToken(); word != property._name)
        _inputStream->warn(excerpt(word) + " is taken for the keyword " + property._name);
}

void TextInput::beginRecord()
{
    if (!match("{")) unexpected("'{'");
}

void TextInput::readMark(osgDB::ObjectMark& mark)
{
    if (match(mark._name)) return;
    if (mark._indentDelta >= 0 || token().size() == _buffer.left()) return unexpected(excerpt(mark._name));
    _inputStream->warn("a block holds more than it says; the rest, from " + excerpt(token()) + ", is passed over");
    advanceToCurrentEndBracket();
}

void TextInput::advanceToCurrentEndBracket()
{
    std::string text;
    for (std::size_t depth = 1; depth > 0 && !_failed;)
    {
        if (token().starts_with('"'))
            readQuoted(text);
        else if (const std::string_view word = takeToken(); word == "{")
            ++depth;
        else if (word == "}")
            --depth;
    }
}

void TextInput::readCharArray(char* bytes, unsigned int size)
{
    // Raw bytes exist only in binary files.
    std::fill_n(bytes, size, '\0');
}

void TextInput::readWrappedString(std::string& text)
{
    skipSpace();
    _buffer.peek(1) == "\"" ? readQuoted(text) : readString(text);
}

void TextInput::readQuoted(std::string& text)
{
    text.clear();
    _tokenSize = 0;
    ++_buffer.next;
    while (_buffer.fill(1))
    {
        const char* special = _buffer.next;
        while (special != _buffer.end && *special != '"' && *special != '\\' && *special != '\n') ++special;
        text.append(_buffer.next, special);
        _buffer.next = special;
        if (special == _buffer.end) continue;

        char c = *_buffer.next++;
        if (c == '"') return;
        if (c == '\\' && _buffer.fill(1)) c = *_buffer.next++;
        if (c == '\n') ++_line;
        if (c == '\n' && _isCrLf && text.ends_with('\r')) text.pop_back();
        text += c;
    }
    text.clear();
    throwException("the file ends early, inside a string");
}

osg::ref_ptr<osgDB::InputIterator> openTextInput(InputBuffer& buffer)
{
    const osg::ref_ptr<TextInput> input = new TextInput(buffer);
    return input->match("#Ascii") ? input : nullptr;
}

} // namespace native
