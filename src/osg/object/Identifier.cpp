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
    const std::tuple key(name, number, first, second);
    {
        const std::lock_guard lock(table.mutex);
        if (const auto found = table.entries.find(key); found != table.entries.end()) return found->second.get();
    }
    // Made outside the table's lock, since an object that is deleted takes its observers' lock first and that one
    // second.
    const ref_ptr<Identifier> made = new Identifier(name, number, first, second);
    const std::lock_guard lock(table.mutex);
    return table.entries.try_emplace(key, made).first->second.get();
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
