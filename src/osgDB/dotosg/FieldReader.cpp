#include <osgDB/Input>

#include <array>
#include <istream>

namespace osgDB
{

namespace
{

constexpr int endOfStream = std::char_traits<char>::eof();

constexpr std::array<bool, 256> endsBareToken = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\r\n{}\"'")) table[c] = true;
    return table;
}();

} // namespace

void FieldReader::attach(std::istream* input)
{
    *this = FieldReader();
    if (input && input->good()) _input = input;
}

/// Gives the next character that is not a space, and leaves it in the stream.
int FieldReader::skipSpace(std::streambuf& source)
{
    for (int previous = 0, c = source.sgetc();; previous = c, c = source.snextc())
    {
        if (c == '\n')
        {
            ++_line;
            _linesEndInCrLf = previous == '\r';
        }
        else if (c != ' ' && c != '\t' && c != '\r')
            return c;
    }
}

/// False if the stream ends before the closing quote.
bool FieldReader::readQuoted(std::streambuf& source, std::string& text)
{
    const int quote = source.sbumpc();
    for (int c = source.sbumpc(); c != quote; c = source.sbumpc())
    {
        if (c == endOfStream) return false;
        if (c == '\\' && (source.sgetc() == quote || source.sgetc() == '\\')) c = source.sbumpc();
        if (c == '\n') ++_line;
        // Whatever gave the file its line ends gave them to the string too.
        if (c == '\n' && _linesEndInCrLf && text.ends_with('\r')) text.pop_back();
        text += static_cast<char>(c);
    }
    return true;
}

bool FieldReader::reachEnd(bool inString)
{
    _endedEarly = inString || _noNestedBrackets > 0;
    _input->setstate(std::ios::eofbit);
    _input = nullptr;
    return false;
}

bool FieldReader::readField(Field& field)
{
    field.reset();
    if (!_input) return false;
    std::streambuf& source = *_input->rdbuf();
    int c = skipSpace(source);
    if (_atStart && c == 0xEF)
    {
        // No class name starts with this byte, so it is that of a byte-order mark.
        for (const int expected : {0xEF, 0xBB, 0xBF})
            if (source.sgetc() == expected) source.sbumpc();
        c = skipSpace(source);
    }
    _atStart = false;
    if (c == endOfStream) return reachEnd(false);

    field._line = _line;
    if (c == '"' || c == '\'')
    {
        field._withinQuotes = true;
        if (!readQuoted(source, field._text)) return reachEnd(true);
    }
    else if (c == '{' || c == '}')
    {
        field._text += static_cast<char>(source.sbumpc());
        _noNestedBrackets = std::max(0, _noNestedBrackets + (c == '{' ? 1 : -1));
    }
    else
    {
        for (; c != endOfStream && !endsBareToken[c]; c = source.snextc()) field._text += static_cast<char>(c);
    }
    field._noNestedBrackets = _noNestedBrackets;
    return true;
}

void FieldReader::ignoreField()
{
    Field ignored;
    readField(ignored);
}

} // namespace osgDB
