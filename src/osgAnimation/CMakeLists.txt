osg_embed_text(AnimationGlsl.inc deform/glsl/*.glsl)
osg_add_library(osgAnimation PUBLIC osgViewer osgGA osgDB osgUtil)

# osgText is declared later, under this condition.
if(TARGET OpenGL::GLU)
    target_link_libraries(osgAnimation PUBLIC osgText)
else()
    set_source_files_properties(stats/StatsHandler.cpp stats/WeightGraphs.cpp PROPERTIES HEADER_FILE_ONLY ON)
    osg_left_out("osgAnimation::StatsHandler" osgText)
endif()
