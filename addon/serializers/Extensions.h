// An extension is data that follows a record's properties, in a block with a name and a version. Readers that do not
// know it pass over it, so the file version need not change.
#pragma once

#include "osgWrappers/table/Transfer.h"

#include <functional>

namespace wrappers
{

struct Extension
{
    std::string name;
    std::function<void(Transfer&, osg::Object&)> transfer;
    std::function<bool(const osg::Object&)> isUsedBy;
};

/// With no condition, the extension is always written.
template<class Class>
Extension extension(const char* name, void (*transfer)(Transfer&, Class&), bool (*isUsedBy)(const Class&) = nullptr)
{
    return {name, [transfer](Transfer& io, osg::Object& object) { transfer(io, static_cast<Class&>(object)); },
            [isUsedBy](const osg::Object& object) { return !isUsedBy || isUsedBy(static_cast<const Class&>(object)); }};
}

/// The wrapper must be the last of its chain. The extensions are written in this order.
void addExtensions(osgDB::ObjectWrapper& wrapper, const std::vector<Extension>& extensions);

/// The same, for a wrapper that another file has registered.
void addExtensions(const std::string& className, const std::vector<Extension>& extensions);

} // namespace wrappers
