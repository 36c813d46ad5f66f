file(GLOB modes CONFIGURE_DEPENDS pipeline/glsl/*.glsl)
osg_embed_text(BuiltInGlsl.inc ${modes})

osg_add_library(osg PUBLIC OpenThreads OpenGL::GL PRIVATE ${CMAKE_DL_LIBS})
