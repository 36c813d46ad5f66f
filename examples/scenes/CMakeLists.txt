# The generated scenes that several examples show.
add_library(example_scenes STATIC)
osg_add_sources(example_scenes ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(example_scenes INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(example_scenes PUBLIC osgViewer)
