# find_package(OSGComposed) gives a target for each library, such as OSGComposed::osgViewer.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(OpenGL)
include(${CMAKE_CURRENT_LIST_DIR}/OSGComposedTargets.cmake)

foreach(component ${OSGComposed_FIND_COMPONENTS})
    if(TARGET OSGComposed::${component})
        set(OSGComposed_${component}_FOUND TRUE)
    elseif(OSGComposed_FIND_REQUIRED_${component})
        set(OSGComposed_FOUND FALSE)
        set(OSGComposed_NOT_FOUND_MESSAGE "This installation has no library ${component}")
    endif()
endforeach()
