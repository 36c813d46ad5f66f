find_package(assimp 5.2 QUIET)
find_package(meshoptimizer 0.18 QUIET)
find_package(nlohmann_json 3.11 QUIET)
if(assimp_FOUND AND meshoptimizer_FOUND AND nlohmann_json_FOUND)
    osg_add_plugin(assimp osgAnimation assimp::assimp meshoptimizer::meshoptimizer
                   $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
    # Assimp keeps the plugin's logger.
    osg_keep_loaded(osgdb_assimp)
else()
    osg_left_out("the plugin for glTF, OBJ, STL, PLY, COLLADA, FBX and 3DS" "Assimp 5.2, meshoptimizer or nlohmann/json")
endif()
