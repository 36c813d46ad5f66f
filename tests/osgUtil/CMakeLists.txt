osg_add_tests(osgUtil osgUtil)

find_package(meshoptimizer 0.18 QUIET)
find_package(OpenGL QUIET)
if(NOT meshoptimizer_FOUND OR NOT TARGET OpenGL::GLU)
    file(GLOB mesh_tests mesh/*.cpp)
    set_source_files_properties(${mesh_tests} PROPERTIES HEADER_FILE_ONLY ON)
endif()
