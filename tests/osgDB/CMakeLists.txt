osg_add_tests(osgDB osgDB)
add_dependencies(osgDB_tests osg_plugins)
target_compile_definitions(osgDB_tests PRIVATE OSG_TEST_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")

if(NOT TARGET osgdb_assimp)
    file(GLOB model_tests models/*.cpp)
    set_source_files_properties(${model_tests} PROPERTIES HEADER_FILE_ONLY ON)
endif()
