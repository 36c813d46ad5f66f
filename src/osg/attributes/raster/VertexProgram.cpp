#include <osg/VertexProgram>

#include "AssemblyProgram.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
VertexProgram::VertexProgram() = default;

VertexProgram::VertexProgram(const VertexProgram& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _vertexProgram(other._vertexProgram),
      _programLocalParameters(other._programLocalParameters), _matrixList(other._matrixList)
{}

VertexProgram::~VertexProgram() { raster::releaseAssemblyProgram(_vertexProgramIDList, nullptr); }

int VertexProgram::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &VertexProgram::_vertexProgram, &VertexProgram::_programLocalParameters,
                               &VertexProgram::_matrixList);
}

bool VertexProgram::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_VERTEX_PROGRAM_ARB);
    return true;
}

void VertexProgram::setVertexProgram(const std::string& program)
{
    _vertexProgram = program;
    dirtyVertexProgramObject();
}

void VertexProgram::apply(State& state) const
{
    raster::applyAssemblyProgram(state,
                                 {*this, GL_VERTEX_PROGRAM_ARB, _vertexProgram, _programLocalParameters, _matrixList},
                                 _vertexProgramIDList[state.getContextID()]);
}

void VertexProgram::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (maxSize > _vertexProgramIDList.size()) _vertexProgramIDList.resize(maxSize);
}

void VertexProgram::releaseGLObjects(State* state) const
{
    raster::releaseAssemblyProgram(_vertexProgramIDList, state);
}
} // namespace osg
