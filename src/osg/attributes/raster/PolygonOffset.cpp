#include <osg/PolygonOffset>

#include "osg/stateset/Ordering.h"

#include <atomic>

namespace osg
{
namespace
{
std::atomic<float> offsetFactorMultiplier = 1;
std::atomic<float> offsetUnitsMultiplier = 1;
std::atomic<bool> offsetMultipliersAreSet = false;
} // namespace

PolygonOffset::PolygonOffset() = default;

PolygonOffset::PolygonOffset(float factor, float units) : _factor(factor), _units(units) {}

PolygonOffset::PolygonOffset(const PolygonOffset& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _factor(other._factor), _units(other._units)
{}

PolygonOffset::~PolygonOffset() = default;

int PolygonOffset::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PolygonOffset::_factor, &PolygonOffset::_units);
}

bool PolygonOffset::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_POLYGON_OFFSET_FILL);
    usage.usesMode(GL_POLYGON_OFFSET_LINE);
    usage.usesMode(GL_POLYGON_OFFSET_POINT);
    return true;
}

void PolygonOffset::setFactorMultiplier(float multiplier)
{
    offsetFactorMultiplier = multiplier;
    offsetMultipliersAreSet = true;
}

float PolygonOffset::getFactorMultiplier() { return offsetFactorMultiplier; }

void PolygonOffset::setUnitsMultiplier(float multiplier)
{
    offsetUnitsMultiplier = multiplier;
    offsetMultipliersAreSet = true;
}

float PolygonOffset::getUnitsMultiplier() { return offsetUnitsMultiplier; }

bool PolygonOffset::areFactorAndUnitsMultipliersSet() { return offsetMultipliersAreSet; }

void PolygonOffset::setFactorAndUnitsMultipliersUsingBestGuessForDriver() { offsetMultipliersAreSet = true; }

void PolygonOffset::apply(State&) const
{
    glPolygonOffset(_factor * offsetFactorMultiplier, _units * offsetUnitsMultiplier);
}
} // namespace osg
