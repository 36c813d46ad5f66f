# What the plugins that hold property tables have in common.
add_library(osg_property_tables STATIC)
osg_add_sources(osg_property_tables ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(osg_property_tables PUBLIC osgDB)
set_target_properties(osg_property_tables PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT DYNAMIC_OPENSCENEGRAPH)
    install(TARGETS osg_property_tables EXPORT OSGComposedTargets
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/${OSG_PLUGIN_FOLDER})
endif()
