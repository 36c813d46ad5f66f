#include "Fields.h"

#include "osgDB/serialization/FileFormat.h"

namespace osgDB::dotosg
{

namespace
{

Failure unexpected(const Field& token, const Value& value)
{
    return Failure(std::string("expected ") + value.expectation() + ", but found " +
                   serialization::excerpt(token.getText()));
}

Failure cycleThrough(const osg::Object& object)
{
    return Failure(describe(object) + " contains itself, which makes a cycle");
}

bool startsLikeNumber(const Field& token)
{
    const std::size_t first = token.getText().find_first_not_of("+-.");
    return token.isValid() && first < 3 && token.getText()[first] >= '0' && token.getText()[first] <= '9';
}

} // namespace

bool Fields::run(const std::function<void(Fields&)>& description)
{
    const std::size_t start = reading() ? _in->getNumFieldsPassed() : 0;
    try
    {
        description(*this);
        return writing() || _in->getNumFieldsPassed() != start;
    }
    catch (const Failure& failure)
    {
        reading() ? _in->fail(failure.what()) : Writing::of(*_out).fail(*_out, failure.what());
        return false;
    }
}

void Fields::later(std::string_view key, std::function<void(Fields&)> action)
{
    Reading::of(*_in).later(key, [&input = *_in, action = std::move(action)] { Fields(input).run(action); });
}

void Fields::lose(const std::string& what, const osg::Object& owner)
{
    Writing::of(*_out).warn("the .osg format cannot hold " + what, " (in " + describe(owner) + ')');
}

/// The number of tokens that the field takes, or 0 if it is not there. None is passed.
int Fields::match(std::string_view keyword, Values values)
{
    int pos = keyword.empty() ? 0 : 1;
    for (const Value& value : values)
        for (std::size_t i = 0; i < value.count(); ++i, ++pos)
        {
            const Field& token = (*_in)[pos];
            if (value.parse(token, i)) continue;
            if (pos > 0 && value.isNumeric() && startsLikeNumber(token) && !token.isFloat())
                throw unexpected(token, value);
            return 0;
        }
    return pos;
}

bool Fields::line(std::string_view keyword, Values values, std::string_view ending)
{
    if (writing()) writeLine(keyword, values, ending);
    const int length = reading() ? match(keyword, values) : 0;
    if (length > 0) *_in += length;
    return length > 0;
}

void Fields::print(std::string& text, const Value& value)
{
    Writing& writing = Writing::of(*_out);
    for (std::size_t i = 0; i < value.count(); ++i)
    {
        if (!text.empty()) text += ' ';
        if (!value.print(text, i, {writing.digits, !writing.compatible}))
            writing.warn("NaN is written as 0, as OpenSceneGraph 3.6.5 cannot read it");
    }
}

void Fields::writeLine(std::string_view keyword, Values values, std::string_view ending)
{
    std::string text(keyword);
    for (const Value& value : values) print(text, value);
    _out->indent() << text.append(ending).append("\n");
}

void Fields::take(const Value& value)
{
    for (std::size_t i = 0; i < value.count(); ++i, ++*_in)
        if (!value.parse((*_in)[0], i)) throw unexpected((*_in)[0], value);
}

void Fields::values(Values values)
{
    if (writing()) return writeLine({}, values, {});
    for (const Value& value : values) take(value);
}

void Fields::hint(std::string_view keyword, unsigned int count) { field(keyword, {spelt(Value::LooseHex, count)}); }

bool Fields::open(std::string_view keyword, Values head, unsigned int* spare)
{
    if (writing())
    {
        writeLine(keyword, head, " {");
        _out->moveIn();
        return true;
    }
    int length = at(keyword) ? match(keyword, head) : 0;
    if (length == 0) return false;
    unsigned int number = 0;
    if (spelt(Value::LooseHex, number).parse((*_in)[length], 0)) ++length;
    if (!(*_in)[length].isOpenBracket()) return false;
    if (spare) *spare = number;
    *_in += length + 1;
    return true;
}

bool Fields::more()
{
    const Field& token = (*_in)[0];
    if (!token.getStr()) throw Failure("the block has no closing brace");
    if (!token.isCloseBracket()) return true;
    ++*_in;
    return false;
}

void Fields::close()
{
    _out->moveOut();
    _out->indent() << "}\n";
}

void Fields::numberBlock(const Layout& layout, const void* data, std::size_t size, const Resize& resize)
{
    const auto elements = [&](std::size_t first, std::size_t count) {
        void* start = static_cast<char*>(const_cast<void*>(data)) + first * layout.components * layout.width;
        return Value(layout.kind, start, layout.width, count * layout.components);
    };
    if (writing())
    {
        const std::size_t perLine = layout.components > 1 ? 1 : std::max(_out->getNumIndicesPerLine(), 1);
        for (std::size_t i = 0; i < size; i += perLine) values({elements(i, std::min(perLine, size - i))});
        return close();
    }

    // The stated size is believed only as far as the numbers read so far bear it out.
    constexpr std::size_t firstRoom = 4096;
    std::size_t count = 0, room = 0;
    for (; more(); ++count)
    {
        if (count == room)
        {
            room = count < size ? std::min(size, std::max(firstRoom, count * 8)) : count * 2 + 16;
            data = resize(room);
        }
        take(elements(count, 1));
    }
    resize(count);
}

bool Fields::matrix(std::string_view keyword, osg::Matrixd& matrix)
{
    if (!open(keyword)) return false;
    for (int row = 0; row < 4; ++row)
    {
        // A matrix was once an object.
        std::string ignored;
        while (old("DataVariance", {spelt(Value::Word, ignored)}) || old("UniqueID", {spelt(Value::Word, ignored)}) ||
               old("name", {ignored}))
            continue;
        values({Value(&matrix(row, 0), 4)});
    }
    if (writing()) close();
    if (reading() && more()) throw Failure("a matrix has more than 16 numbers");
    return reading();
}

bool Fields::code(std::string_view keyword, std::string& source)
{
    std::vector<std::string> lines;
    for (std::size_t start = 0, end = 0; writing() && start < source.size(); start = end + 1)
    {
        end = std::min(source.find('\n', start), source.size());
        lines.push_back(source.substr(start, end - start));
    }
    const bool isRead = list(keyword, Uncounted, lines, [&](std::string& text) {
        values({spelt(reading() ? Value::Word : Value::Quoted, text)});
    });
    if (isRead)
    {
        source.clear();
        for (const std::string& text : lines) source += text + '\n';
    }
    // The format ends every line. OpenSceneGraph passes over this word of ours.
    if (!source.empty() && (writing() ? source.back() != '\n' : isRead) && field("noFinalLineEnd", {}))
        source.pop_back();
    return isRead;
}

osg::Object* Fields::readObject(const basic_type_wrapper& wanted)
{
    osg::Object* object = _in->readObjectOfType(wanted);
    const Reading& reading = Reading::of(*_in);
    if (reading.failed()) throw Failure("");
    if (object && reading.nesting.isOpen(*object)) throw cycleThrough(*object);
    return object;
}

void Fields::writeObject(const osg::Object& object)
{
    const Writing& writing = Writing::of(*_out);
    if (writing.nesting.isOpen(object)) throw cycleThrough(object);
    _out->writeObject(object);
    if (writing.failed()) throw Failure("");
}

} // namespace osgDB::dotosg
