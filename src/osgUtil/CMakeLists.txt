osg_embed_text(DeferredGlsl.inc deferred/glsl/*.glsl)

osg_add_library(osgUtil PUBLIC osg)

find_package(meshoptimizer 0.18 QUIET)
if(meshoptimizer_FOUND)
    target_link_libraries(osgUtil PRIVATE meshoptimizer::meshoptimizer)
else()
    target_compile_definitions(osgUtil PRIVATE OSG_WITHOUT_MESHOPTIMIZER)
    osg_left_out("indexing, ordering, strips, smoothing and simplifying of meshes" meshoptimizer)
endif()

if(TARGET OpenGL::GLU)
    target_link_libraries(osgUtil PRIVATE OpenGL::GLU)
else()
    target_compile_definitions(osgUtil PRIVATE OSG_WITHOUT_GLU)
    osg_left_out("the tessellation of concave polygons" GLU)
endif()
