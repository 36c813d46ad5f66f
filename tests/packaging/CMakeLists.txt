# Installs the build under another prefix than the configured one, and builds an application against it in each way.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME packaging.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(packaging.install PROPERTIES FIXTURES_SETUP installation)

foreach(way config module pkg-config)
    add_test(NAME packaging.${way}
             COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/application
                     ${CMAKE_CURRENT_BINARY_DIR}/${way} --build-generator ${CMAKE_GENERATOR}
                     --build-options -DWAY=${way} -DCMAKE_PREFIX_PATH=${prefix} --test-command application)
    set_tests_properties(packaging.${way} PROPERTIES FIXTURES_REQUIRED installation)
endforeach()

# Never built here. It puts the source among the compile commands, where the lint checks find it.
add_executable(packaged_application EXCLUDE_FROM_ALL application/main.cpp)
target_link_libraries(packaged_application PRIVATE osgViewer)
