osg_embed_text(TerrainGlsl.inc techniques/glsl/*.glsl)
osg_add_library(osgTerrain PUBLIC osgDB osgUtil)
