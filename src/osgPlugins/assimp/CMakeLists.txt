find_package(assimp 5.2 QUIET)
find_package(meshoptimizer 0.18 QUIET)
if(assimp_FOUND AND meshoptimizer_FOUND)
    osg_add_plugin(assimp osgAnimation assimp::assimp meshoptimizer::meshoptimizer)
    # Assimp keeps the plugin's logger.
    osg_keep_loaded(osgdb_assimp)
else()
    osg_left_out("the plugin for glTF, OBJ, STL, PLY, COLLADA, FBX and 3DS" "Assimp 5.2 or meshoptimizer")
endif()
