#pragma once

#include <osg/Object>

#include <string>

namespace osg
{
namespace nodes
{

/// For messages: the class, and the name if there is one.
inline std::string describe(const Object& object)
{
    const std::string kind = object.getCompoundClassName();
    return object.getName().empty() ? kind : kind + " \"" + object.getName() + '"';
}

} // namespace nodes
} // namespace osg
