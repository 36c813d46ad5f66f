# Functions that declare the project's libraries, plugins and programs.

# Far from stock's 161 and 21, so that the loader never mixes the two.
set(OSG_SOVERSION 1000)
set(OSG_PLUGIN_FOLDER osgPlugins-3.6.5)

# The build tree has the layout of an installation, so plugins are found the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_custom_target(osg_plugins)

# Gives TARGET every .cpp file in and below the given folders. Each folder is one unit of the unity build.
function(osg_add_sources target)
    foreach(root ${ARGN})
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/*.cpp)
        foreach(source ${sources})
            cmake_path(GET source PARENT_PATH folder)
            file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
        target_sources(${target} PRIVATE ${sources})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${OSG_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
                                                 ${PROJECT_BINARY_DIR}/generated ${OSG_STOCK_GUARD_DIR})
endfunction()

# osg_add_library(NAME [PUBLIC libraries...] [PRIVATE libraries...]) from the current folder.
function(osg_add_library name)
    add_library(${name} SHARED)
    osg_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(OSGComposed::${name} ALIAS ${name})
    set_property(GLOBAL APPEND PROPERTY OSG_LIBRARIES ${name})
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${name} ${ARGN})
    string(TOUPPER ${name} upper)
    set_target_properties(${name} PROPERTIES SOVERSION ${OSG_SOVERSION} DEFINE_SYMBOL ${upper}_LIBRARY
                                             INSTALL_RPATH "$ORIGIN")
    install(TARGETS ${name} EXPORT OSGComposedTargets)
endfunction()

# osg_add_plugin(NAME libraries...) makes osgdb_NAME from the current folder.
function(osg_add_plugin name)
    set(target osgdb_${name})
    add_library(${target} MODULE ${PROJECT_SOURCE_DIR}/src/osgPlugins/PluginMarker.cpp)
    osg_add_sources(${target} ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE osgDB ${ARGN})
    set_target_properties(${target} PROPERTIES PREFIX "" INSTALL_RPATH "$ORIGIN/.."
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${OSG_PLUGIN_FOLDER})
    add_dependencies(osg_plugins ${target})
    install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${OSG_PLUGIN_FOLDER})
endfunction()

# osg_add_program(NAME libraries...) from the current folder.
function(osg_add_program name)
    add_executable(${name})
    osg_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(${name} osg_plugins)
endfunction()

# A program that is installed.
function(osg_add_application name)
    osg_add_program(${name} ${ARGN})
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH "$ORIGIN/${libraries}")
    install(TARGETS ${name})
endfunction()

# A program that CTest runs once with --screenshot.
function(osg_add_example name)
    osg_add_program(${name} ${ARGN})
    add_test(NAME example.${name} COMMAND ${name} --screenshot ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
endfunction()

# Adds each folder here that has a CMakeLists.txt.
function(osg_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list ${lists})
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

function(osg_left_out part dependency)
    message(STATUS "Leaving out ${part}: ${dependency} was not found")
endfunction()
