#pragma once

#include <osg/Version>
#ifdef OSG_COMPOSED_VERSION
#include <osgDB/BaseSerializer>
#else
#include <osgDB/ObjectWrapper>
#endif

namespace wrappers
{

/// A stream that is being either read or written, so that one function describes a layout in both directions.
/// A call that takes a value either writes it and gives it back, or gives what was read. Objects are given only when
/// read.
class Transfer
{
public:
    explicit Transfer(osgDB::InputStream& is) : _in(&is) {}
    explicit Transfer(osgDB::OutputStream& os) : _out(&os) {}

    /// Within an extension, the version whose fields are due: a field added in version 2 is transferred from 2 on.
    unsigned int extensionVersion = 0;

    bool reading() const { return _in != nullptr; }
    osgDB::InputStream& in() const { return *_in; }
    osgDB::OutputStream& out() const { return *_out; }
    bool failed() const { return _in ? _in->getException() != nullptr : _out->getException() != nullptr; }
    bool isBinary() const { return _in ? _in->isBinary() : _out->isBinary(); }
    int version() const { return _in ? _in->getFileVersion() : _out->getFileVersion(); }

    /// Whether what was just read should be put into the object.
    bool apply() const { return _in && !_in->getException(); }

    template<typename T> T value(T current)
    {
        _in ? void(*_in >> current) : void(*_out << current);
        return current;
    }

    /// A value that ends its line.
    template<typename T> T last(T current)
    {
        current = value(std::move(current));
        endLine();
        return current;
    }

    /// The length of a list, checked against the rest of the file.
    unsigned int size(std::size_t current);
    std::string text(const std::string& current);
    GLenum glValue(GLenum current) { return value(osgDB::ObjectGLenum(current)).get(); }
    /// A number that things are sorted by, such as the position of a mode. NaN is refused.
    float sortKey(float current);

    osg::ref_ptr<osg::Object> object(const osg::Object* current);
    osg::ref_ptr<osg::Image> image(const osg::Image* current);

#ifdef OSG_COMPOSED_VERSION
    int named(const osgDB::IntLookup& names, int current);
    void numbers(void* first, std::size_t count, GLenum type, unsigned int perLine);

    /// An object that the current one contains, and so must not be inside of.
    osg::ref_ptr<osg::Object> part(const osg::Object* current);
    osg::ref_ptr<osg::Node> child(const osg::Node* current);

    /// An array in the record that has an "ArrayID".
    osg::ref_ptr<osg::Array> oldArray(const osg::Array* current);
#endif

    Transfer& keyword(const char* word);
    void endLine();
    void open();
    void close();

    /// The indices of a block's entries, for a range-based for. It stops at an error, and closes the block at the end.
    class Block
    {
    public:
        struct Index
        {
            unsigned int operator*() const { return index; }
            void operator++() { ++index; }
            bool operator!=(const Index& end) const { return index < end.index && !transfer.failed(); }

            const Transfer& transfer;
            unsigned int index;
        };

        Block(Transfer& transfer, unsigned int count, bool bracketsIfEmpty);
        Block(const Block&) = delete;
        Block& operator=(const Block&) = delete;
        ~Block();

        Index begin() const { return {_transfer, 0}; }
        Index end() const { return {_transfer, _count}; }

    private:
        Transfer& _transfer;
        unsigned int _count;
        bool _hasBrackets;
    };

    /// "n { entries }"
    Block block(std::size_t count) { return {*this, size(count), true}; }

    /// The same, but with no brackets when n is 0.
    Block optionalBlock(std::size_t count) { return {*this, size(count), false}; }

    /// Calls each(key, value) for the entries of a block: those of the map when writing, blank ones when reading.
    template<typename Map, typename Each> void entries(const Map& map, Each each, bool bracketsIfEmpty = true)
    {
        auto next = map.begin();
        const Block entries(*this, size(map.size()), bracketsIfEmpty);
        for (Block::Index i = entries.begin(); i != entries.end(); ++i)
        {
            if (reading())
                each(typename Map::key_type(), typename Map::mapped_type());
            else
                each(next->first, next->second);
            if (!reading()) ++next;
        }
    }

    /// Entry i when writing, a blank one when reading.
    template<typename List> typename List::value_type at(const List& list, unsigned int i) const
    {
        return reading() ? typename List::value_type() : list[i];
    }

private:
    osgDB::InputStream* _in = nullptr;
    osgDB::OutputStream* _out = nullptr;
};

} // namespace wrappers
