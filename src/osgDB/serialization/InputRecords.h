#pragma once

#include "ClassPlan.h"

#include <set>
#include <unordered_map>

namespace osgDB
{

/// The objects and images of one input, by id, and the records that are open.
class InputStream::Records
{
public:
    struct Entry
    {
        osg::ref_ptr<osg::Object> object;
        bool defined = false;
        /// How many levels of records it holds, itself and shared ones included. 0 while it is open.
        unsigned int height = 0;
    };

    explicit Records(InputStream& is) : _is(is) {}

    /// Valid until the next call.
    Entry& entry(unsigned int id);
    void define(unsigned int id, osg::Object* object) { entry(id) = {object, true}; }

    osg::ref_ptr<osg::Object> read(osg::Object* existingObject, bool nodeIsDue);
    osg::ref_ptr<osg::Object> readFields(const serialization::ClassPlan& plan, unsigned int id, osg::Object* existing);
    void readProperties(const serialization::ClassPlan& plan, osg::Object& object);
    const serialization::ClassPlan& planFor(const std::string& className);
    void forgetPlans() { _plans.clear(); }

    bool isOpen(const osg::Object* object) const;
    std::vector<osg::Object*> objects() const;

    /// The open records' classes and properties, outermost first.
    StringList path() const;

    serialization::Schema schema;
    std::string sourceName;
    std::set<std::string> warnings;

private:
    struct OpenRecord
    {
        const osg::Object* object;
        const serialization::ClassPlan* plan;
        const BaseSerializer* property;
    };

    /// Counts a record's height towards that of the one around it, and checks the depth that they reach.
    void noteHeight(unsigned int height);

    /// Reads or reports whatever follows the properties of a record.
    void readExtensions(const serialization::ClassPlan& plan, osg::Object& object);
    osg::ref_ptr<osg::Object> keepChildren(const std::string& className, unsigned int id);

    InputStream& _is;

    // Writers count from 1, so nearly every id is an index.
    std::vector<Entry> _numbered;
    std::unordered_map<unsigned int, Entry> _scattered;

    std::unordered_map<std::string, serialization::ClassPlan> _plans;
    std::vector<OpenRecord> _open;
    /// The greatest height among the records met so far within the innermost open one.
    unsigned int _heightWithin = 0;
    std::string _className;
    ObjectProperty _idKeyword{"UniqueID"};
};

} // namespace osgDB
