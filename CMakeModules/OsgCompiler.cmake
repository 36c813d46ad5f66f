# Compiler settings for the project's own targets. None of them reaches an application.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# -O3 doubles the build time and does not speed up a frame.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(OSG_CCACHE ccache)
if(OSG_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${OSG_CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Overriding one of many apply() overloads is how visitors are written.
    add_compile_options(-Wall -Wextra -Wno-overloaded-virtual $<$<BOOL:${OSG_WARNINGS_AS_ERRORS}>:-Werror>)
    add_compile_options(-fno-semantic-interposition)
endif()
if(OSG_BUILD_FUZZERS)
    # Files may hold OpenGL values that an enum has no name for, and setters keep them.
    add_compile_options(-fsanitize=address,undefined -fno-sanitize=enum -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Calls within a library skip the procedure linkage table.
    string(APPEND CMAKE_SHARED_LINKER_FLAGS " -Wl,-Bsymbolic-functions")
endif()
