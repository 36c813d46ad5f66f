# The ways in which an application's build finds an installation. Every file refers to the prefix relatively, so that
# the installation can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/OSGComposed)
install(EXPORT OSGComposedTargets NAMESPACE OSGComposed:: DESTINATION ${package_folder})
write_basic_package_version_file(OSGComposedConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/OSGComposedConfig.cmake ${PROJECT_BINARY_DIR}/OSGComposedConfigVersion.cmake
        DESTINATION ${package_folder})

# osg_add_pkg_config(MODULE VERSION "LIBRARY FLAGS" [required modules...]), with the names and versions of stock's.
function(osg_add_pkg_config module version libraries)
    list(JOIN ARGN " " requires)
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Module.pc.in pkgconfig/${module}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

osg_add_pkg_config(openthreads 3.3.1 "-lOpenThreads -pthread")
get_property(libraries GLOBAL PROPERTY OSG_LIBRARIES)
list(REMOVE_ITEM libraries OpenThreads)
foreach(library ${libraries})
    get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
    list(FILTER needs INCLUDE REGEX "^osg")
    list(TRANSFORM needs PREPEND openscenegraph-)
    osg_add_pkg_config(openscenegraph-${library} 3.6.5 -l${library} ${needs} openthreads)
endforeach()
list(TRANSFORM libraries PREPEND openscenegraph-)
osg_add_pkg_config(openscenegraph 3.6.5 "" ${libraries})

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
