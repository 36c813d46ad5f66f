osg_embed_text(DeferredGlsl.inc deferred/glsl/*.glsl)

osg_add_library(osgUtil PUBLIC osg)
