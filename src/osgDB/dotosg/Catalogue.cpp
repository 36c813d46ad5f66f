#include "Catalogue.h"

#include <osgDB/Registry>

namespace osgDB::dotosg
{

namespace
{

std::string_view withoutKit(std::string_view name)
{
    const std::size_t colons = name.rfind("::");
    return colons == name.npos ? name : name.substr(colons + 2);
}

/// Empty for an abstract class with a bare name.
std::string_view kitOfWrapper(const DotOsgWrapper& wrapper)
{
    const std::string_view named = kitOf(wrapper.getName());
    return named.empty() && wrapper.getPrototype() ? wrapper.getPrototype()->libraryName() : named;
}

bool writesObjects(const DotOsgWrapper& wrapper)
{
    return wrapper.getPrototype() && wrapper.getReadWriteMode() == DotOsgWrapper::READ_AND_WRITE;
}

/// A base class would do nothing in the place of a callback, and the wrong thing in that of an indexed attribute.
bool canStandInFor(const osg::Object& base, const osg::Object& object)
{
    if (typeid(base) == typeid(osg::NodeCallback)) return false;
    return !object.asStateAttribute() || std::string_view(object.libraryName()) != "osg" ||
           std::string_view(object.className()) == base.className();
}

} // namespace

DeprecatedDotOsgWrapperManager& wrapperManager()
{
    return *Registry::instance()->getDeprecatedDotOsgObjectWrapperManager();
}

std::string_view kitOf(std::string_view name)
{
    const std::size_t colons = name.find("::");
    return name.substr(0, colons == name.npos ? 0 : colons);
}

void Catalogue::start()
{
    if (!_librariesTried.empty()) return;
    _wrappers = wrapperManager().getDotOsgWrappers();
    const std::string core = Registry::instance()->createLibraryNameForExtension("deprecated_osg");
    _librariesTried.insert(core);
    // They are linked in, or else another thread may be half way through loading them: getLibrary waits for that.
    if (find("Object", "osg") && find("Node", "osg") && !Registry::instance()->getLibrary(core)) return;
    Registry::instance()->loadLibrary(core);
    _wrappers = wrapperManager().getDotOsgWrappers();
}

bool Catalogue::loadNextLibraryFor(const std::string& name)
{
    DeprecatedDotOsgWrapperManager::FileNames libraries;
    if (kitOf(name) != "osg") wrapperManager().getLibraryFileNamesToTry(name, libraries);
    for (const std::string& library : libraries)
    {
        if (!_librariesTried.insert(library).second) continue;
        if (Registry::instance()->loadLibrary(library) == Registry::NOT_LOADED) continue;
        _wrappers = wrapperManager().getDotOsgWrappers();
        std::erase_if(_byName, [](const auto& entry) { return !entry.second; });
        return true;
    }
    return false;
}

/// A bare name may be that of several kits' classes. Then the preferred kit comes first, and the core next.
DotOsgWrapper* Catalogue::find(std::string_view name, std::string_view preferredKit) const
{
    const std::string_view wantedKit = kitOf(name), wantedClass = withoutKit(name);
    DotOsgWrapper* best = nullptr;
    int bestRank = 0;
    for (const auto& wrapper : _wrappers)
    {
        if (!wrapper->getName().ends_with(wantedClass) || withoutKit(wrapper->getName()) != wantedClass) continue;
        const std::string_view kit = kitOfWrapper(*wrapper);
        if (!wantedKit.empty() && !kit.empty() && kit != wantedKit) continue;
        const int rank = kit == (wantedKit.empty() ? preferredKit : wantedKit) ? 2
                         : kit.empty() || kit == "osg"                         ? 1
                                                                               : 0;
        if (rank < bestRank) continue;
        best = wrapper.get();
        bestRank = rank;
    }
    return best;
}

DotOsgWrapper* Catalogue::findOrLoad(const std::string& name, std::string_view preferredKit)
{
    DotOsgWrapper* found = find(name, preferredKit);
    while (!found && loadNextLibraryFor(name)) found = find(name, preferredKit);
    return found;
}

std::unique_ptr<Plan> Catalogue::planOf(osg::ref_ptr<DotOsgWrapper> wrapper)
{
    if (!wrapper || !wrapper->getPrototype()) return nullptr;
    const std::string kit(kitOfWrapper(*wrapper));
    auto plan = std::make_unique<Plan>();
    plan->name = kitOf(wrapper->getName()).empty() ? kit + "::" + wrapper->getName() : wrapper->getName();
    if (kit == "osg") plan->name.erase(0, kit.size() + 2);
    plan->prototype = wrapper->getPrototype();
    plan->owner = wrapper;
    for (const std::string& associate : wrapper->getAssociates())
    {
        DotOsgWrapper* part = findOrLoad(associate, kit);
        // An application's class may name those of osgText without the prefix, as their own wrappers do.
        if (!part) part = findOrLoad("osgText::" + associate, kit);
        if (part) plan->parts.emplace_back(part);
    }
    return plan;
}

const Plan* Catalogue::forName(const std::string& name)
{
    if (const auto known = _byName.find(name); known != _byName.end()) return known->second.get();
    start();
    std::unique_ptr<Plan> plan = planOf(findOrLoad(name, "osg"));
    return (_byName[name] = std::move(plan)).get();
}

DotOsgWrapper* Catalogue::writerOf(const osg::Object& object) const
{
    DotOsgWrapper* latest = nullptr;
    for (const auto& wrapper : _wrappers)
        if (const osg::Object* prototype = wrapper->getPrototype();
            writesObjects(*wrapper) && typeid(*prototype) == typeid(object))
            latest = wrapper.get();
    return latest;
}

DotOsgWrapper* Catalogue::nearestBaseOf(const osg::Object& object) const
{
    DotOsgWrapper* nearest = nullptr;
    for (const auto& wrapper : _wrappers)
        if (writesObjects(*wrapper) && wrapper->getPrototype()->isSameKindAs(&object) &&
            (!nearest || nearest->getPrototype()->isSameKindAs(wrapper->getPrototype())))
            nearest = wrapper.get();
    return nearest && canStandInFor(*nearest->getPrototype(), object) ? nearest : nullptr;
}

const Plan* Catalogue::forObject(const osg::Object& object)
{
    if (const auto known = _byType.find(typeid(object)); known != _byType.end()) return known->second.get();
    start();
    DotOsgWrapper* wrapper = writerOf(object);
    while (!wrapper && loadNextLibraryFor(object.getCompoundClassName())) wrapper = writerOf(object);
    return (_byType[typeid(object)] = planOf(wrapper ? wrapper : nearestBaseOf(object))).get();
}

} // namespace osgDB::dotosg
