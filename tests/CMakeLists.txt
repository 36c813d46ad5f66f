find_package(GTest REQUIRED)
include(GoogleTest)

# osg_add_tests(NAME libraries...) makes the program NAME_tests from the current folder.
function(osg_add_tests name)
    add_executable(${name}_tests)
    osg_add_sources(${name}_tests ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
    # Test code is cheap to run and, optimised, slow to compile.
    target_compile_options(${name}_tests PRIVATE -O0)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120 ENVIRONMENT OSG_PROGRAM_CACHE=off)
endfunction()

osg_add_subdirectories()
