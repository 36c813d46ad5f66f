if(NOT TARGET osgText)
    osg_left_out(osgshadermodetester FreeType)
    return()
endif()

osg_add_example(osgshadermodetester example_scenes osgText)
add_test(NAME example.osgshadermodetester.self-test COMMAND osgshadermodetester --self-test)
