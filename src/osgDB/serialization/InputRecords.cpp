#include "InputRecords.h"

#include "FileFormat.h"

#include <osg/Group>

#include <algorithm>
#include <utility>

namespace osgDB
{

using serialization::ClassPlan;

InputStream::Records::Entry& InputStream::Records::entry(unsigned int id)
{
    if (!_scattered.empty())
        if (const auto found = _scattered.find(id); found != _scattered.end()) return found->second;
    if (id < _numbered.size()) return _numbered[id];
    constexpr std::size_t widestGap = 64;
    if (id > _numbered.size() + widestGap) return _scattered[id];
    _numbered.resize(std::size_t(id) + 1);
    return _numbered.back();
}

const ClassPlan& InputStream::Records::planFor(const std::string& className)
{
    if (const auto found = _plans.find(className); found != _plans.end()) return found->second;
    const auto versionOf = [this](const std::string& domain) { return _is.getFileVersion(domain); };
    const ClassPlan& plan = _plans.try_emplace(className, className, versionOf, schema).first->second;
    for (const std::string& warning : plan.warnings) _is.warn(warning);
    return plan;
}

osg::ref_ptr<osg::Object> InputStream::Records::read(osg::Object* existingObject, bool nodeIsDue)
{
    InputIterator& in = *_is._in;
    _is >> _className;
    if (_is.getException() || _className == "NULL") return nullptr;
    in.beginRecord();
    unsigned int id = 0;
    _is >> _idKeyword >> id;
    if (_is.getException()) return nullptr;

    osg::ref_ptr<osg::Object> object;
    if (const Entry& earlier = entry(id); earlier.defined)
    {
        object = earlier.object;
        noteHeight(earlier.height);
        // An id at the very end of a text has lost digits, and names this node only by chance.
        if (nodeIsDue && isOpen(object.get()) && (in.isBinary() || in.getBytesLeft() > 0))
            _is.throwException("the node with UniqueID " + std::to_string(id) + " contains itself, which is a cycle");
    }
    else
    {
        const unsigned int heightOfSiblings = std::exchange(_heightWithin, 0);
        const ClassPlan& plan = planFor(_className);
        const bool becomesGroup = !plan.wrapper && nodeIsDue && !_is.isBinary();
        object = becomesGroup ? keepChildren(plan.name, id) : readFields(plan, id, existingObject);
        if (object && !becomesGroup && !in.isAtEndOfRecord()) readExtensions(plan, *object);
        noteHeight(entry(id).height = std::exchange(_heightWithin, heightOfSiblings) + 1);
    }
    in.advanceToCurrentEndBracket();
    _is.checkStream();
    return _is.getException() ? nullptr : std::move(object);
}

// Shared records can make a graph deeper than the file's own nesting, and whatever walks it recurses.
void InputStream::Records::noteHeight(unsigned int height)
{
    _heightWithin = std::max(_heightWithin, height);
    if (_open.size() + height > serialization::maximumNesting)
        _is.throwException("shared records are nested more than " + std::to_string(serialization::maximumNesting) +
                           " deep");
}

osg::ref_ptr<osg::Object> InputStream::Records::readFields(const ClassPlan& plan, unsigned int id,
                                                           osg::Object* existing)
{
    osg::ref_ptr<osg::Object> object = existing || !plan.wrapper ? existing : plan.wrapper->createInstance();
    if (!object || !plan.wrapper)
    {
        const std::string cause =
            (plan.wrapper ? "the abstract class " : "the unknown class ") + serialization::excerpt(plan.name);
        if (_is.isBinary() && !_is._in->getSupportBinaryBrackets())
            _is.throwException(cause + " cannot be passed over in a file without block sizes");
        _is.warn("records of " + cause + " are passed over");
        object = nullptr;
    }
    else if (_is.isBinary() && !plan.steps.empty() && _is._in->isAtEndOfRecord())
    {
        _is.warn("a shared " + plan.name + " is lost, because it is defined in a record that was passed over");
        object = nullptr;
    }
    define(id, object.get());
    if (object) readProperties(plan, *object);
    return object;
}

void InputStream::Records::readProperties(const ClassPlan& plan, osg::Object& object)
{
    if (_open.size() >= serialization::maximumNesting)
        return _is.throwException("records are nested more than " + std::to_string(_open.size()) + " deep");
    _open.push_back({&object, &plan, nullptr});
    for (const ClassPlan::Step& step : plan.steps)
    {
        if (_is.getException()) break;
        _open.back().property = step.property;
        if (!step.property)
            step.finished->objectRead(_is, object);
        else if (!step.property->read(_is, object))
            _is.warn("the property " + step.property->getName() + " of " + plan.name + " could not be read");
    }
    _open.pop_back();
}

// Text names its properties, so those that the class shares with Group can be read without knowing the rest.
osg::ref_ptr<osg::Object> InputStream::Records::keepChildren(const std::string& className, unsigned int id)
{
    _is.warn("records of the unknown class " + serialization::excerpt(className) +
             " are passed over; any children are kept in a Group");
    const osg::ref_ptr<osg::Group> group = new osg::Group;
    readFields(planFor("osg::Group"), id, group.get());
    if (group->getNumChildren() == 0) define(id, nullptr);
    return entry(id).object;
}

bool InputStream::Records::isOpen(const osg::Object* object) const
{
    return std::any_of(_open.begin(), _open.end(), [&](const OpenRecord& record) { return record.object == object; });
}

std::vector<osg::Object*> InputStream::Records::objects() const
{
    std::vector<osg::Object*> all;
    for (const Entry& known : _numbered)
        if (known.object) all.push_back(known.object.get());
    for (const auto& [id, known] : _scattered)
        if (known.object) all.push_back(known.object.get());
    return all;
}

StringList InputStream::Records::path() const
{
    StringList fields;
    for (const OpenRecord& record : _open)
    {
        fields.push_back(record.plan->name);
        if (record.property) fields.push_back(record.property->getName());
    }
    return fields;
}

osg::ref_ptr<osg::Object> InputStream::readObject(osg::Object* existingObject)
{
    return _records->read(existingObject, false);
}

osg::ref_ptr<osg::Object> InputStream::readNode() { return _records->read(nullptr, true); }

osg::ref_ptr<osg::Object> InputStream::readObjectFields(const std::string& className, unsigned int id,
                                                        osg::Object* existingObject)
{
    return _records->readFields(_records->planFor(className), id, existingObject);
}

bool InputStream::isBeingRead(const osg::Object* object) const { return _records->isOpen(object); }

std::vector<osg::Object*> InputStream::getObjectsRead() const { return _records->objects(); }

} // namespace osgDB
