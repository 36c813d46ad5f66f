#include <osgDB/Input>

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace osgDB
{

namespace
{

std::string_view withoutSign(std::string_view token)
{
    return token.substr(token.starts_with('-') || token.starts_with('+') ? 1 : 0);
}

bool startsAsHex(std::string_view digits) { return digits.starts_with("0x") || digits.starts_with("0X"); }

bool consistsOf(std::string_view text, const char* allowed)
{
    return !text.empty() && text.find_first_not_of(allowed) == text.npos;
}

template<class T, class... Base> bool parseAll(std::string_view text, T& value, Base... base)
{
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc() && stop == text.data() + text.size();
}

bool parseBits(std::string_view token, unsigned int& value)
{
    const std::string_view digits = withoutSign(token);
    const bool negative = token.starts_with('-');
    const bool octal = digits.size() > 1 && digits[0] == '0' && consistsOf(digits, "01234567");
    unsigned int magnitude = 0;
    if (!(startsAsHex(digits) ? parseAll(digits.substr(2), magnitude, 16)
                              : parseAll(digits, magnitude, octal ? 8 : 10)))
        return false;
    if (negative && magnitude > 0x80000000u) return false;
    value = negative ? 0 - magnitude : magnitude;
    return true;
}

/// What from_chars does not take: hexadecimal, numbers beyond the type's range, and the words of Microsoft's runtime.
template<class Real> bool parseRareMagnitude(std::string_view digits, Real& value)
{
    using Limits = std::numeric_limits<Real>;
    if (unsigned int bits = 0; startsAsHex(digits) && parseBits(digits, bits))
        value = static_cast<Real>(bits);
    else if (digits.starts_with("1.#"))
        value = digits.starts_with("1.#INF") ? Limits::infinity() : Limits::quiet_NaN();
    else if (const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
             error == std::errc::result_out_of_range && stop == digits.data() + digits.size())
        value = digits.find('-') != digits.npos || digits.starts_with("0.") ? 0 : Limits::infinity();
    else
        return false;
    return true;
}

template<class Real> bool parseReal(std::string_view token, Real& value)
{
    const std::string_view digits = withoutSign(token);
    Real magnitude = 0;
    if (digits.starts_with('-') || !(parseAll(digits, magnitude) || parseRareMagnitude(digits, magnitude)))
        return false;
    value = token.starts_with('-') ? -magnitude : magnitude;
    return true;
}

Field::FieldType typeOfToken(std::string_view token, bool withinQuotes)
{
    if (token.empty()) return Field::BLANK;
    if (withinQuotes) return Field::STRING;
    if (token == "{") return Field::OPEN_BRACKET;
    if (token == "}") return Field::CLOSE_BRACKET;

    const std::string_view digits = withoutSign(token);
    if (!consistsOf(digits.substr(0, 1), "0123456789.")) return Field::WORD;
    if (startsAsHex(digits) ? consistsOf(digits.substr(2), "0123456789abcdefABCDEF") : consistsOf(digits, "0123456789"))
        return Field::INTEGER;
    double value = 0;
    return parseReal(token, value) ? Field::REAL : Field::WORD;
}

} // namespace

Field& Field::operator=(const Field&) = default;

void Field::reset()
{
    _text.clear();
    _line = 0;
    _noNestedBrackets = 0;
    setWithinQuotes(false);
}

void Field::addChar(char c)
{
    _text += c;
    _fieldType = UNINITIALISED;
}

void Field::setWithinQuotes(bool withinQuotes)
{
    _withinQuotes = withinQuotes;
    _fieldType = UNINITIALISED;
}

Field::FieldType Field::getFieldType() const
{
    if (_fieldType == UNINITIALISED) _fieldType = typeOfToken(_text, _withinQuotes);
    return _fieldType;
}

Field::FieldType Field::calculateFieldType(const char* text, bool withinQuotes)
{
    return typeOfToken(text ? text : "", withinQuotes);
}

bool Field::matchString(const char* text, int length) const
{
    return text && isString() && std::strncmp(_text.c_str(), text, length) == 0;
}

char* Field::takeStr()
{
    char* copy = getStr() ? new char[_text.size() + 1] : nullptr;
    if (copy) std::memcpy(copy, _text.c_str(), _text.size() + 1);
    reset();
    return copy;
}

bool Field::getUInt(unsigned int& value) const { return !_withinQuotes && parseBits(_text, value); }

bool Field::getInt(int& value) const
{
    unsigned int bits = 0;
    if (!getUInt(bits)) return false;
    value = static_cast<int>(bits);
    return true;
}

bool Field::matchInt(int value) const
{
    int own = 0;
    return getInt(own) && own == value;
}

bool Field::getFloat(float& value) const { return !_withinQuotes && parseReal(_text, value); }
bool Field::getFloat(double& value) const { return !_withinQuotes && parseReal(_text, value); }

bool Field::isFloat() const
{
    double own = 0;
    return getFloat(own);
}

bool Field::matchFloat(float value) const
{
    float own = 0;
    return getFloat(own) && own == value;
}

} // namespace osgDB
