osg_embed_text(BuiltInGlsl.inc pipeline/glsl/*.glsl)
osg_embed_text(EffectGlsl.inc effects/glsl/*.glsl)

osg_add_library(osg PUBLIC OpenThreads OpenGL::GL PRIVATE ${CMAKE_DL_LIBS})

if(TARGET OpenGL::GLU)
    target_link_libraries(osg PRIVATE OpenGL::GLU)
else()
    target_compile_definitions(osg PRIVATE OSG_WITHOUT_GLU)
    osg_left_out("the tessellator of osg/GLU" GLU)
endif()
