set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED OPTIONAL_COMPONENTS EGL)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

osg_add_subdirectories()
