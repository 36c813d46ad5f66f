set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED OPTIONAL_COMPONENTS EGL)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Each depends only on those before it.
foreach(folder OpenThreads osg osgGlslToEs osgUtil osgDB osgGA osgText osgFX osgViewer
               osgAnimation osgManipulator osgParticle osgShadow osgSim osgTerrain osgPlugins osgWrappers)
    add_subdirectory(${folder})
endforeach()
