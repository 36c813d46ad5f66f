osg_embed_text(ParticleGlsl.inc drawing/glsl/*.glsl)
osg_add_library(osgParticle PUBLIC osgDB osgUtil)
# Otherwise each square root in the loops over particles has a branch to set errno.
target_compile_options(osgParticle PRIVATE -fno-math-errno)
