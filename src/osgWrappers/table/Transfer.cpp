#include "Transfer.h"

#include <cmath>

namespace wrappers
{

unsigned int Transfer::size(std::size_t current)
{
    return _in ? _in->readSize() : value(static_cast<unsigned int>(current));
}

std::string Transfer::text(const std::string& current)
{
    std::string read;
    _in ? _in->readWrappedString(read) : _out->writeWrappedString(current);
    return _in ? read : current;
}

float Transfer::sortKey(float current)
{
    current = value(current);
    if (!std::isnan(current)) return current;
    const std::string cause = "a position is NaN, which cannot be sorted";
    _in ? _in->throwException(cause) : _out->throwException(cause);
    return 0;
}

osg::ref_ptr<osg::Object> Transfer::object(const osg::Object* current)
{
    if (_in) return _in->readObject();
    _out->writeObject(current);
    return nullptr;
}

osg::ref_ptr<osg::Image> Transfer::image(const osg::Image* current)
{
    if (_in) return _in->readImage();
    _out->writeImage(current);
    return nullptr;
}

#ifdef OSG_COMPOSED_VERSION
int Transfer::named(const osgDB::IntLookup& names, int current)
{
    if (_in) return names.read(*_in);
    names.write(*_out, current);
    return current;
}

void Transfer::numbers(void* first, std::size_t count, GLenum type, unsigned int perLine)
{
    _in ? _in->readNumbers(first, count, type) : _out->writeNumbers(first, count, type, perLine);
}

osg::ref_ptr<osg::Object> Transfer::part(const osg::Object* current)
{
    osg::ref_ptr<osg::Object> read = object(current);
    if (!read || !_in->isBeingRead(read.get())) return read;
    _in->throwException(read->getCompoundClassName() + " contains itself, which is a cycle");
    return nullptr;
}

osg::ref_ptr<osg::Node> Transfer::child(const osg::Node* current)
{
    const osg::ref_ptr<osg::Object> read = _in ? _in->readNode() : object(current);
    return read ? read->asNode() : nullptr;
}

osg::ref_ptr<osg::Array> Transfer::oldArray(const osg::Array* current)
{
    if (_in) return _in->readArray();
    _out->writeArray(current);
    return nullptr;
}
#endif

Transfer& Transfer::keyword(const char* word)
{
    if (!isBinary()) _in ? void(*_in >> _in->PROPERTY(word)) : void(*_out << _out->PROPERTY(word));
    return *this;
}

void Transfer::endLine()
{
    if (_out) *_out << std::endl;
}

void Transfer::open() { _in ? void(*_in >> _in->BEGIN_BRACKET) : void(*_out << _out->BEGIN_BRACKET << std::endl); }
void Transfer::close() { _in ? void(*_in >> _in->END_BRACKET) : void(*_out << _out->END_BRACKET << std::endl); }

Transfer::Block::Block(Transfer& transfer, unsigned int count, bool bracketsIfEmpty)
    : _transfer(transfer), _count(count), _hasBrackets(count > 0 || bracketsIfEmpty)
{
#ifdef OSG_COMPOSED_VERSION
    // Exporters write an empty block where OpenSceneGraph writes none.
    if (!_hasBrackets && transfer.reading() && !transfer.isBinary()) _hasBrackets = transfer.in().peek(2) == "{";
#endif
    _hasBrackets ? transfer.open() : transfer.endLine();
}

Transfer::Block::~Block()
{
    if (_hasBrackets) _transfer.close();
}

} // namespace wrappers
