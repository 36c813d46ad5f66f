if(NOT TARGET osgText)
    osg_left_out(osgfxbrowser GLU)
    return()
endif()

osg_add_example(osgfxbrowser osgViewer osgFX osgText)
