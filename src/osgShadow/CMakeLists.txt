osg_embed_text(ShadowGlsl.inc core/glsl/*.glsl)
osg_add_library(osgShadow PUBLIC osgDB osgUtil)
