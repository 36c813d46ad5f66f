# The classes of the legacy .osg format: a plugin for each library, under the name that readers look for.
osg_add_subdirectories()
