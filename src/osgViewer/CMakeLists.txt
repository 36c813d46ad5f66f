osg_add_library(osgViewer PUBLIC osgGA osgDB osgUtil)

# Builds the sources in FOLDER only if the library that they need is there.
function(osg_viewer_back_end folder library purpose)
    string(TOUPPER ${folder} name)
    if(TARGET ${library})
        target_link_libraries(osgViewer PRIVATE ${library})
        target_compile_definitions(osgViewer PRIVATE OSG_HAS_${name})
    else()
        file(GLOB sources ${folder}/*.cpp)
        set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
        osg_left_out(${purpose} ${name})
    endif()
endfunction()

find_package(glfw3 3.3 QUIET)
osg_viewer_back_end(glfw glfw "windows")
osg_viewer_back_end(egl OpenGL::EGL "contexts without a display")
