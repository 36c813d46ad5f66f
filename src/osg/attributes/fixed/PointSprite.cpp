#include <osg/PointSprite>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
PointSprite::PointSprite() = default;

PointSprite::PointSprite(const PointSprite& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _coordOriginMode(other._coordOriginMode)
{}

PointSprite::~PointSprite() = default;

int PointSprite::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PointSprite::_coordOriginMode);
}

bool PointSprite::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_POINT_SPRITE);
    return true;
}

void PointSprite::apply(State& state) const
{
    const fixed::Editing editing(state);
    editing->editPoint().spriteOrigin = _coordOriginMode == LOWER_LEFT ? GL_LOWER_LEFT : GL_UPPER_LEFT;
    if (fixed::hasActiveUnit(*this, state)) editing->editTexEnv(state.getActiveTextureUnit()).pointSprite = true;
}
} // namespace osg
