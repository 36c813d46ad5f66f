osg_embed_text(IslandGlsl.inc glsl/*.glsl)
osg_add_example(osgstatesetswitch osgViewer)
add_test(NAME example.osgstatesetswitch.rough COMMAND osgstatesetswitch --waves 1.5 --screenshot rough.png)
