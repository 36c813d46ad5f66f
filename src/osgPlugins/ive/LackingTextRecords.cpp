// In a build without osgText, each text is parsed into an empty Geometry.
#ifndef OSG_HAVE_TEXT

#include "Parts.h"

#include <osg/Geometry>

namespace ive
{

namespace
{

void skipTextStart(Transfer& io, osg::Drawable& self)
{
    drawablePart(io, self, nullptr);
    io.text();
    io.skip((io.since(20) ? 10 : 9) * sizeof(u32) + sizeof(quat) + 1 + sizeof(vec3));
}

void skipCodePoints(Transfer& io)
{
    const std::size_t width = io.flag() || !io.since(18) ? 1 : sizeof(u32);
    io.skip(io.count(0, width) * width);
}

void skipText(Transfer& io, osg::Drawable& self)
{
    skipTextStart(io, self);
    io.skip(sizeof(vec4) + sizeof(u32));
    if (io.since(41)) io.skip(sizeof(f32) + sizeof(vec4));
    if (io.since(28)) io.skip(5 * sizeof(u32) + 5 * sizeof(vec4));
    skipCodePoints(io);
}

} // namespace

void addTextRecords(Records& records)
{
    constexpr u32 textTag = 0x10000001;
    records.add<osg::Geometry>(textTag, "osgText::Text", Record::Lacking) << LAYOUT(osg::Geometry)
    {
        skipText(io, self);
    };
    records.add<osg::Geometry>(0x10000002, "osgText::Text3D", Record::Lacking) << LAYOUT(osg::Geometry)
    {
        skipTextStart(io, self);
        io.skip(3 * sizeof(u32));
        skipCodePoints(io);
    };
    records.add<osg::Geometry>(0x10000003, "osgText::FadeText", Record::Lacking) << LAYOUT(osg::Geometry)
    {
        io.tag(textTag);
        skipText(io, self);
        io.skip(sizeof(f32));
    };
}

} // namespace ive

#endif
