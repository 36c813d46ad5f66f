#pragma once

#include <osgDB/DotOsgWrapper>

#include <set>
#include <string_view>
#include <typeindex>
#include <unordered_map>

namespace osgDB::dotosg
{

DeprecatedDotOsgWrapperManager& wrapperManager();

/// The part of "kit::Class" before the colons; empty for a bare name.
std::string_view kitOf(std::string_view name);

/// The wrappers that together read and write one class's record.
struct Plan
{
    std::string name; ///< as it is written
    osg::ref_ptr<DotOsgWrapper> owner;
    const osg::Object* prototype = nullptr;
    DeprecatedDotOsgWrapperManager::WrapperList parts;
};

/// Finds the plans for one file, and loads the libraries that have the wrappers. A plan lives as long as this does.
class Catalogue
{
public:
    /// Null if no class that can be made has this name.
    const Plan* forName(const std::string& name);
    /// The plan of the object's class, or else of the nearest base that can stand in for it, or else null.
    const Plan* forObject(const osg::Object& object);

private:
    bool loadNextLibraryFor(const std::string& name);
    DotOsgWrapper* find(std::string_view name, std::string_view preferredKit) const;
    DotOsgWrapper* findOrLoad(const std::string& name, std::string_view preferredKit);
    DotOsgWrapper* writerOf(const osg::Object& object) const;
    DotOsgWrapper* nearestBaseOf(const osg::Object& object) const;
    std::unique_ptr<Plan> planOf(osg::ref_ptr<DotOsgWrapper> wrapper);
    void start();

    DeprecatedDotOsgWrapperManager::WrapperList _wrappers;
    std::set<std::string> _librariesTried;
    std::unordered_map<std::string, std::unique_ptr<Plan>> _byName;
    std::unordered_map<std::type_index, std::unique_ptr<Plan>> _byType;
};

} // namespace osgDB::dotosg
