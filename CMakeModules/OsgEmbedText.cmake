# osg_embed_text(OUTPUT PATTERN) writes generated/OUTPUT, a list of {"file stem", "contents"} initialisers.
# It runs while configuring, so that linters find the result without a build, and again when a file changes.
function(osg_embed_text output pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set(entries "")
    foreach(file ${files})
        cmake_path(GET file STEM name)
        file(READ ${file} text)
        string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${output} CONTENT "@entries@" @ONLY)
endfunction()
