# The new classes as a library over an installed OpenSceneGraph 3.6.5. This folder can be configured by itself, or with
# the whole project through OSG_BUILD_ADDON.
cmake_minimum_required(VERSION 3.21)
project(OSGComposedAddon VERSION 0.1.0 LANGUAGES CXX)

include(GNUInstallDirs)
find_package(OpenSceneGraph 3.6.5 EXACT REQUIRED COMPONENTS osgUtil osgDB osgGA osgViewer)
file(STRINGS ${OSG_INCLUDE_DIR}/osg/Version is_ours REGEX OSG_COMPOSED_VERSION)
if(is_ours)
    message(FATAL_ERROR "${OSG_INCLUDE_DIR} is OSG Composed, which needs no add-on. Set OSG_DIR to OpenSceneGraph's prefix.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_CXX_STANDARD 11)
# Apart from the project's libraries, which have the names of those that these link.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)

# Sets the variable to the files that the patches put in the folders of upstream's tree that match.
function(patched_files variable folders)
    file(GLOB lists CONFIGURE_DEPENDS ${root}/addon/patches/*.files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lists})
    set(found "")
    foreach(list ${lists})
        file(STRINGS ${list} lines REGEX "^(${folders}) ")
        list(TRANSFORM lines REPLACE "^[^ ]+ +" "${root}/")
        list(APPEND found ${lines})
    endforeach()
    list(REMOVE_DUPLICATES found)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Only the new headers may be found here: the others must be OpenSceneGraph's.
foreach(library osg osgUtil)
    patched_files(headers include/${library})
    foreach(header ${headers})
        cmake_path(GET header FILENAME name)
        configure_file(${header} include/${library}/${name} COPYONLY)
    endforeach()
endforeach()

patched_files(sources "src/osg|src/osgUtil")
add_library(osgComposed SHARED ${sources})
target_include_directories(osgComposed PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> PRIVATE ${root}/src)
target_include_directories(osgComposed SYSTEM PUBLIC ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(osgComposed PUBLIC ${OSGUTIL_LIBRARIES} ${OSG_LIBRARIES} ${OPENTHREADS_LIBRARIES})
set_target_properties(osgComposed PROPERTIES SOVERSION 1 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

patched_files(sources src/osgWrappers/serializers/osg)
add_library(osgdb_composed MODULE ${sources})
target_include_directories(osgdb_composed PRIVATE ${root}/src)
target_link_libraries(osgdb_composed PRIVATE osgComposed ${OSGDB_LIBRARIES})
# It adds its serializers to other plugins' wrappers, which may outlive it.
target_link_options(osgdb_composed PRIVATE LINKER:-z,nodelete)
set_target_properties(osgdb_composed PROPERTIES PREFIX "" INSTALL_RPATH "$ORIGIN/.." UNITY_BUILD ON
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/osgPlugins-3.6.5)

add_executable(osgshadermodes example/osgshadermodes.cpp)
target_link_libraries(osgshadermodes PRIVATE osgComposed ${OPENSCENEGRAPH_LIBRARIES})

if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS osgComposed)
    install(TARGETS osgdb_composed DESTINATION ${CMAKE_INSTALL_LIBDIR}/osgPlugins-3.6.5)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
elseif(OSG_BUILD_TESTS AND OSG_BUILD_APPLICATIONS)
    add_subdirectory(tests)
endif()
