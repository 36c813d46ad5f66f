osg_embed_text(SimGlsl.inc textures/glsl/*.glsl)
osg_add_library(osgSim PUBLIC osgDB osgUtil)

if(TARGET osgText)
    target_link_libraries(osgSim PUBLIC osgText)
    target_compile_definitions(osgSim PRIVATE OSG_HAVE_TEXT)
else()
    osg_left_out("the labels of osgSim::ScalarBar" osgText)
endif()
