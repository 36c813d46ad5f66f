#pragma once

#include <string>

#define OSGDB_PLUGIN_MARKER "This is a plugin of OSG Composed, binary interface 1"

namespace osgDB::files
{

inline constexpr const char* pluginFolder = "osgPlugins-3.6.5";

/// Whether the name is of a plugin or a node kit, which only works with the OpenSceneGraph that it was built for.
bool isSceneGraphLibrary(const std::string& path);

/// Whether it is one, and was built for another. The file is read, not loaded: loading would run its code.
bool isForeignLibrary(const std::string& path);

/// The folder that holds this library.
std::string ownLibraryFolder();

} // namespace osgDB::files
