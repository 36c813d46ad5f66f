// Pipeline's functions for the places where an application's own OpenGL calls and the library's take turns.
#include "Pipeline.h"

#include <utility>

namespace osg::pipeline
{
// Nothing but such values may be sent between glBegin and glEnd.
void Pipeline::showValueToApplicationCode(unsigned slot)
{
    const Program::PerContextProgram* program = _state.getLastAppliedProgramObject();
    if (usesConventionalArrays() || (_isCompatibility && !program))
        sendNativeValues();
    else if (!program)
        sendGenericValues(1u << slot);
    else
        sendMovedValues(ProgramInputs::of(*program, *_gl));
}

int Pipeline::suspendApplicationCode()
{
    if (_applicationCodeDepth == 0) return 0;
    countForeignAttributes(1);
    // Fixed function leaves in place a program that the code has bound. Composed shaders cannot.
    if (!_isCompatibility) forgetBoundProgram();
    _unsentGenericValues = ~0u;
    return std::exchange(_applicationCodeDepth, 0);
}

void Pipeline::resumeApplicationCode(int depth)
{
    if (depth == 0) return;
    countForeignAttributes(-1);
    _applicationCodeDepth = depth - 1;
    enterApplicationCode();
}

void Pipeline::applyForeignAttribute(const StateAttribute& attribute)
{
    // The attribute may bind a program of its own, which a later change to fixed function would unbind.
    if (_state.getLastAppliedProgramObject())
        sendPendingNativeState();
    else
        prepareNative();
    ++_applicationCodeDepth;
    attribute.apply(_state);
    --_applicationCodeDepth;
}
} // namespace osg::pipeline
