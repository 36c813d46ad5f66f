// Linked into every plugin. osgDB looks for this text in a plugin's file before it loads it.

#include "osgDB/files/LibraryOrigin.h"

#include <osg/Export>

extern "C"
{
    extern OSG_SYMBOL_EXPORT const char osgdb_plugin_marker[];
    const char osgdb_plugin_marker[] = OSGDB_PLUGIN_MARKER;
}
