#include <osgDB/Input>

#include <algorithm>

namespace osgDB
{

namespace
{

bool getItem(const Field& field, int& value) { return field.getInt(value); }
bool getItem(const Field& field, unsigned int& value) { return field.getUInt(value); }
bool getItem(const Field& field, float& value) { return field.getFloat(value); }
bool getItem(const Field& field, double& value) { return field.getFloat(value); }

bool getItem(const Field& field, std::string& value)
{
    value = field.getText();
    return field.getStr() != nullptr;
}

/// Stores all the items or none.
template<int Count, class T> bool readItems(FieldReaderIterator& tokens, const char* keyword, T* target)
{
    if (keyword && !tokens[0].matchWord(keyword)) return false;
    const int first = keyword ? 1 : 0;
    T items[Count] = {};
    for (int i = 0; i < Count; ++i)
        if (!getItem(tokens[first + i], items[i])) return false;
    std::copy_n(items, Count, target);
    tokens += first + Count;
    return true;
}

bool fitsPatternItem(const Field& field, std::string_view item)
{
    if (item == "%i") return field.isInt();
    if (item == "%f") return field.isFloat();
    if (item == "%s") return field.isQuotedString();
    if (item.starts_with('%')) return field.isWord();
    return field.isValid() && field.getText().starts_with(item);
}

} // namespace

FieldReaderIterator::FieldReaderIterator() = default;
FieldReaderIterator::FieldReaderIterator(const FieldReaderIterator& other) { *this = other; }
FieldReaderIterator::~FieldReaderIterator() = default;

FieldReaderIterator& FieldReaderIterator::operator=(const FieldReaderIterator& other)
{
    if (this == &other) return *this;
    _reader = other._reader;
    _queue.clear();
    for (std::size_t i = 0; i < other._numAhead; ++i) _queue.push_back(std::make_unique<Field>(*other._queue[i]));
    _numAhead = other._numAhead;
    _numPassed = other._numPassed;
    return *this;
}

void FieldReaderIterator::attach(std::istream* input)
{
    _numAhead = 0;
    _reader.attach(input);
}

void FieldReaderIterator::detach()
{
    _numAhead = 0;
    _reader.detach();
}

bool FieldReaderIterator::eof() const
{
    // Only a look at the stream can tell whether more than spaces are left.
    const_cast<FieldReaderIterator*>(this)->field(0);
    return _numAhead == 0;
}

Field& FieldReaderIterator::lookAhead(int pos)
{
    while (pos >= 0)
    {
        if (_numAhead == _queue.size()) _queue.push_back(std::make_unique<Field>());
        if (!_reader.readField(*_queue[_numAhead])) break;
        if (_numAhead++ == static_cast<std::size_t>(pos)) return *_queue[pos];
    }
    _blank.reset();
    return _blank;
}

void FieldReaderIterator::insert(int pos, Field* added)
{
    if (!added) return;
    field(pos - 1);
    _queue.emplace(_queue.begin() + std::min<std::size_t>(std::max(pos, 0), _numAhead), added);
    ++_numAhead;
}

void FieldReaderIterator::insert(int pos, const char* text)
{
    if (!text) return;
    auto* added = new Field;
    for (const char c : std::string_view(text)) added->addChar(c);
    added->setNoNestedBrackets(field(pos).getNoNestedBrackets());
    insert(pos, added);
}

FieldReaderIterator& FieldReaderIterator::operator++()
{
    field(0);
    if (_numAhead == 0) return *this;
    // The field that is passed becomes a spare one, and keeps its memory.
    for (std::size_t i = 1; i < _numAhead; ++i) _queue[i - 1].swap(_queue[i]);
    --_numAhead;
    ++_numPassed;
    return *this;
}

FieldReaderIterator& FieldReaderIterator::operator+=(int count)
{
    for (; count > 0; --count) ++*this;
    return *this;
}

void FieldReaderIterator::advanceOverCurrentFieldOrBlock()
{
    if (field(0).isOpenBracket()) advanceToEndOfCurrentBlock();
    ++*this;
}

void FieldReaderIterator::advanceToEndOfCurrentBlock() { advanceToEndOfBlock(field(0).getNoNestedBrackets()); }

void FieldReaderIterator::advanceToEndOfBlock(int depth)
{
    while (field(0).getNoNestedBrackets() >= depth && _numAhead > 0) ++*this;
}

bool FieldReaderIterator::matchSequence(const char* pattern)
{
    if (!pattern) return false;
    int pos = 0;
    for (std::string_view rest = pattern; !rest.empty();)
    {
        const std::string_view item = rest.substr(0, rest.find(' '));
        if (!item.empty() && !fitsPatternItem(field(pos++), item)) return false;
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    }
    return true;
}

#define DEFINE_READ_SEQUENCE(Type, count, first)                                                                       \
    bool FieldReaderIterator::readSequence(const char* keyword, Type& value)                                           \
    {                                                                                                                  \
        return readItems<count>(*this, keyword, first);                                                                \
    }
DEFINE_READ_SEQUENCE(std::string, 1, &value)
DEFINE_READ_SEQUENCE(unsigned int, 1, &value)
DEFINE_READ_SEQUENCE(int, 1, &value)
DEFINE_READ_SEQUENCE(float, 1, &value)
DEFINE_READ_SEQUENCE(osg::Vec2f, 2, value.ptr())
DEFINE_READ_SEQUENCE(osg::Vec3f, 3, value.ptr())
DEFINE_READ_SEQUENCE(osg::Vec4f, 4, value.ptr())
DEFINE_READ_SEQUENCE(osg::Vec2d, 2, value.ptr())
DEFINE_READ_SEQUENCE(osg::Vec3d, 3, value.ptr())
DEFINE_READ_SEQUENCE(osg::Vec4d, 4, value.ptr())
#undef DEFINE_READ_SEQUENCE

} // namespace osgDB
