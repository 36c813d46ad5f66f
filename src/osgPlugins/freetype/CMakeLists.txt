find_package(Freetype QUIET)
# osgText's folder comes after this one, so ask for what it needs.
if(Freetype_FOUND AND TARGET OpenGL::GLU)
    osg_add_plugin(freetype osgText Freetype::Freetype)
    osg_keep_loaded(osgdb_freetype)
else()
    osg_left_out("the font plugin" "FreeType or GLU")
endif()
