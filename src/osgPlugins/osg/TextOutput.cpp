#include "TextOutput.h"

#include "osgDB/serialization/ClassPlan.h"

namespace native
{

TextOutput::TextOutput(std::ostream& stream, int precision, const char* firstBytes)
    : BufferedOutput(stream), _precision(std::min(precision, 40))
{
    _pending = firstBytes;
}

void TextOutput::indentIfDue()
{
    if (std::exchange(_atLineStart, false)) _pending.append(static_cast<std::size_t>(std::max(_indent, 0)), ' ');
}

void TextOutput::separate()
{
    indentIfDue();
    // A bracket has no space of its own after it.
    if (!_pending.empty() && _pending.back() != ' ' && _pending.back() != '\n') _pending += ' ';
}

void TextOutput::put(Item, std::string_view token)
{
    separate();
    _pending.append(token).push_back(' ');
}

void TextOutput::endLine()
{
    indentIfDue();
    _pending += '\n';
    _atLineStart = true;
    flushIfLarge();
}

void TextOutput::writeMark(const osgDB::ObjectMark& mark)
{
    if (mark._indentDelta < 0) _indent += mark._indentDelta;
    separate();
    if (mark._indentDelta > 0) _indent += mark._indentDelta;
    _pending += mark._name;
}

void TextOutput::writeStream(std::ostream& (*manipulator)(std::ostream&))
{
    if (isEndl(manipulator)) endLine();
}

void TextOutput::writeBase(std::ios_base& (*manipulator)(std::ios_base&))
{
    _hex = (manipulator(_flags).flags() & std::ios::basefield) == std::ios::hex;
}

void TextOutput::writeGLenum(const osgDB::ObjectGLenum& value)
{
    osgDB::serialization::wrappers().findLookup("GL").write(*_outputStream, static_cast<int>(value.get()));
}

void TextOutput::writeProperty(const osgDB::ObjectProperty& property)
{
    if (property._mapProperty)
        osgDB::serialization::wrappers().findLookup(property._name).write(*_outputStream, property.get());
    else
        put(Item::Keyword, property._name);
}

void TextOutput::writeWrappedString(const std::string& text)
{
    std::string wrapped = "\"";
    wrapped.reserve(text.size() + 2);
    for (char c : text)
    {
        if (c == '"' || c == '\\') wrapped += '\\';
        wrapped += c;
    }
    put(Item::Value, wrapped += '"');
}

} // namespace native
