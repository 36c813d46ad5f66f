#include "ProgramRecorder.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <utility>

namespace oldGlslTests
{
namespace
{
ProgramRecorder* activeRecorder = nullptr;

LinkedProgram sourcesOf(const osg::GLExtensions& gl, GLuint program)
{
    GLuint shaders[2] = {};
    GLsizei count = 0;
    gl.glGetAttachedShaders(program, 2, &count, shaders);
    LinkedProgram sources;
    for (GLsizei i = 0; i < count; ++i)
    {
        GLint type = 0, length = 0;
        gl.glGetShaderiv(shaders[i], GL_SHADER_TYPE, &type);
        gl.glGetShaderiv(shaders[i], GL_SHADER_SOURCE_LENGTH, &length);
        std::string& text = type == GL_VERTEX_SHADER ? sources.vertex : sources.fragment;
        text.resize(length);
        gl.glGetShaderSource(shaders[i], length, &length, text.data());
        text.resize(length);
    }
    return sources;
}

int vectorsIn(GLenum type)
{
    return type == GL_FLOAT_MAT4 ? 4 : type == GL_FLOAT_MAT3 ? 3 : type == GL_FLOAT_MAT2 ? 2 : 1;
}

/// A scalar counts as a whole vector, as it does on the meanest driver.
void countUniforms(const osg::GLExtensions& gl, GLuint program, const LinkedProgram& sources, Demands& demands)
{
    GLint count = 0;
    gl.glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i)
    {
        char fullName[256] = {};
        GLint size = 0;
        GLenum type = 0;
        gl.glGetActiveUniform(program, i, sizeof fullName, nullptr, &size, &type, fullName);
        const std::string name(fullName, std::strcspn(fullName, "[."));
        if (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW)
        {
            demands.samplers += size;
            continue;
        }
        if (sources.vertex.find(name) != std::string::npos) demands.vertexUniformVectors += size * vectorsIn(type);
        if (sources.fragment.find(name) != std::string::npos) demands.fragmentUniformVectors += size * vectorsIn(type);
    }
}

int attributeLocationsOf(const osg::GLExtensions& gl, GLuint program)
{
    GLint count = 0, locations = 0;
    gl.glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLint i = 0; i < count; ++i)
    {
        char name[256] = {};
        GLint size = 0;
        GLenum type = 0;
        gl.glGetActiveAttrib(program, i, sizeof name, nullptr, &size, &type, name);
        locations = std::max(locations, gl.glGetAttribLocation(program, name) + vectorsIn(type));
    }
    return locations;
}

/// The declared inputs of a fragment shader, packed into rows of four as GLSL ES promises to.
int varyingVectorsOf(const std::string& fragment)
{
    int ofWidth[5] = {};
    std::istringstream lines(fragment);
    for (std::string line; std::getline(lines, line);)
    {
        if (!line.starts_with("in ") && !line.starts_with("flat in ")) continue;
        const std::size_t vector = line.find("vec"), bracket = line.find('[');
        ofWidth[vector == line.npos ? 1 : line[vector + 3] - '0'] +=
            bracket == line.npos ? 1 : std::stoi(line.substr(bracket + 1));
    }
    return ofWidth[4] + ofWidth[3] + (2 * ofWidth[2] + std::max(ofWidth[1] - ofWidth[3], 0) + 3) / 4;
}
} // namespace

ProgramRecorder::ProgramRecorder(osg::GLExtensions& gl) : _gl(gl), _link(std::exchange(gl.glLinkProgram, link))
{
    activeRecorder = this;
}

ProgramRecorder::~ProgramRecorder()
{
    _gl.glLinkProgram = _link;
    activeRecorder = nullptr;
}

void ProgramRecorder::link(GLuint program)
{
    const osg::GLExtensions& gl = activeRecorder->_gl;
    activeRecorder->_link(program);
    const LinkedProgram sources = sourcesOf(gl, program);
    Demands& demands = activeRecorder->programs[sources] = {};
    countUniforms(gl, program, sources, demands);
    demands.attributeLocations = attributeLocationsOf(gl, program);
    demands.varyingVectors = varyingVectorsOf(sources.fragment);
}
} // namespace oldGlslTests
