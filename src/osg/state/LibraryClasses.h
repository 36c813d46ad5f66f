#pragma once

#include <osg/Object>

#include <cstring>
#include <typeinfo>

namespace osg
{
/// Whether the object's own class is in namespace osg, so that no application has overridden its functions.
/// It goes by the Itanium ABI's names; where those are not used, every class counts as an application's.
inline bool isOfLibraryClass(const Object& object) { return std::strncmp(typeid(object).name(), "N3osg", 5) == 0; }
} // namespace osg
