#include "Lacking.h"

namespace ive
{

namespace
{

/// Terrain's layers and locators are shared from version 23.
void skipTerrainPart(Transfer& io, Family family)
{
    io.since(23) ? skipNullable(io, family) : skipOptional(io, family);
}

void skipLayerPart(Transfer& io)
{
    constexpr u32 validRangeTag = 0x0020000B, noDataValueTag = 0x0020000C;
    io.tag(0x00200003);
    skipObjectPart(io);
    skipTerrainPart(io, Family::Locator);
    io.skip((io.since(34) ? 4 : io.since(23) ? 3 : 2) * word);
    if (!io.since(27) || !io.flag()) return;
    const u32 tag = io.value<u32>();
    if (tag != validRangeTag && tag != noDataValueTag) io.refuseTag(tag);
    io.skip(tag == validRangeTag ? 2 * word : word);
}

void skipPackedGrid(Transfer& io)
{
    io.skip(6 * word + sizeof(vec3) + sizeof(quat));
    const std::uint64_t heights = io.value<u32>();
    if (heights == 0) return;
    if (io.flag()) return io.skip(word); // all are equal
    const u32 width = io.value<u32>();
    io.skip(width == 1 || width == 2 ? 2 * word + heights * width : heights * word);
}

void skipCompositeLayer(Transfer& io)
{
    skipLayerPart(io);
    forCount(io, [&] {
        if (!io.flag()) return void(io.text());
        if (!io.flag()) return;
        // A ProxyLayer here has a locator of its own rather than a shared one.
        if (io.peekTag() != 0x00200007) return void(io.single(Family::Layer, nullptr));
        io.skip(word);
        io.text();
        skipOptional(io, Family::Locator);
        io.skip(2 * word);
    });
}

void addLayerRecords(Records& records)
{
    LACKING_PART(Locator, 0x00200002, "osgTerrain::Locator")
    {
        objectPart(io, self);
        io.skip(word);
        io.text();
        io.text();
        optionalEllipsoid(io, nullptr);
        io.skip(2 + matrixBytes);
    };
    LACKING_PART(Layer, 0x00200004, "osgTerrain::ImageLayer")
    {
        skipLayerPart(io);
        skipModeAndImage(io);
    };
    LACKING_PART(Layer, 0x00200005, "osgTerrain::HeightFieldLayer")
    {
        skipLayerPart(io);
        if (!io.flag()) return void(io.text());
        io.since(35) ? skipPackedGrid(io) : void(io.shared(Family::Shape, nullptr));
    };
    LACKING_PART(Layer, 0x00200006, "osgTerrain::CompositeLayer") { skipCompositeLayer(io); };
    LACKING_PART(Layer, 0x0020000D, "osgTerrain::SwitchLayer")
    {
        io.tag(0x00200006);
        skipCompositeLayer(io);
        io.skip(word);
    };
    LACKING_PART(Layer, 0x00200007, "osgTerrain::ProxyLayer")
    {
        io.text();
        skipTerrainPart(io, Family::Locator);
        io.skip(2 * word);
    };
}

} // namespace

void addTerrainRecords(Records& records)
{
    addLayerRecords(records);
    LACKING(0x0020000E, "osgTerrain::Terrain", osg::CoordinateSystemNode)
    {
        io.tag(0x23);
        coordinateSystemFields(io, self);
        io.skip(3 * word);
        if (io.flag()) io.skip(word);
    };
    LACKING(0x00200001, "osgTerrain::TerrainTile", osg::Group)
    {
        groupPart(io, self);
        io.skip((io.since(44) ? 4 : io.since(26) ? 3 : 0) * word);
        skipTerrainPart(io, Family::Locator);
        skipTerrainPart(io, Family::Layer);
        forCount(io, [&] { skipTerrainPart(io, Family::Layer); });
        if (io.flag()) io.skip(word);
    };
}

} // namespace ive
