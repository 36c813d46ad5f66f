find_package(glslang CONFIG QUIET)
find_package(spirv_cross_c_shared CONFIG QUIET)
if(NOT glslang_FOUND OR NOT spirv_cross_c_shared_FOUND)
    osg_left_out("the conversion of types in old GLSL on ES" "glslang or SPIRV-Cross")
    return()
endif()

# libosg loads it from its own folder when an ES driver refuses a shader.
add_library(osgGlslToEs MODULE)
osg_add_sources(osgGlslToEs ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(osgGlslToEs PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits spirv-cross-c-shared)
# glslang is built without type information, which UndefinedBehaviorSanitizer would ask for.
target_compile_options(osgGlslToEs PRIVATE -fno-sanitize=vptr)
# An application or a driver may have a glslang of its own.
target_link_options(osgGlslToEs PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(osg_plugins osgGlslToEs)
install(TARGETS osgGlslToEs DESTINATION ${CMAKE_INSTALL_LIBDIR})
