find_package(Freetype QUIET)
# osgText's folder comes after this one, so ask for what it needs.
if(Freetype_FOUND AND TARGET OpenGL::GLU)
    osg_add_plugin(freetype osgText Freetype::Freetype)
    # Fonts run this code when they are destroyed, which may be after the Registry has closed its plugins.
    target_link_options(osgdb_freetype PRIVATE LINKER:-z,nodelete)
else()
    osg_left_out("the font plugin" "FreeType or GLU")
endif()
