#include "Lacking.h"

namespace ive
{

namespace
{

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

/// An image that is only named is not loaded.
void skipModeAndImage(Transfer& io)
{
    if (const u8 mode = io.value<u8>(); mode != 0)
        imageBody(io, mode);
    else
        io.text();
}

void skipVolumeLayerPart(Transfer& io)
{
    io.tag(0x00300003);
    skipObjectPart(io);
    skipNullable(io, Family::VolumeLocator);
    skipNullable(io, Family::VolumeProperty);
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

void addVolumeRecords(Records& records)
{
    addVolumePropertyRecords(records);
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
        io.skip(sizeof(osg::Matrixd));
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

void skipPropertyAdjustment(Transfer& io)
{
    io.warn("osgVolume::PropertyAdjustmentCallback is not available; it is passed over");
    io.tag(0x0030001B);
    skipObjectPart(io);
    io.skip(5 * word);
}

} // namespace ive
