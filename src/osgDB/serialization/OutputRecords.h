#pragma once

#include "ClassPlan.h"

#include <set>
#include <unordered_map>

namespace osgDB
{

/// The classes and objects that one output has met.
struct OutputStream::Records
{
    struct Class
    {
        serialization::ClassPlan plan;
        osg::ref_ptr<osg::Object> prototype;
    };

    /// Numbers objects from 1. It holds them, so that a wrapper's temporary cannot pass its address on to another.
    struct Numbering
    {
        unsigned int idOf(const osg::Object* object, bool& isNew);

        std::unordered_map<const osg::Object*, unsigned int> ids;
        std::vector<osg::ref_ptr<const osg::Object>> held;
    };

    Class& classNamed(const std::string& name, OutputStream& os);

    /// Null if the file may have extensions; otherwise the end of a warning.
    const char* whyNoExtensions(const OutputStream& os) const;

    /// The object's class, or the one that stands in for it in a file without extensions. Empty if none does.
    std::string storedClassOf(const osg::Object& object, OutputStream& os);
    void writeExtensions(Class& known, const osg::Object& object, OutputStream& os);

    /// The lines of the schema for the classes written so far.
    std::string schema() const;

    bool compatible = false;
    Numbering objects;
    Numbering arrays;
    std::unordered_map<std::string, Class> classes;
    std::vector<Class*> open;
    std::set<std::string> warnings;
};

} // namespace osgDB
