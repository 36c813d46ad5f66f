osg_embed_text(FxGlsl.inc effects/glsl/*.glsl)
osg_add_library(osgFX PUBLIC osgDB osgUtil)
