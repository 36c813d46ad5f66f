if(NOT OSG_BUILD_FUZZERS)
    return()
endif()

# Only the readers report coverage, and only those that go through bytes are optimised, which keeps the build short.
set(decoders osgDB osgdb_osg osgdb_ive osgdb_rgb osgdb_dds)
set(tables osg_property_tables osgdb_serializers_osg osgdb_serializers_osgutil osgdb_serializers_osgtext
           osgdb_deprecated_osg osgdb_deprecated_osgtext)

add_executable(fuzz_reader FuzzReader.cpp)
add_executable(fuzz_seeds WriteSeeds.cpp ../osgDB/native/NativeFiles.cpp)
target_include_directories(fuzz_seeds PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_seeds PRIVATE osgDB GTest::gtest)
target_link_libraries(fuzz_reader PRIVATE osgDB)
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
# The plugins find the fuzzer's hooks in the program.
set_target_properties(fuzz_reader PROPERTIES ENABLE_EXPORTS ON)
target_link_options(fuzz_seeds PRIVATE -fsanitize=fuzzer-no-link)

foreach(reader ${decoders} ${tables})
    if(TARGET ${reader})
        target_compile_options(${reader} PRIVATE "$<$<IN_LIST:${reader},${decoders}>:-O1>" -fsanitize=fuzzer-no-link)
        add_dependencies(fuzz_reader ${reader})
    endif()
endforeach()
