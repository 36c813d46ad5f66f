# Functions that declare the project's libraries, plugins and programs.

# Far from stock's 161 and 21, so that the loader never mixes the two.
set(OSG_SOVERSION 1000)
set(OSG_PLUGIN_FOLDER osgPlugins-3.6.5)

# The build tree has the layout of an installation, so plugins are found the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_custom_target(osg_plugins)

# What a program links to have every plugin: in a shared build they are only built, and in a static one linked in.
add_library(osg_all_plugins INTERFACE)
add_library(OSGComposed::plugins ALIAS osg_all_plugins)
add_dependencies(osg_all_plugins osg_plugins)
set_target_properties(osg_all_plugins PROPERTIES EXPORT_NAME plugins)
install(TARGETS osg_all_plugins EXPORT OSGComposedTargets)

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

# Both kinds are compiled alike, so a static library can go into an application's shared one.
function(osg_add_shared_or_static target dynamic dynamic_kind definition)
    if(dynamic)
        add_library(${target} ${dynamic_kind})
        set_target_properties(${target} PROPERTIES DEFINE_SYMBOL ${definition})
    else()
        add_library(${target} STATIC)
        target_compile_definitions(${target} PRIVATE ${definition})
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

# osg_add_library(NAME [PUBLIC libraries...] [PRIVATE libraries...]) from the current folder.
function(osg_add_library name)
    string(TOUPPER ${name} upper)
    if(name STREQUAL OpenThreads)
        osg_add_shared_or_static(${name} ${DYNAMIC_OPENTHREADS} SHARED ${upper}_LIBRARY)
    else()
        osg_add_shared_or_static(${name} ${DYNAMIC_OPENSCENEGRAPH} SHARED ${upper}_LIBRARY)
    endif()
    osg_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(OSGComposed::${name} ALIAS ${name})
    set_property(GLOBAL APPEND PROPERTY OSG_LIBRARIES ${name})
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SOVERSION ${OSG_SOVERSION} INSTALL_RPATH "$ORIGIN")
    install(TARGETS ${name} EXPORT OSGComposedTargets)
endfunction()

# Has a static link keep the part of a plugin that defines SYMBOL, as USE_OSGPLUGIN and its kin do.
function(osg_keep_symbol target symbol)
    target_link_options(${target} INTERFACE LINKER:--undefined=${symbol})
endfunction()

# osg_add_plugin(NAME libraries...) makes osgdb_NAME from the current folder. A folder of wrappers has the name of
# their library.
function(osg_add_plugin name)
    set(target osgdb_${name})
    osg_add_shared_or_static(${target} ${DYNAMIC_OPENSCENEGRAPH} MODULE ${target}_EXPORTS)
    osg_add_sources(${target} ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE osgDB ${ARGN})
    add_dependencies(osg_plugins ${target})
    set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${OSG_PLUGIN_FOLDER})
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder} ARCHIVE_OUTPUT_DIRECTORY ${folder})

    if(DYNAMIC_OPENSCENEGRAPH)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/osgPlugins/PluginMarker.cpp)
        set_target_properties(${target} PROPERTIES PREFIX "" INSTALL_RPATH "$ORIGIN/..")
        install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${OSG_PLUGIN_FOLDER})
        return()
    endif()

    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME library)
    string(REGEX REPLACE "^osgdb_serializers_.*" wrapper_serializer_library_${library} symbol ${target})
    string(REGEX REPLACE "^osgdb_deprecated_.*" dotosgwrapper_library_${library} symbol ${symbol})
    osg_keep_symbol(${target} ${symbol})
    add_library(OSGComposed::${target} ALIAS ${target})
    target_link_libraries(osg_all_plugins INTERFACE ${target})
    install(TARGETS ${target} EXPORT OSGComposedTargets DESTINATION ${CMAKE_INSTALL_LIBDIR}/${OSG_PLUGIN_FOLDER})
endfunction()

# osg_plugin_needs(TARGET plugins...): the plugins that one loads, or in a static build is linked with.
function(osg_plugin_needs target)
    if(DYNAMIC_OPENSCENEGRAPH)
        add_dependencies(${target} ${ARGN})
    else()
        target_link_libraries(${target} PUBLIC ${ARGN})
    endif()
endfunction()

# For a plugin whose objects run its code, which may be after the Registry has closed its plugins.
function(osg_keep_loaded target)
    if(DYNAMIC_OPENSCENEGRAPH)
        target_link_options(${target} PRIVATE LINKER:-z,nodelete)
    endif()
endfunction()

# osg_add_program(NAME libraries...) from the current folder.
function(osg_add_program name)
    add_executable(${name})
    osg_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${ARGN} osg_all_plugins)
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
    set_tests_properties(example.${name} PROPERTIES ENVIRONMENT OSG_PROGRAM_CACHE=off)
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
