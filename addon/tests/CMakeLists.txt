find_package(GTest REQUIRED)

add_executable(addon_tests AddonTest.cpp)
set_target_properties(addon_tests PROPERTIES CXX_STANDARD 20)
target_compile_options(addon_tests PRIVATE -O0)
target_link_libraries(addon_tests PRIVATE osgComposed ${OPENSCENEGRAPH_LIBRARIES} GTest::gtest_main)
target_compile_definitions(addon_tests PRIVATE OUR_OSGCONV="$<TARGET_FILE:osgconv>" PLUGIN="$<TARGET_FILE:osgdb_composed>")
add_dependencies(addon_tests osgdb_composed osgconv)

# By default the server restarts when a test closes its last window, and refuses the next test meanwhile.
add_test(NAME addon.classes COMMAND xvfb-run -a -s "-noreset -screen 0 640x480x24" $<TARGET_FILE:addon_tests>)
add_test(NAME addon.patches COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test-patches $<TARGET_FILE:osgconv>)
