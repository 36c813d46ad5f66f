#pragma once

#include "Extension.h"

#include <osgDB/ObjectWrapper>

#include <functional>

namespace osgDB::serialization
{

/// The Registry's manager.
ObjectWrapperManager& wrappers();

/// The property names that a file lists, by class.
using Schema = std::map<std::string, StringList>;

/// The places in the wrapper's list of the properties that a schema names.
std::vector<std::size_t> orderBySchema(const ObjectWrapper& wrapper, const StringList& names, StringList& unknown);

/// What a record of one class holds in one file. Chain, versions and schema are resolved once, not for each object.
struct ClassPlan
{
    /// Either a property, or a callback that follows the properties of its class.
    struct Step
    {
        BaseSerializer* property = nullptr;
        FinishedObjectReadCallback* finished = nullptr;
    };

    ClassPlan(const std::string& className, const std::function<int(const std::string& domain)>& versionOf,
              const Schema& schema);

    /// The extension that holds the class itself, if the class is not a standard one.
    const Extension* ownExtension() const;

    std::string name;

    /// Null for an unknown class.
    osg::ref_ptr<ObjectWrapper> wrapper;
    std::vector<osg::ref_ptr<ObjectWrapper>> chain;
    std::vector<Step> steps;
    std::vector<Extension*> extensions;
    StringList warnings;

private:
    void addSteps(ObjectWrapper& part, int version, const Schema& schema);
};

/// The fields of an exception as one text. Of a deep path, only the innermost are kept.
std::string joinFields(const StringList& fields);

} // namespace osgDB::serialization
