#include "AssemblyProgram.h"

#include "Support.h"
#include "osg/util/WarnOnce.h"

#include <osg/ContextData>

#include <algorithm>
#include <utility>

namespace osg::raster
{
namespace
{
struct AssemblyProgramManager : GLObjectManager
{
    explicit AssemblyProgramManager(unsigned contextID) : GLObjectManager("AssemblyProgramManager", contextID) {}
    void deleteGLObject(GLuint name) override { GLExtensions::Get(_contextID, true)->glDeletePrograms(1, &name); }
};

void loadAssembly(const GLExtensions& gl, const AssemblyProgram& program)
{
    const std::string& text = program.text;
    gl.glProgramString(program.target, GL_PROGRAM_FORMAT_ASCII_ARB, GLsizei(text.size()), text.c_str());
    GLint position = -1;
    glGetIntegerv(GL_PROGRAM_ERROR_POSITION_ARB, &position);
    if (position < 0) return;

    glGetError(); // The failure also raised an error, which the message below replaces.
    const auto line = 1 + std::count(text.begin(), text.begin() + std::min<std::size_t>(position, text.size()), '\n');
    const auto* log = reinterpret_cast<const char*>(glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    warnOnce(std::string(program.attribute.className()) + " \"" + program.attribute.getName() + "\" fails at line " +
             std::to_string(line) + ": " + (log ? log : ""));
}

void loadProgramMatrices(const std::map<GLenum, Matrix>& matrices)
{
    if (matrices.empty()) return;
    for (const auto& [mode, matrix] : matrices)
    {
        glMatrixMode(mode);
        glLoadMatrix(matrix.ptr());
    }
    glMatrixMode(GL_MODELVIEW);
}
} // namespace

void applyAssemblyProgram(State& state, const AssemblyProgram& program, GLuint& name)
{
    // The empty program is what State applies when another leaves scope, and by then its mode is off.
    if (program.text.empty()) return;
    const GLExtensions& gl = functionsOf(state);
    if (!(program.target == GL_VERTEX_PROGRAM_ARB ? gl.isVertexProgramSupported : gl.isFragmentProgramSupported))
        return reportLack(gl, program.attribute.className());

    const bool isNew = name == 0;
    if (isNew) gl.glGenPrograms(1, &name);
    gl.glBindProgram(program.target, name);
    if (isNew) loadAssembly(gl, program);

    for (const auto& [index, value] : program.parameters)
        gl.glProgramLocalParameter4fv(program.target, index, value.ptr());
    loadProgramMatrices(program.matrices);
}

void releaseAssemblyProgram(buffered_value<GLuint>& names, const State* state)
{
    for (unsigned contextID = 0; contextID < names.size(); ++contextID)
    {
        if (names[contextID] == 0 || (state && state->getContextID() != contextID)) continue;
        const GLuint name = std::exchange(names[contextID], 0);
        if (ContextData* context = getContextData(contextID))
            context->get<AssemblyProgramManager>()->scheduleGLObjectForDeletion(name);
    }
}
} // namespace osg::raster
