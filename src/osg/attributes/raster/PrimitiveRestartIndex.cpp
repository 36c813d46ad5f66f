#include <osg/PrimitiveRestartIndex>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
PrimitiveRestartIndex::PrimitiveRestartIndex() = default;

PrimitiveRestartIndex::PrimitiveRestartIndex(unsigned int restartIndex) : _restartIndex(restartIndex) {}

PrimitiveRestartIndex::PrimitiveRestartIndex(const PrimitiveRestartIndex& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _restartIndex(other._restartIndex)
{}

PrimitiveRestartIndex::~PrimitiveRestartIndex() = default;

int PrimitiveRestartIndex::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PrimitiveRestartIndex::_restartIndex);
}

void PrimitiveRestartIndex::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    if (gl.glPrimitiveRestartIndex) return gl.glPrimitiveRestartIndex(_restartIndex);

    // 0 is what State applies when the attribute leaves scope.
    const bool isFixedIndex = _restartIndex == 0xFF || _restartIndex == 0xFFFF || _restartIndex == 0xFFFFFFFF;
    if (_restartIndex != 0 && !(gl.isEsProfile && isFixedIndex))
        raster::reportLack(gl, "PrimitiveRestartIndex " + std::to_string(_restartIndex));
}
} // namespace osg
