#pragma once

#include <osg/GLExtensions>

#include <map>
#include <set>
#include <string>

namespace oldGlslTests
{
/// A program as the driver was given it.
struct LinkedProgram
{
    std::string vertex, fragment;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
    auto operator<=>(const LinkedProgram&) const = default;
};

/// What a program takes of the resources for which OpenGL promises only a least amount.
struct Demands
{
    int vertexUniformVectors = 0, fragmentUniformVectors = 0, samplers = 0, attributeLocations = 0, varyingVectors = 0;
};

/// While it lives, keeps each program that a context links. Only one may live at a time.
class ProgramRecorder
{
public:
    explicit ProgramRecorder(osg::GLExtensions& gl);
    ~ProgramRecorder();
    ProgramRecorder(const ProgramRecorder&) = delete;
    ProgramRecorder& operator=(const ProgramRecorder&) = delete;

    std::map<LinkedProgram, Demands> programs;

private:
    static void APIENTRY link(GLuint program);

    osg::GLExtensions& _gl;
    decltype(osg::GLExtensions::glLinkProgram) _link;
};
} // namespace oldGlslTests
