// Light points in the legacy .osg format.
#include "osgDB/dotosg/Record.h"

#include <osgSim/LightPointNode>

namespace osgDB::dotosg
{

namespace
{

const Names blendingModes = NAMES(osgSim::LightPoint::BlendingMode, ADDITIVE, BLENDED);
const Names animationStates =
    NAMES(osgSim::LightPointSystem::AnimationState, ANIMATION_ON, ANIMATION_OFF, ANIMATION_RANDOM);

void azimuthRange(Fields& io, osgSim::AzimRange& range)
{
    float low = 0, high = 0, fade = 0;
    range.getAzimuthRange(low, high, fade);
    if (io.field("azimuthRange", {low, high, fade})) range.setAzimuthRange(low, high, fade);
}

void elevationRange(Fields& io, osgSim::ElevationRange& range)
{
    float low = range.getMinElevation(), high = range.getMaxElevation(), fade = range.getFadeAngle();
    if (io.field("elevationRange", {low, high, fade})) range.setElevationRange(low, high, fade);
}

RECORD(osgSim, AzimSector, "Object AzimSector") { azimuthRange(io, self); }

RECORD(osgSim, ElevationSector, "Object ElevationSector") { elevationRange(io, self); }

RECORD(osgSim, AzimElevationSector, "Object AzimElevationSector")
{
    elevationRange(io, self);
    azimuthRange(io, self);
}

RECORD(osgSim, ConeSector, "Object ConeSector")
{
    FIELD("axis", Axis);
    if (float angle = self.getAngle(), fade = self.getFadeAngle(); io.field("angle", {angle, fade}))
        self.setAngle(angle, fade);
}

RECORD(osgSim, DirectionalSector, "Object DirectionalSector")
{
    FIELD("direction", Direction);
    osg::Vec4 angles(self.getHorizLobeAngle(), self.getVertLobeAngle(), self.getLobeRollAngle(), self.getFadeAngle());
    if (!io.field("angles", {angles})) return;
    self.setHorizLobeAngle(angles[0]);
    self.setVertLobeAngle(angles[1]);
    self.setLobeRollAngle(angles[2]);
    self.setFadeAngle(angles[3]);
}

RECORD(osgSim, SequenceGroup, "Object SequenceGroup") { FIELD("baseTime", BaseTime); }

RECORD(osgSim, BlinkSequence, "Object BlinkSequence")
{
    FIELD("phaseShift", PhaseShift);
    OBJECT(osgSim::SequenceGroup, SequenceGroup);
    for (int i = 0; i < (io.reading() ? 1 : self.getNumPulses()); ++i)
    {
        double length = 0;
        osg::Vec4 color;
        self.getPulse(i, length, color);
        if (io.field("pulse", {length, color})) self.addPulse(length, color);
    }
}

/// True if one was read.
bool lightPoint(Fields& io, osgSim::LightPoint& point)
{
    return io.block("lightPoint", {}, [&] {
        io.field("isOn", {point._on});
        io.field("position", {point._position});
        io.field("color", {point._color});
        io.field("intensity", {point._intensity});
        io.field("radius", {point._radius});
        io.field("blendingMode", {named(point._blendingMode, blendingModes)});
        if (const auto sector = io.object(point._sector.get())) point._sector = sector;
        if (const auto blink = io.object(point._blinkSequence.get())) point._blinkSequence = blink;
    });
}

/// OpenSceneGraph has no record for this class, and passes over it.
RECORD(osgSim, LightPointSystem, "Object LightPointSystem")
{
    FIELD("intensity", Intensity);
    CHOICE("animationState", AnimationState, animationStates);
}

RECORD(osgSim, LightPointNode, "Object Node LightPointNode")
{
    io.hint("num_lightpoints", self.getNumLightPoints());
    FIELD("minPixelSize", MinPixelSize);
    FIELD("maxPixelSize", MaxPixelSize);
    FIELD("maxVisibleDistance2", MaxVisibleDistance2);
    FIELD("pointSprite", PointSprite);
    for (unsigned int i = 0; i < (io.reading() ? 1 : self.getNumLightPoints()); ++i)
        if (auto point = io.reading() ? osgSim::LightPoint() : self.getLightPoint(i); lightPoint(io, point))
            self.addLightPoint(point);
    OBJECT(osgSim::LightPointSystem, LightPointSystem);
}

} // namespace

} // namespace osgDB::dotosg
