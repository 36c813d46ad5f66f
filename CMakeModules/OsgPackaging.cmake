# The ways in which an application's build finds an installation. Every file refers to the prefix relatively, so that
# the installation can be moved.
include(CMakePackageConfigHelpers)
include(OsgStatic)

install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} REGEX "/(osg|OpenThreads)/Config$" EXCLUDE)
osg_install_config_header(osg ${DYNAMIC_OPENSCENEGRAPH} OSG_LIBRARY_STATIC)
osg_install_config_header(OpenThreads ${DYNAMIC_OPENTHREADS} OT_LIBRARY_STATIC)

get_property(libraries GLOBAL PROPERTY OSG_LIBRARIES)
get_property(static_plugins TARGET osg_all_plugins PROPERTY INTERFACE_LINK_LIBRARIES)
list(FILTER static_plugins INCLUDE REGEX "^osgdb_")

osg_static_dependencies(find_static_dependencies unused ${libraries} ${static_plugins})
list(TRANSFORM find_static_dependencies REPLACE "(.+)" "find_dependency(\\1)")
list(JOIN find_static_dependencies "\n" find_static_dependencies)
configure_file(${CMAKE_CURRENT_LIST_DIR}/OSGComposedConfig.cmake.in OSGComposedConfig.cmake @ONLY)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/OSGComposed)
install(EXPORT OSGComposedTargets NAMESPACE OSGComposed:: DESTINATION ${package_folder})
write_basic_package_version_file(OSGComposedConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/OSGComposedConfig.cmake ${PROJECT_BINARY_DIR}/OSGComposedConfigVersion.cmake
        DESTINATION ${package_folder})

# osg_add_pkg_config(MODULE VERSION "LIBRARY FLAGS" "TARGETS" [required modules...]), with the names and versions of
# stock's.
function(osg_add_pkg_config module version libraries targets)
    list(JOIN ARGN " " requires)
    osg_static_dependencies(unused private_libraries ${targets})
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Module.pc.in pkgconfig/${module}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

osg_add_pkg_config(openthreads 3.3.1 "-lOpenThreads -pthread" OpenThreads)
list(REMOVE_ITEM libraries OpenThreads)
foreach(library ${libraries})
    get_target_property(needs ${library} LINK_LIBRARIES)
    list(FILTER needs INCLUDE REGEX "^osg")
    list(TRANSFORM needs PREPEND openscenegraph-)
    osg_add_pkg_config(openscenegraph-${library} 3.6.5 -l${library} ${library} ${needs} openthreads)
endforeach()
list(TRANSFORM libraries PREPEND openscenegraph-)
osg_add_pkg_config(openscenegraph 3.6.5 "" "" ${libraries})

set(plugin_flags "")
if(static_plugins)
    list(JOIN static_plugins " -l" plugin_flags)
    set(plugin_flags "-L\${libdir}/${OSG_PLUGIN_FOLDER} -l${plugin_flags} -losg_property_tables")
endif()
osg_add_pkg_config(openscenegraph-plugins 3.6.5 "${plugin_flags}" "${static_plugins}" openscenegraph)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_NAME osg-composed)
    set(CPACK_PACKAGE_CONTACT "The OSG Composed developers")
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Scene graph with the API of OpenSceneGraph 3.6.5")
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "An independent implementation that draws with composed shaders.")
    # Its headers, libraries and programs have stock's names, so they stay out of /usr.
    set(CPACK_PACKAGING_INSTALL_PREFIX /opt/osg-composed)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl-dev)
    include(CPack)
endif()
