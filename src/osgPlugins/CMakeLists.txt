find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)

function(osg_add_stb_plugin name)
    if(STB_INCLUDE_DIR)
        osg_add_plugin(${name})
        target_include_directories(osgdb_${name} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
    else()
        osg_left_out("the plugin for .${name} images" stb)
    endif()
endfunction()

osg_add_subdirectories()
