if(NOT TARGET osgText)
    osg_left_out(osgshadermodetester FreeType)
    return()
endif()

osg_add_example(osgshadermodetester osgViewer osgText)
target_sources(osgshadermodetester PRIVATE ../osgdemo/Surfaces.cpp)
add_test(NAME example.osgshadermodetester.self-test COMMAND osgshadermodetester --self-test)
