#include "Lacking.h"

#include <osg/Switch>

namespace ive
{

namespace
{

void skipSector(Transfer& io)
{
    switch (const u32 tag = io.value<u32>())
    {
    case 0x00100002: return io.skip(6 * word);
    case 0x00100003:
    case 0x00100004: return io.skip(3 * word);
    case 0x00100005: return io.skip(5 * word);
    case 0x0010000A: return io.skip(7 * word);
    default: io.refuseTag(tag);
    }
}

void skipLightPoint(Transfer& io)
{
    io.tag(0x00100006);
    io.skip(1 + sizeof(vec3) + sizeof(vec4) + 2 * word);
    if (io.flag()) skipSector(io);
    if (io.flag())
    {
        io.tag(0x00100001); // BlinkSequence
        skipObjectPart(io);
        skipList(io, sizeof(f64) + sizeof(vec4));
        io.skip(2 * sizeof(f64));
    }
    io.skip(word);
}

void readActiveSwitchSet(Transfer& io, osg::Switch& self)
{
    io.flag();
    const u32 active = io.value<u32>();
    const u32 sets = io.count(0, self.getNumChildren());
    for (u32 child = 0; child < self.getNumChildren(); ++child) self.setValue(child, false);
    for (u32 set = 0; set < sets && self.getNumChildren() > 0; ++set)
        for (u32 child = 0; child < self.getNumChildren(); ++child)
            if (io.flag() && set == active) self.setValue(child, true);
}

} // namespace

void addSimRecords(Records& records)
{
    LACKING(0x22, "osgSim::DOFTransform", osg::Transform)
    {
        transformPart(io, self);
        io.skip(matrixBytes + 12 * sizeof(vec3) + (io.since(11) ? 1 : 0) + word + 1);
    };
    LACKING(0x18, "osgSim::Impostor", osg::LOD)
    {
        io.tag(0x11);
        lodFields(io, self);
        io.skip(word);
    };
    LACKING(0x00100008, "osgSim::MultiSwitch", osg::Switch)
    {
        groupPart(io, self);
        readActiveSwitchSet(io, self);
    };
    LACKING(0x00100009, "osgSim::VisibilityGroup", osg::Group)
    {
        groupPart(io, self);
        io.shared<osg::Node>(nullptr);
        io.skip(2 * word);
    };
    LACKING(0x00100007, "osgSim::LightPointNode", osg::Node)
    {
        nodePart(io, self);
        io.skip(3 * word + (io.since(24) ? 1 : 0));
        forCount(io, [&] { skipLightPoint(io); });
    };
}

void skipShapeAttributes(Transfer& io)
{
    io.warn("osgSim::ShapeAttributeList is not available; it is passed over");
    io.tag(shapeAttributesTag);
    forCount(io, [&] {
        constexpr u32 integer = 1, real = 2, string = 3;
        io.text();
        const u32 type = io.value<u32>();
        if (type == integer || type == real) io.skip(type == real ? sizeof(f64) : word);
        if (type == string && io.flag()) io.text();
    });
}

} // namespace ive
