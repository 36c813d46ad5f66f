add_library(test_support STATIC)
osg_add_sources(test_support ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC osgViewer GTest::gtest)
# osgViewer registers the window system as it loads, also for a test that calls nothing in it.
target_link_options(test_support INTERFACE LINKER:--no-as-needed)
target_compile_options(test_support PRIVATE -O0)
