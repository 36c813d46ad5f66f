#include "TextInput.h"

#include "TextNumbers.h"
#include "osgDB/serialization/ClassPlan.h"
#include "osgDB/serialization/FileFormat.h"
#include "osgDB/serialization/Numbers.h"

#include <charconv>

namespace native
{

using osgDB::serialization::excerpt;

namespace
{

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

} // namespace

void TextInput::skipSpace()
{
    do
    {
        const char* next = _buffer.next;
        const char* const end = _buffer.end;
        std::uint64_t lines = 0;
        while (next != end && isSpace(*next))
        {
            if (*next++ != '\n') continue;
            // Indentation is much of a file.
            ++lines;
            while (end - next >= 8 && std::memcmp(next, "        ", 8) == 0) next += 8;
        }
        _line += lines;
        _buffer.next = next;
    } while (_buffer.available() == 0 && _buffer.fill(1));
}

std::string_view TextInput::token()
{
    if (_tokenSize == 0)
    {
        skipSpace();
        std::size_t size = 0;
        while (_buffer.fill(size + 1) && !isSpace(_buffer.next[size])) ++size;
        _tokenSize = size;
    }
    return {_buffer.next, _tokenSize};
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
    if (token() != word) return false;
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
    // Nearly every number is plain decimal, and is parsed without first looking for its end.
    skipSpace();
    const auto [stop, error] = std::from_chars(_buffer.next, _buffer.end, value);
    if (error == std::errc() && stop != _buffer.end && isSpace(*stop) &&
        (std::is_floating_point_v<T> || *_buffer.next != '0' || stop == _buffer.next + 1))
    {
        _buffer.next = stop;
        _tokenSize = 0;
        return;
    }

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

void TextInput::readNumbers(void* numbers, std::size_t count, GLenum type)
{
    osgDB::serialization::withNumberType(type, [&]<typename T>(T) {
        for (std::size_t i = 0; i < count && !_failed; ++i) readNumber(static_cast<T*>(numbers)[i]);
    });
}

void TextInput::readLong(long& value) { readAs<long long>(value); }
void TextInput::readULong(unsigned long& value) { readAs<unsigned long long>(value); }
void TextInput::readString(std::string& word) { word = takeToken(); }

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
