#include "Sim.h"

#include <osgSim/LightPointNode>

namespace wrappers
{
namespace
{
void transferAzimuths(Transfer& io, osgSim::AzimRange& range)
{
    osg::Vec3f angles;
    range.getAzimuthRange(angles[0], angles[1], angles[2]);
    angles = io.last(angles);
    if (io.apply()) range.setAzimuthRange(angles[0], angles[1], angles[2]);
}

void transferElevations(Transfer& io, osgSim::ElevationRange& range)
{
    const osg::Vec3f angles =
        io.last(osg::Vec3f(range.getMinElevation(), range.getMaxElevation(), range.getFadeAngle()));
    if (io.apply()) range.setElevationRange(angles[0], angles[1], angles[2]);
}

void describeSectors(Library& library)
{
    constexpr auto azimuths = [](Transfer& io, osgSim::AzimRange& range) { transferAzimuths(io, range); };
    constexpr auto elevations = [](Transfer& io, osgSim::ElevationRange& range) { transferElevations(io, range); };

    library.add("osgSim::Sector", "", nullptr);
    SIM_CLASS(AzimSector, "osgSim::Sector") { table.custom("AzimRange", azimuths); }
    SIM_CLASS(ElevationSector, "osgSim::Sector") { table.custom("ElevationRange", elevations); }
    SIM_CLASS(AzimElevationSector, "osgSim::Sector")
    {
        table.custom("AzimRange", azimuths);
        table.custom("ElevationRange", elevations);
    }
    SIM_CLASS(ConeSector, "osgSim::Sector")
    {
        VALUE(osg::Vec3f, Axis);
        table.custom("Angle", [](Transfer& io, C& cone) {
            const osg::Vec2f angles = io.last(osg::Vec2f(cone.getAngle(), cone.getFadeAngle()));
            if (io.apply()) cone.setAngle(angles[0], angles[1]);
        });
    }
    SIM_CLASS(DirectionalSector, "osgSim::Sector")
    {
        VALUE(osg::Vec3f, Direction);
        VALUE(float, LobeRollAngle);
        VALUE(float, HorizLobeAngle);
        VALUE(float, VertLobeAngle);
        VALUE(float, FadeAngle);
    }
}

void transferPulses(Transfer& io, osgSim::BlinkSequence& blink)
{
    for (const unsigned int i : io.block(blink.getNumPulses()))
    {
        double length = 0;
        osg::Vec4f color;
        blink.getPulse(i, length, color);
        length = io.value(length);
        color = io.last(color);
        if (io.apply()) blink.addPulse(length, color);
    }
}

template<class T> void transferLampPart(Transfer& io, const char* keyword, osg::ref_ptr<T>& part)
{
    if (!io.keyword(keyword).value(part.valid())) return;
    io.open();
    part = dynamic_cast<T*>(io.object(part.get()).get());
    io.close();
}

osgSim::LightPoint transferLightPoint(Transfer& io, osgSim::LightPoint point)
{
    io.keyword("LightPoint").open();
    point._position = io.keyword("Position").last(point._position);
    point._color = io.keyword("Color").last(point._color);
    point._on = io.keyword("Attributes").value(point._on);
    point._blendingMode = io.value<int>(point._blendingMode) == point.ADDITIVE ? point.ADDITIVE : point.BLENDED;
    point._intensity = io.value(point._intensity);
    point._radius = io.last(point._radius);
    transferLampPart(io, "Sector", point._sector);
    // In XML, the next part would otherwise go inside this one. The last line is left as it is, for the writer to mark.
    if (!point._sector) io.endLine();
    transferLampPart(io, "BlinkSequence", point._blinkSequence);
    io.close();
    return point;
}

void transferLightPoints(Transfer& io, osgSim::LightPointNode& node)
{
    for (const unsigned int i : io.block(node.getNumLightPoints()))
    {
        const osgSim::LightPoint point = transferLightPoint(io, io.at(node.getLightPointList(), i));
        if (io.apply()) node.addLightPoint(point);
    }
}
} // namespace

void describeSimLights(Library& library)
{
    describeSectors(library);
    // A file leaves out a base time of 0, where the default constructor would choose one at random.
    OSG_TABLE(osgSim::SequenceGroup, "osgSim::SequenceGroup", "", []() -> osg::Object* { return new C(0.0); })
    {
        VALUE(double, BaseTime);
    }
    SIM_CLASS(BlinkSequence, "")
    {
        VALUE(double, PhaseShift);
        table.custom(
            "PulseData", [](const C& blink) { return blink.getNumPulses() > 0; },
            [](Transfer& io, C& blink) { transferPulses(io, blink); });
        OBJECT(SequenceGroup);
    }
    SIM_CLASS(LightPointSystem, "")
    {
        VALUE(float, Intensity);
        ENUM(AnimationState, "ANIMATION_ON ANIMATION_OFF ANIMATION_RANDOM");
    }
    SIM_CLASS(LightPointNode, "Node")
    {
        table.custom(
            "LightPointList", [](const C& node) { return node.getNumLightPoints() > 0; },
            [](Transfer& io, C& node) { transferLightPoints(io, node); });
        VALUE(float, MinPixelSize);
        VALUE(float, MaxPixelSize);
        VALUE(float, MaxVisibleDistance2);
        OBJECT(LightPointSystem);
        VALUE(bool, PointSprite);
    }
}
} // namespace wrappers
