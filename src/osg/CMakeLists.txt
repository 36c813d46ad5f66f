osg_embed_text(BuiltInGlsl.inc pipeline/glsl/*.glsl)
osg_embed_text(EffectGlsl.inc effects/glsl/*.glsl)

osg_add_library(osg PUBLIC OpenThreads OpenGL::GL PRIVATE ${CMAKE_DL_LIBS})
