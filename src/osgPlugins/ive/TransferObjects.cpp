// Transfer's choice of records, and the sharing of objects.
#include "Transfer.h"

#include "osgDB/serialization/FileFormat.h"

#include <algorithm>

namespace ive
{

void Transfer::reach(u32 depth)
{
    constexpr std::size_t limit = osgDB::serialization::maximumNesting;
    if (depth > limit) throw Failure("records are nested more than " + std::to_string(limit) + " deep");
    _deepest = std::max(_deepest, depth);
}

const Record* Transfer::recordFor(Family family, const osg::Object& object)
{
    const auto [known, isNew] = tableOf(family).recordsByClass.try_emplace(typeid(object));
    std::vector<const Record*>& candidates = known->second;
    if (isNew)
        for (const Record& record : Records::all().of(family))
            if (record.use != Record::Lacking && !(_compatible && record.tag >= firstOwnTag) &&
                record.isOfClass(object))
                candidates.insert(candidates.begin(), &record);

    for (const Record* record : candidates)
        if (!record->suits || record->suits(*this, object)) return record;
    return nullptr;
}

bool Transfer::isHeldBack(Family family, const osg::Object& object) const
{
    const auto isOwn = [&](const Record& record) { return record.tag >= firstOwnTag && record.isOfClass(object); };
    return _compatible && std::ranges::any_of(Records::all().of(family), isOwn);
}

bool Transfer::canWrite(Family family, const osg::Object* object)
{
    if (!object || reading()) return false;
    if (recordFor(family, *object)) return true;
    const std::string name = object->getCompoundClassName();
    warn(isHeldBack(family, *object) ? "Compatible leaves out an " + name
                                     : "an " + name + " is left out, as it has no record",
         (object->getName().empty() ? "" : ": " + osgDB::serialization::excerpt(object->getName())) + place());
    return false;
}

bool Transfer::isBeingWritten(Family family, const osg::Object& object) const
{
    const auto& written = _tables[static_cast<std::size_t>(family)].written;
    const auto found = written.find(&object);
    return found != written.end() && found->second.height == 0;
}

const Record& Transfer::readTag(Family family)
{
    const u32 found = value<u32>();
    for (const Record& record : Records::all().of(family))
    {
        if (record.tag != found || record.use == Record::Wrapper) continue;
        if (record.use == Record::Lacking && family == Family::Node)
            warn(std::string(record.name) + " is not available; it is passed over, and its children are kept");
        if (record.use == Record::Lacking && family == Family::Drawable)
            warn(std::string(record.name) + " is not available; it is passed over");
        return record;
    }
    refuseTag(found);
}

const Record& Transfer::writeTag(Family family, const osg::Object& object)
{
    const Record* record = recordFor(family, object);
    if (!record) throw Failure(object.getCompoundClassName() + " has no record");
    if (record->use == Record::Whole && *record->type != typeid(object))
    {
        const std::string name = object.getCompoundClassName();
        warn((name == record->name ? "a subclass" : name) + " is written as " + record->name +
             (isHeldBack(family, object) ? " for Compatible" : "") + ", and what it adds to that is left out");
    }
    tag(record->tag);
    return *record;
}

osg::ref_ptr<osg::Object> Transfer::single(Family family, const osg::Object* object)
{
    const Level level(*this);
    const Record& record = reading() ? readTag(family) : writeTag(family, *object);
    osg::ref_ptr<osg::Object> made = reading() ? record.create() : nullptr;

    // A failure leaves these as they are, for its message.
    const Record* outerRecord = std::exchange(_record, &record);
    const osg::Object* outerObject = std::exchange(_objectWritten, reading() ? nullptr : object);
    // A layout calls setters only when it reads.
    record.transfer(*this, made ? *made : const_cast<osg::Object&>(*object));
    _record = outerRecord;
    _objectWritten = outerObject;
    return _substitute ? std::exchange(_substitute, nullptr) : made;
}

Transfer::Entry& Transfer::entryFor(Table& table, u32 id, bool& isNew)
{
    isNew = id == table.inOrder.size() && (table.otherIds.empty() || !table.otherIds.contains(id));
    if (isNew) return table.inOrder.emplace_back();
    if (id < table.inOrder.size()) return table.inOrder[id];
    const auto placed = table.otherIds.try_emplace(id);
    isNew = placed.second;
    return placed.first->second;
}

osg::Object* Transfer::shared(Family family, const osg::Object* object)
{
    Table& table = tableOf(family);
    u32 id = 0;
    bool isNew = false;
    Entry* entry = nullptr;
    if (reading())
    {
        id = value<u32>();
        entry = &entryFor(table, id, isNew);
    }
    else
    {
        const auto placed = table.written.try_emplace(object, Entry{nullptr, static_cast<u32>(table.written.size())});
        entry = &placed.first->second;
        isNew = placed.second;
        value(entry->id);
    }

    if (!isNew)
    {
        if (entry->height == 0) throw Failure("an object contains itself, which makes a cycle");
        // Sharing can make a graph deeper than its records are nested.
        reach(_depth + entry->height);
        return entry->object.get();
    }

    const u32 deepestOutside = std::exchange(_deepest, _depth);
    osg::ref_ptr<osg::Object> made = single(family, object);
    // The vector may have grown meanwhile.
    if (reading()) entry = &entryFor(table, id, isNew);
    entry->height = _deepest - _depth;
    entry->object.swap(made);
    _deepest = std::max(_deepest, deepestOutside);
    return entry->object.get();
}

} // namespace ive
