#pragma once

namespace wrappers
{

/// Gives the registered classes of osg the member functions that osgDB::ClassInterface can call by name.
void addMethods();

} // namespace wrappers
