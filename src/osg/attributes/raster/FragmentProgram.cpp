#include <osg/FragmentProgram>

#include "AssemblyProgram.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
FragmentProgram::FragmentProgram() = default;

FragmentProgram::FragmentProgram(const FragmentProgram& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _fragmentProgram(other._fragmentProgram),
      _programLocalParameters(other._programLocalParameters), _matrixList(other._matrixList)
{}

FragmentProgram::~FragmentProgram() { raster::releaseAssemblyProgram(_fragmentProgramIDList, nullptr); }

int FragmentProgram::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &FragmentProgram::_fragmentProgram,
                               &FragmentProgram::_programLocalParameters, &FragmentProgram::_matrixList);
}

bool FragmentProgram::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_FRAGMENT_PROGRAM_ARB);
    return true;
}

void FragmentProgram::setFragmentProgram(const std::string& program)
{
    _fragmentProgram = program;
    dirtyFragmentProgramObject();
}

void FragmentProgram::apply(State& state) const
{
    raster::applyAssemblyProgram(
        state, {*this, GL_FRAGMENT_PROGRAM_ARB, _fragmentProgram, _programLocalParameters, _matrixList},
        _fragmentProgramIDList[state.getContextID()]);
}

void FragmentProgram::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (maxSize > _fragmentProgramIDList.size()) _fragmentProgramIDList.resize(maxSize);
}

void FragmentProgram::releaseGLObjects(State* state) const
{
    raster::releaseAssemblyProgram(_fragmentProgramIDList, state);
}
} // namespace osg
