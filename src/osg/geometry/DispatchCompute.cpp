#include <osg/DispatchCompute>

#include "VertexInputs.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

namespace osg
{

DispatchCompute::DispatchCompute(GLint numGroupsX, GLint numGroupsY, GLint numGroupsZ)
    : _numGroupsX(numGroupsX), _numGroupsY(numGroupsY), _numGroupsZ(numGroupsZ)
{}

DispatchCompute::DispatchCompute(const DispatchCompute& other, const CopyOp& copyop)
    : Drawable(other, copyop), _numGroupsX(other._numGroupsX), _numGroupsY(other._numGroupsY),
      _numGroupsZ(other._numGroupsZ)
{}

void DispatchCompute::setComputeGroups(GLint numGroupsX, GLint numGroupsY, GLint numGroupsZ)
{
    std::tie(_numGroupsX, _numGroupsY, _numGroupsZ) = std::tie(numGroupsX, numGroupsY, numGroupsZ);
}

void DispatchCompute::getComputeGroups(GLint& numGroupsX, GLint& numGroupsY, GLint& numGroupsZ) const
{
    std::tie(numGroupsX, numGroupsY, numGroupsZ) = std::tie(_numGroupsX, _numGroupsY, _numGroupsZ);
}

void DispatchCompute::drawImplementation(RenderInfo& renderInfo) const
{
    if (std::min({_numGroupsX, _numGroupsY, _numGroupsZ}) <= 0) return;
    State& state = *renderInfo.getState();
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!gl.glDispatchCompute)
        return warnOnce(geometry::describe(*this) + " is not run: the context has no compute shaders.");
    if (!state.getLastAppliedProgramObject())
        return warnOnce(geometry::describe(*this) + " is not run: no linked Program applies to it.");

    // This uploads the uniforms.
    if (!state.prepareDraw(GL_TRIANGLES)) return;
    gl.glDispatchCompute(_numGroupsX, _numGroupsY, _numGroupsZ);
    if (gl.glMemoryBarrier) gl.glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

} // namespace osg
