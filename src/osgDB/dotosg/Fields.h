#pragma once

#include "Reading.h"
#include "Value.h"
#include "Writing.h"

#include <osg/Array>

#include <stdexcept>

namespace osgDB::dotosg
{

/// Ends a read or a write. It is caught before it can reach an application's wrapper.
struct Failure : std::runtime_error
{
    using std::runtime_error::runtime_error;
};

/// Moves fields between a file and an object, in one direction or the other, so that one function describes a class
/// for both. When writing, the function runs once and each call writes. When reading, it runs until the record ends,
/// and each call takes its field only if that is at the current token. A call gives true if it has read something.
class Fields
{
public:
    using Values = std::initializer_list<Value>;

    /// Whether the head of a list is written with the number of items. Reading never needs it.
    enum Count
    {
        Uncounted,
        Counted
    };

    explicit Fields(Input& input) : _in(&input) {}
    explicit Fields(Output& output) : _out(&output) {}

    bool reading() const { return _in != nullptr; }
    bool writing() const { return _out != nullptr; }
    Input& in() const { return *_in; }
    Output& out() const { return *_out; }
    const Options* options() const { return reading() ? _in->getOptions() : _out->getOptions(); }

    /// Whether it is this keyword's turn: always when writing.
    bool at(std::string_view keyword) const
    {
        return writing() || ((*_in)[0].getText() == keyword && !(*_in)[0].isQuotedString());
    }

    /// A keyword, which may be empty, and its values. Values that do not suit leave the field to other wrappers,
    /// except for a number that is misspelt. The variables may have changed even so.
    bool field(std::string_view keyword, Values values)
    {
        return (keyword.empty() || at(keyword)) && line(keyword, values);
    }
    /// A field that is read and never written.
    bool old(std::string_view keyword, Values values) { return reading() && field(keyword, values); }
    /// Values that have to be there.
    void values(Values values);
    /// A keyword and a number that reading has no use for.
    void hint(std::string_view keyword, unsigned int count);

    /// A field and a '{'. True when writing too. When reading, an integer before the brace goes to `spare`.
    bool open(std::string_view keyword, Values head = {}, unsigned int* spare = nullptr);
    /// For reading: false at the '}', which it passes.
    bool more();
    /// For writing.
    void close();

    /// A block of further fields, which `body` describes.
    template<class Body> bool block(std::string_view keyword, Values head, Body body)
    {
        if (!open(keyword, head)) return false;
        if (writing())
        {
            body();
            close();
            return false;
        }
        while (more())
        {
            const std::size_t start = _in->getNumFieldsPassed();
            body();
            if (_in->getNumFieldsPassed() == start) Reading::of(*_in).passOver(*_in, nullptr);
        }
        return true;
    }

    /// A block of items, one to the line. `each` calls values() for one. Reading replaces the items.
    template<class Items, class Each> bool list(std::string_view keyword, Count count, Items& items, Each each)
    {
        auto size = static_cast<unsigned int>(items.size());
        if (!(writing() && count == Counted ? open(keyword, {size}) : open(keyword))) return false;
        if (writing())
        {
            for (auto& item : items) each(item);
            close();
            return false;
        }
        for (items.clear(); more();) each(items.emplace_back());
        return true;
    }

    template<class Items> bool list(std::string_view keyword, Count count, Items& items)
    {
        return list(keyword, count, items, [this](auto& item) { values({item}); });
    }

    /// The numbers of a block that has been opened, and its end. `expected` is only a hint.
    template<class T> void numbers(std::vector<T>& items, std::size_t expected)
    {
        const auto resize = [&](std::size_t size) {
            items.reserve(size);
            items.resize(size);
            return static_cast<void*>(items.data());
        };
        numberBlock({Value::kindOf<T>(), sizeof(T), 1}, items.data(), writing() ? items.size() : expected, resize);
    }

    bool matrix(std::string_view keyword, osg::Matrixd& matrix);
    /// A block of lines in quotes.
    bool code(std::string_view keyword, std::string& source);

    /// A field, then an array or a "Use" of one. `stored` is not null when writing. Gives null unless it has read one.
    /// Integers that the format has no type for are written as reals, as fractions of their range with `normalize`.
    osg::ref_ptr<osg::Array> array(std::string_view keyword, Values head, const osg::Array* stored,
                                   bool normalize = false);

    /// A record or a "Use". Writes nothing for null or for an object that has no record.
    template<class T> osg::ref_ptr<T> object(const T* stored = nullptr)
    {
        if (reading()) return dynamic_cast<T*>(readObject(type_wrapper<T>()));
        if (stored) writeObject(*stored);
        return nullptr;
    }

    /// Objects in a row: writes `get(i)` for each of `count`, or calls `add` with each that it reads.
    template<class T, class Get, class Add> void objects(unsigned int count, Get get, Add add)
    {
        for (unsigned int i = 0; writing() && i < count; ++i) object<T>(get(i));
        while (const osg::ref_ptr<T> read = object<T>()) add(read.get());
    }

    /// An object in a block of its own, which is written only if it would not be empty.
    template<class T> osg::ref_ptr<T> wrapped(std::string_view keyword, const T* stored)
    {
        osg::ref_ptr<T> last;
        if (reading() || canWrite(stored))
            block(keyword, {}, [&] {
                if (const osg::ref_ptr<T> read = object(stored)) last = read;
            });
        return last;
    }

    /// For writing: false for null, and after a warning for an object that has no record.
    bool canWrite(const osg::Object* object) { return object && Writing::of(*_out).planFor(*object); }
    /// For writing: warns of something that the format has no place for.
    void lose(const std::string& what, const osg::Object& owner);
    /// For reading.
    void warn(const std::string& text) { Reading::of(*_in).warn(*_in, text); }
    bool isFirstPass() const { return reading() && Reading::of(*_in).isFirstPass(); }
    /// For reading: runs the action when the whole record has been read. It replaces one with the same key.
    void later(std::string_view key, std::function<void(Fields&)> action);

    /// Runs a description for one wrapper, and hands a Failure to the Input or Output. True if it has read or written.
    bool run(const std::function<void(Fields&)>& description);

private:
    struct Layout
    {
        Value::Kind kind;
        std::size_t width;
        std::size_t components;
    };
    /// Makes room for so many elements, and gives the first.
    using Resize = std::function<void*(std::size_t)>;

    bool line(std::string_view keyword, Values values, std::string_view ending = {});
    int match(std::string_view keyword, Values values);
    void writeLine(std::string_view keyword, Values values, std::string_view ending);
    void print(std::string& text, const Value& value);
    void take(const Value& value);
    void numberBlock(const Layout& layout, const void* data, std::size_t size, const Resize& resize);
    osg::ref_ptr<osg::Array> readArray();
    void writeArray(std::string_view keyword, Values head, const osg::Array& array, bool normalize);
    osg::Object* readObject(const basic_type_wrapper& wanted);
    void writeObject(const osg::Object& object);

    Input* _in = nullptr;
    Output* _out = nullptr;
};

} // namespace osgDB::dotosg
