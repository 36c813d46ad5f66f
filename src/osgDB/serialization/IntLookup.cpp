#include <osgDB/BaseSerializer>

#include "FileFormat.h"

#include <cstdlib>

namespace osgDB
{

void split(const std::string& text, StringList& list, char separator)
{
    for (std::size_t start = 0; start < text.size();)
    {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (end > start) list.push_back(text.substr(start, end - start));
        start = end + 1;
    }
}

IntLookup::IntLookup(const char* list)
{
    StringList entries;
    split(list, entries);
    Value value = -1;
    for (const std::string& entry : entries)
    {
        const std::size_t equals = entry.find('=');
        value =
            equals == std::string::npos ? value + 1 : static_cast<Value>(std::strtol(&entry[equals + 1], nullptr, 0));
        add(entry.substr(0, equals).c_str(), value);
    }
}

void IntLookup::add(const char* name, Value value)
{
    _stringToValue[name] = value;
    _valueToString[value] = name;
}

void IntLookup::add2(const char* oldName, const char* newName, Value value)
{
    add(oldName, value);
    add(newName, value);
}

IntLookup::Value IntLookup::getValue(const char* name)
{
    const auto found = _stringToValue.find(name);
    return found != _stringToValue.end() ? found->second : serialization::leadingNumber(name);
}

const std::string& IntLookup::getString(Value value)
{
    if (const auto found = _valueToString.find(value); found != _valueToString.end()) return found->second;
    // Kept apart from the table, which other threads may be reading.
    thread_local std::map<Value, std::string> numbers;
    return numbers.try_emplace(value, std::to_string(value)).first->second;
}

IntLookup::Value IntLookup::parse(InputStream& is, const std::string& name) const
{
    if (const auto found = _stringToValue.find(name); found != _stringToValue.end()) return found->second;
    long long number = 0;
    const char* end = name.data() + name.size();
    const bool hex = name.starts_with("0x");
    if (std::from_chars(name.data() + (hex ? 2 : 0), end, number, hex ? 16 : 10).ptr != end)
        is.warn("the unknown name " + serialization::excerpt(name) + " is read as " + std::to_string(number));
    return static_cast<Value>(number);
}

IntLookup::Value IntLookup::read(InputStream& is) const
{
    if (is.isBinary())
    {
        Value value = 0;
        is >> value;
        return value;
    }
    std::string name;
    is >> name;
    return parse(is, name);
}

void IntLookup::write(OutputStream& os, Value value) const
{
    if (os.isBinary())
        os << value;
    else if (const auto found = _valueToString.find(value); found != _valueToString.end())
        os << found->second;
    else
        os << std::to_string(value);
}

IntLookup::Value IntLookup::readFlags(InputStream& is) const
{
    if (is.isBinary()) return read(is);
    std::string joined;
    is >> joined;
    StringList names;
    split(joined, names, '|');
    Value value = 0;
    for (const std::string& name : names)
        if (name != "NONE" || _stringToValue.contains(name)) value |= parse(is, name);
    return value;
}

void IntLookup::writeFlags(OutputStream& os, Value value) const
{
    if (os.isBinary() || _valueToString.contains(value)) return write(os, value);
    std::string joined;
    Value unnamed = value;
    for (const auto& [bits, name] : _valueToString)
    {
        if (bits == 0 || (value & bits) != bits) continue;
        joined += '|' + name;
        unnamed &= ~bits;
    }
    if (unnamed != 0) joined += '|' + std::to_string(unnamed);
    os << (joined.empty() ? "NONE" : joined.substr(1));
}

} // namespace osgDB
