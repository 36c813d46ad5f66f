osg_add_tests(osgViewer osgViewer)
add_dependencies(osgViewer_tests osg_plugins)

if(TARGET osgviewer)
    add_dependencies(osgViewer_tests osgconv osgviewer osgversion)
    target_compile_definitions(osgViewer_tests PRIVATE OSG_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
else()
    file(GLOB program_tests programs/*.cpp)
    set_source_files_properties(${program_tests} PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(NOT TARGET osgText)
    set_source_files_properties(handlers/HudTests.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
