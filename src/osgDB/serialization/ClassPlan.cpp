#include "ClassPlan.h"

#include "FileFormat.h"

#include <osgDB/Registry>

#include <numeric>

namespace osgDB::serialization
{

ObjectWrapperManager& wrappers() { return *Registry::instance()->getObjectWrapperManager(); }

std::vector<std::size_t> orderBySchema(const ObjectWrapper& wrapper, const StringList& names, StringList& unknown)
{
    const ObjectWrapper::SerializerList& properties = wrapper.getSerializerList();
    std::vector<std::size_t> order;
    for (std::size_t place = 0; place < names.size(); ++place)
    {
        // A class may use one name twice, for different versions.
        const bool inPlace = place < properties.size() && properties[place]->getName() == names[place];
        const std::size_t before = order.size();
        for (std::size_t i = 0; i < properties.size(); ++i)
            if (inPlace ? i == place : properties[i]->getName() == names[place]) order.push_back(i);
        if (order.size() == before) unknown.push_back(names[place]);
    }
    return order;
}

ClassPlan::ClassPlan(const std::string& className, const std::function<int(const std::string&)>& versionOf,
                     const Schema& schema)
    : name(className), wrapper(wrappers().findWrapper(className))
{
    if (!wrapper) return;
    wrapper->setupAssociatesRevisionsInheritanceIfRequired();
    const int version = versionOf(wrapper->getDomain());
    for (const ObjectWrapperAssociate& associate : wrapper->getAssociates())
    {
        if (version < associate._firstVersion || version > associate._lastVersion) continue;
        if (ObjectWrapper* part = wrappers().findWrapper(associate._name))
            addSteps(*part, versionOf(part->getDomain()), schema);
        else
            warnings.push_back("the wrapper of " + name + " names the unknown class " + associate._name);
    }
}

void ClassPlan::addSteps(ObjectWrapper& part, int version, const Schema& schema)
{
    chain.emplace_back(&part);
    const ObjectWrapper::SerializerList& properties = part.getSerializerList();
    std::vector<std::size_t> order(properties.size());
    std::iota(order.begin(), order.end(), 0);
    if (const auto listed = schema.find(part.getName()); listed != schema.end())
    {
        StringList unknown;
        order = orderBySchema(part, listed->second, unknown);
        for (const std::string& property : unknown)
            warnings.push_back("the schema gives " + part.getName() + " the unknown property " + excerpt(property));
    }
    for (std::size_t index : order)
        if (properties[index]->isStoredIn(version)) steps.push_back({properties[index].get(), nullptr});
    for (const auto& callback : part.getFinishedObjectReadCallbacks()) steps.push_back({nullptr, callback.get()});
    for (const auto& property : properties)
        if (auto* extension = dynamic_cast<Extension*>(property.get())) extensions.push_back(extension);
}

const Extension* ClassPlan::ownExtension() const
{
    if (!wrapper) return nullptr;
    for (const auto& property : wrapper->getSerializerList())
        if (auto* extension = dynamic_cast<Extension*>(property.get()); extension && extension->standIn)
            return extension;
    return nullptr;
}

std::string joinFields(const StringList& fields)
{
    constexpr std::size_t mostShown = 8;
    const std::size_t first = fields.size() > mostShown ? fields.size() - mostShown : 0;
    std::string joined = first > 0 ? "..." : "";
    for (std::size_t i = first; i < fields.size(); ++i) joined += (joined.empty() ? "" : " ") + fields[i];
    return joined;
}

} // namespace osgDB::serialization
