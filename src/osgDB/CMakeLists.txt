osg_add_library(osgDB PUBLIC osgUtil PRIVATE ZLIB::ZLIB ${CMAKE_DL_LIBS})

find_package(pugixml QUIET)
if(pugixml_FOUND)
    target_link_libraries(osgDB PRIVATE pugixml::pugixml)
    set_source_files_properties(xml/XmlReading.cpp PROPERTIES COMPILE_DEFINITIONS OSG_HAVE_PUGIXML)
else()
    osg_left_out("the reading of XmlNodes" pugixml)
endif()
