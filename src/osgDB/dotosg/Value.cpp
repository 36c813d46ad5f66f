#include "Value.h"

#include <osgDB/Input>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace osgDB::dotosg
{

namespace
{

bool parseFlag(const Field& token, bool& flag)
{
    const std::string& text = token.getText();
    int number = 0;
    if (token.isQuotedString()) return false;
    if (text == "TRUE" || text == "ON")
        number = 1;
    else if (text != "FALSE" && text != "OFF" && !token.getInt(number))
        return false;
    flag = number != 0;
    return true;
}

bool parseBareHex(const Field& token, unsigned int& bits)
{
    const std::string& text = token.getText();
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    return error == std::errc() && stop == text.data() + text.size();
}

template<class T, class... Format> void appendNumber(std::string& line, T value, Format... format)
{
    char digits[64];
    line.append(digits, std::to_chars(digits, std::end(digits), value, format...).ptr);
}

template<class Real> bool appendReal(std::string& line, Real value, const Precision& precision)
{
    const bool isBarred = std::isnan(value) && !precision.allowsNaN;
    // OpenSceneGraph drops the word "inf", and reads a number beyond the range as infinity.
    if (std::isinf(value))
        line += value < 0 ? "-1e999" : "1e999";
    else if (isBarred)
        line += '0';
    else if (precision.digits > 0)
        appendNumber(line, value, std::chars_format::general, precision.digits);
    else
        appendNumber(line, value);
    return !isBarred;
}

void appendText(std::string& line, const std::string& text, bool mayBeBare)
{
    const auto isPlain = [](char c) { return c > ' ' && c < 127 && !std::strchr("{}\"'", c); };
    if (mayBeBare && std::ranges::all_of(text, isPlain) && Field::calculateFieldType(text.c_str()) == Field::WORD)
        line += text;
    else
        line += inQuotes(text);
}

} // namespace

std::string inQuotes(std::string_view text)
{
    std::string token = "\"";
    for (const char c : text)
    {
        if (c == '"' || c == '\\') token += '\\';
        token += c;
    }
    return token + '"';
}

Names::Names(std::string_view list, std::initializer_list<int> values, std::string_view prefix)
{
    for (const int value : values)
    {
        list.remove_prefix(list.find_first_not_of(", "));
        const std::string_view name = list.substr(0, list.find_first_of(", "));
        _entries.emplace_back(name.substr(prefix.size()), value);
        list.remove_prefix(name.size());
    }
}

Names Names::with(const Names& more) const
{
    Names all = *this;
    all._entries.insert(all._entries.end(), more._entries.begin(), more._entries.end());
    return all;
}

const Names::Entry* Names::find(std::string_view name) const
{
    const auto found = std::ranges::find(_entries, name, &Entry::first);
    return found == _entries.end() ? nullptr : &*found;
}

const Names::Entry* Names::find(int value) const
{
    const auto found = std::ranges::find(_entries, value, &Entry::second);
    return found == _entries.end() ? nullptr : &*found;
}

const char* Value::expectation() const
{
    if (_kind == Real) return "a number";
    if (isNumeric()) return _width == 1 ? "an 8-bit integer" : _width == 2 ? "a 16-bit integer" : "an integer";
    if (_kind <= OneZero) return "TRUE or FALSE";
    return _kind == Quoted ? "a string in quotes" : _kind == Word ? "a word or string" : "a known name";
}

/// A negative number wraps in an unsigned variable, and a large one in a signed variable, if the bits fit.
bool Value::parseInteger(const Field& token, void* target) const
{
    unsigned int bits = 0;
    const bool isBare = (_kind == BareHex || (_kind == LooseHex && !token.isInt())) && parseBareHex(token, bits);
    if (!isBare && !token.getUInt(bits)) return false;
    if (_width < sizeof(bits) && bits >> 8 * _width != 0 && ~bits >> (8 * _width - 1) != 0) return false;

    if (_width == 1) *static_cast<unsigned char*>(target) = static_cast<unsigned char>(bits);
    if (_width == 2) *static_cast<unsigned short*>(target) = static_cast<unsigned short>(bits);
    if (_width == 4) *static_cast<unsigned int*>(target) = bits;
    return true;
}

bool Value::parseName(const Field& token, void* target) const
{
    int value = 0;
    if (const Names::Entry* entry = _names->find(token.getText()))
        value = entry->second;
    else if (!token.getInt(value) || (_kind == Enumerator && !_names->find(value)))
        return false;
    std::memcpy(target, &value, sizeof(value));
    return true;
}

bool Value::parse(const Field& token, std::size_t component) const
{
    void* target = static_cast<char*>(_data) + component * _width;
    if (_kind == Real)
        return _width == sizeof(float) ? token.getFloat(*static_cast<float*>(target))
                                       : token.getFloat(*static_cast<double*>(target));
    if (isNumeric()) return parseInteger(token, target);
    if (_kind <= OneZero) return parseFlag(token, *static_cast<bool*>(target));
    if (_names) return parseName(token, target);

    const bool isBareText = _kind == Word && token.isString() && !token.isOpenBracket() && !token.isCloseBracket();
    if (!isBareText && !token.isQuotedString()) return false;
    *static_cast<std::string*>(target) = token.getText();
    return true;
}

long long Value::integerAt(const void* source) const
{
    const auto as = [source](auto value) {
        std::memcpy(&value, source, sizeof(value));
        return static_cast<long long>(value);
    };
    if (_width == 1) return _kind == Signed ? as(std::int8_t()) : as(std::uint8_t());
    if (_width == 2) return _kind == Signed ? as(std::int16_t()) : as(std::uint16_t());
    return _kind == Signed ? as(std::int32_t()) : as(std::uint32_t());
}

bool Value::print(std::string& line, std::size_t component, const Precision& precision) const
{
    const void* source = static_cast<const char*>(_data) + component * _width;
    switch (_kind)
    {
    case Real:
        return _width == sizeof(float) ? appendReal(line, *static_cast<const float*>(source), precision)
                                       : appendReal(line, *static_cast<const double*>(source), precision);
    case TrueFalse: line += *static_cast<const bool*>(source) ? "TRUE" : "FALSE"; break;
    case OnOff: line += *static_cast<const bool*>(source) ? "ON" : "OFF"; break;
    case Quoted:
    case Word: appendText(line, *static_cast<const std::string*>(source), _kind == Word); break;
    case Enumerator:
    case Constant:
        // OpenSceneGraph reads the number of a texture format only in decimal.
        if (const Names::Entry* entry = _names->find(static_cast<int>(integerAt(source))))
            line += entry->first;
        else
            appendNumber(line, integerAt(source));
        break;
    case Hex: line += "0x"; [[fallthrough]];
    case BareHex: appendNumber(line, integerAt(source), 16); break;
    default: appendNumber(line, integerAt(source));
    }
    return true;
}

} // namespace osgDB::dotosg
