osg_embed_text(ParticleGlsl.inc drawing/glsl/*.glsl)
osg_add_library(osgParticle PUBLIC osgDB osgUtil)
