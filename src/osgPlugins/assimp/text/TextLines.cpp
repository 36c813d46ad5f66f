#include "TextLines.h"

#include <iconv.h>

#include <cmath>
#include <utility>

namespace osgPlugins::models
{
namespace
{
std::string fromUtf16(std::string bytes)
{
    std::string text(bytes.size() * 2, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t inLeft = bytes.size(), outLeft = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == reinterpret_cast<iconv_t>(-1)) throw ModelError("this system cannot read UTF-16 text");
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    if (inLeft > 0) throw ModelError("the file starts as UTF-16 text, but is not");
    text.resize(text.size() - outLeft);
    return text;
}

std::string withDecimalPoint(std::string_view word)
{
    std::string spelling(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace(spelling, ',', '.');
    return spelling;
}

bool isSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }
} // namespace

std::string decodedText(std::string bytes)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return fromUtf16(std::move(bytes));
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

void appendNumber(std::string& text, double number)
{
    char digits[32] = {' '};
    const bool isWhole = std::abs(number) < 1e15 && number == std::floor(number);
    text.append(digits, isWhole ? std::to_chars(digits + 1, std::end(digits), static_cast<long long>(number)).ptr
                                : std::to_chars(digits + 1, std::end(digits), number).ptr);
}

TextLines::TextLines(std::string_view text, const Job& job, Syntax syntax, std::string part)
    : _rest(text), _job(job), _syntax(syntax), _part(std::move(part))
{}

std::string_view TextLines::takeLine()
{
    std::size_t end = 0;
    while (end < _rest.size() && _rest[end] != '\n' && _rest[end] != '\r') ++end;
    const std::string_view line = _rest.substr(0, end);
    _rest.remove_prefix(end);
    if (!_rest.empty()) _rest.remove_prefix(_rest.starts_with("\r\n") ? 2 : 1);
    ++_lineNumber;
    return line;
}

void TextLines::addWords(std::string_view line)
{
    for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1)
    {
        for (end = start; end < line.size() && !isSpace(line[end]);) ++end;
        if (end > start) _words.push_back(line.substr(start, end - start));
    }
}

bool TextLines::next()
{
    _words.clear();
    for (bool continues = false; (continues || _words.empty()) && !_rest.empty();)
    {
        std::string_view line = osg::text::trimmed(takeLine());
        if (_syntax == Wavefront && line.starts_with('#')) line = {};
        continues = _syntax == Wavefront && line.ends_with('\\');
        addWords(line.substr(0, line.size() - (continues ? 1 : 0)));
    }
    if (_syntax == Wavefront && !_words.empty())
    {
        // 3ds Max names its materials "Material #25", so there only a mark that stands alone starts a comment.
        const bool isNamed = _words[0].size() > 2 || _words[0] == "g" || _words[0] == "o";
        const auto startsComment = [&](std::string_view word) { return isNamed ? word == "#" : word[0] == '#'; };
        _words.erase(std::find_if(_words.begin() + 1, _words.end(), startsComment), _words.end());
    }
    _keyword = osg::text::lowerCase((*this)[0]);
    return !_words.empty();
}

std::string TextLines::from(std::size_t index) const
{
    if (index >= size()) return {};
    std::string words(_words[index].data(), _words.back().data() + _words.back().size());
    std::ranges::replace_if(words, isSpace, ' ');
    return words;
}

bool TextLines::isNumber(std::size_t index) const
{
    return osg::text::toNumber<double>(withDecimalPoint((*this)[index])).has_value();
}

double TextLines::number(std::size_t index) const
{
    if (index >= size()) fail("a number is missing");
    const std::string spelling = withDecimalPoint(_words[index]);
    double value = 0;
    const auto [end, error] = std::from_chars(spelling.data(), spelling.data() + spelling.size(), value);
    const std::string_view tail(end, spelling.data() + spelling.size());
    if (error == std::errc() && tail.empty()) return value;

    // A second mark makes it ambiguous. Other tails, as in "-1.#IND", are passed over by most readers.
    const std::string quoted = '"' + std::string(_words[index].substr(0, 40)) + '"';
    if (error != std::errc() || tail.find('.') != tail.npos) fail(quoted + " is not a number");
    if (!std::exchange(_hasWarned, true)) _job.warn(place() + "only the start of " + quoted + " is a number");
    return value;
}

void TextLines::appendNumbers(std::string& text, std::size_t first, std::size_t count) const
{
    for (std::size_t i = first; i < first + count; ++i) appendNumber(text, number(i));
}

std::string TextLines::place() const
{
    return (_part.empty() ? "" : _part + ", ") + "line " + std::to_string(_lineNumber) + ": ";
}

void TextLines::fail(const std::string& cause) const { throw ModelError(place() + cause); }
} // namespace osgPlugins::models
