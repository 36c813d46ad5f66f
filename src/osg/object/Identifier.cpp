#include <osg/Identifier>

#include "osg/util/Text.h"

#include <osg/ref_ptr>

#include <map>
#include <mutex>
#include <tuple>

namespace osg
{

namespace
{

struct IdentifierTable
{
    std::mutex mutex;
    std::map<std::tuple<std::string, int, Referenced*, Referenced*>, ref_ptr<Identifier>> entries;
};

IdentifierTable& identifierTable()
{
    static auto* table = new IdentifierTable;
    return *table;
}

} // namespace

bool iequals(const std::string& lhs, const std::string& rhs) { return text::equalIgnoringCase(lhs, rhs); }

Identifier::Identifier(const std::string& name, int number, Referenced* first, Referenced* second)
    : _name(name), _number(number), _first(first), _second(second)
{
    for (Referenced* part : {first, second})
        if (part) part->addObserver(this);
}

Identifier::~Identifier()
{
    for (Referenced* part : {_first, _second})
        if (part) part->removeObserver(this);
}

Identifier* Identifier::get(const std::string& name, int number, Referenced* first, Referenced* second)
{
    IdentifierTable& table = identifierTable();
    const std::lock_guard lock(table.mutex);
    ref_ptr<Identifier>& entry = table.entries[{name, number, first, second}];
    if (!entry) entry = new Identifier(name, number, first, second);
    return entry.get();
}

Identifier* Identifier::get(int number, Referenced* first, Referenced* second)
{
    return get("", number, first, second);
}
Identifier* Identifier::get(Referenced* first, Referenced* second) { return get("", 0, first, second); }

void Identifier::objectDeleted(void* object)
{
    const ref_ptr<Identifier> alive = this;
    {
        IdentifierTable& table = identifierTable();
        const std::lock_guard lock(table.mutex);
        table.entries.erase({_name, _number, _first, _second});
    }
    // The key has gone, so the other object is of no more interest.
    Referenced* other = _first == object ? _second : _first;
    if (other) other->removeObserver(this);
    _first = _second = nullptr;
}

} // namespace osg
