#include <osg/LogicOp>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
LogicOp::LogicOp() = default;

LogicOp::LogicOp(Opcode opcode) : _opcode(opcode) {}

LogicOp::LogicOp(const LogicOp& other, const CopyOp& copyop) : StateAttribute(other, copyop), _opcode(other._opcode) {}

LogicOp::~LogicOp() = default;

int LogicOp::compare(const StateAttribute& other) const { return ordering::byMembers(*this, other, &LogicOp::_opcode); }

bool LogicOp::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_COLOR_LOGIC_OP);
    return true;
}

void LogicOp::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    if (!gl.isEsProfile)
        glLogicOp(_opcode);
    else if (_opcode != COPY)
        raster::reportLack(gl, className());
}
} // namespace osg
