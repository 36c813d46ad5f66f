add_test(NAME docs.code COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile-code ${CMAKE_CXX_COMPILER})
