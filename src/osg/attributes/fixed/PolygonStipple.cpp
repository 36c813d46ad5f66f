#include <osg/PolygonStipple>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/State>

#include <algorithm>

namespace osg
{
PolygonStipple::PolygonStipple() { setMask(nullptr); }

PolygonStipple::PolygonStipple(const GLubyte* mask) { setMask(mask); }

PolygonStipple::PolygonStipple(const PolygonStipple& other, const CopyOp& copyop) : StateAttribute(other, copyop)
{
    setMask(other._mask);
}

PolygonStipple::~PolygonStipple() = default;

int PolygonStipple::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PolygonStipple::_mask);
}

bool PolygonStipple::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_POLYGON_STIPPLE);
    return true;
}

void PolygonStipple::setMask(const GLubyte* mask)
{
    constexpr std::size_t bytesInRow = 4;
    constexpr GLubyte defaultRows[] = {0x44, 0x99};
    for (std::size_t i = 0; i < sizeof(_mask); ++i) _mask[i] = mask ? mask[i] : defaultRows[i / bytesInRow % 2];
}

void PolygonStipple::apply(State& state) const
{
    const fixed::Editing editing(state);
    std::copy_n(_mask, sizeof(_mask), editing->editPolygon().stipple.begin());
}
} // namespace osg
