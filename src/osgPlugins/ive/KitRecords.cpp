// The records of classes that we lack. Records have no length, so each is parsed, into a stand-in for its children.
// When a class arrives, its LACKING here gives way to a RECORD.
#include "Parts.h"

#include <osg/Switch>

#define LACKING(tag, name, StandIn) records.add<StandIn>(tag, name, Record::Lacking) << LAYOUT(StandIn)
#define LACKING_PART(family, tag, name)                                                                                \
    records.add<osg::DummyObject>(tag, name, Record::Lacking, Family::family) << LAYOUT(osg::Object)

namespace ive
{

namespace
{

constexpr std::size_t word = sizeof(u32), matrixBytes = sizeof(osg::Matrixd);

template<class Each> void forCount(Transfer& io, Each each)
{
    for (u32 left = io.count(); left > 0; --left) each();
}

void skipList(Transfer& io, std::size_t itemSize) { io.skip(std::uint64_t(io.count(0, itemSize)) * itemSize); }

void skipObjectPart(Transfer& io)
{
    const osg::ref_ptr<osg::Object> ignored = new osg::DummyObject;
    objectPart(io, *ignored);
}

/// In these families a negative id stands for null.
void skipNullable(Transfer& io, Family family)
{
    if (io.peekTag() > INT32_MAX)
        io.skip(word);
    else
        io.shared(family, nullptr);
}

void skipOptional(Transfer& io, Family family)
{
    if (io.flag()) io.single(family, nullptr);
}

/// An image that is only named is not loaded.
void skipModeAndImage(Transfer& io)
{
    if (const u8 mode = io.value<u8>(); mode != 0)
        imageBody(io, mode);
    else
        io.text();
}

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

void addTerrainRecords(Records& records)
{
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

void skipVolumeLayerPart(Transfer& io)
{
    io.tag(0x00300003);
    skipObjectPart(io);
    skipNullable(io, Family::VolumeLocator);
    skipNullable(io, Family::VolumeProperty);
}

void addVolumeRecords(Records& records)
{
    LACKING(0x0030000A, "osgVolume::Volume", osg::Group) { groupPart(io, self); };
    LACKING(0x00300001, "osgVolume::VolumeTile", osg::Group)
    {
        constexpr u32 rayTraced = 0x00300009;
        groupPart(io, self);
        skipNullable(io, Family::VolumeLocator);
        skipNullable(io, Family::VolumeLayer);
        // OpenSceneGraph writes a stray byte after this technique, and reads files that lack it.
        if (io.flag() && io.value<u32>() == rayTraced && io.assumeFault()) io.skip(1);
    };
    LACKING_PART(VolumeLocator, 0x00300002, "osgVolume::Locator")
    {
        objectPart(io, self);
        io.skip(matrixBytes);
    };
    LACKING_PART(VolumeLayer, 0x00300004, "osgVolume::ImageLayer")
    {
        skipVolumeLayerPart(io);
        skipModeAndImage(io);
    };
    LACKING_PART(VolumeLayer, 0x00300005, "osgVolume::CompositeLayer")
    {
        skipVolumeLayerPart(io);
        forCount(io, [&] { io.flag() ? skipNullable(io, Family::VolumeLayer) : void(io.text()); });
    };
}

void skipCompositeProperty(Transfer& io)
{
    skipObjectPart(io);
    forCount(io, [&] { skipNullable(io, Family::VolumeProperty); });
}

void addVolumePropertyRecords(Records& records)
{
    LACKING_PART(VolumeProperty, 0x00300011, "osgVolume::CompositeProperty") { skipCompositeProperty(io); };
    LACKING_PART(VolumeProperty, 0x00300015, "osgVolume::SwitchProperty")
    {
        io.tag(0x00300011);
        skipCompositeProperty(io);
        io.skip(word);
    };
    LACKING_PART(VolumeProperty, 0x00300016, "osgVolume::TransferFunctionProperty")
    {
        objectPart(io, self);
        if (io.value<u32>() != 1) return;
        io.skip(word);
        skipList(io, word + sizeof(vec4));
    };
    for (u32 tag : {0x00300013, 0x00300014, 0x00300019, 0x0030001A})
        LACKING_PART(VolumeProperty, tag, "osgVolume::ScalarProperty")
        {
            io.tag(0x00300012);
            objectPart(io, self);
            io.skip(word);
        };
    for (u32 tag : {0x00300017, 0x00300018}) LACKING_PART(VolumeProperty, tag, "osgVolume::Property"){};
}

} // namespace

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

void skipPropertyAdjustment(Transfer& io)
{
    io.warn("osgVolume::PropertyAdjustmentCallback is not available; it is passed over");
    io.tag(0x0030001B);
    skipObjectPart(io);
    io.skip(5 * word);
}

void addKitRecords(Records& records)
{
    addSimRecords(records);
    addLayerRecords(records);
    addTerrainRecords(records);
    addVolumeRecords(records);
    addVolumePropertyRecords(records);
}

} // namespace ive
