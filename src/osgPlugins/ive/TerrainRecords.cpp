// The records of osgTerrain.
#include "PackedHeights.h"
#include "Parts.h"
#include "osgTerrain/tiles/Loading.h"

#include <osgTerrain/DisplacementMappingTechnique>

#define TERRAIN_PART(family, tag, Class) records.add<Class>(tag, #Class, Record::Whole, Family::family) << LAYOUT(Class)

namespace ive
{

namespace
{

constexpr u32 proxyLayerTag = 0x00200007, compositeLayerTag = 0x00200006;

template<class T>
constexpr Family terrainFamily = std::is_same_v<T, osgTerrain::Layer> ? Family::Layer : Family::Locator;

/// A flag, then a layer or locator with no id.
template<class T> osg::ref_ptr<T> ownTerrainPart(Transfer& io, const T* part)
{
    if (!io.flag(io.canWrite(terrainFamily<T>, part))) return nullptr;
    return static_cast<T*>(io.single(terrainFamily<T>, part).get());
}

/// Layers and locators are shared from version 23, and a negative id stands for null.
template<class T> osg::ref_ptr<T> terrainPart(Transfer& io, const T* part)
{
    if (!io.since(23)) return ownTerrainPart(io, part);
    if (io.reading() ? io.peekTag() <= INT32_MAX : io.canWrite(terrainFamily<T>, part))
        return static_cast<T*>(io.shared(terrainFamily<T>, part));
    io.value<i32>(-1);
    return nullptr;
}

void validDataFields(Transfer& io, osgTerrain::Layer& self)
{
    constexpr u32 rangeTag = 0x0020000B, markerTag = 0x0020000C;
    const auto* range = dynamic_cast<const osgTerrain::ValidRange*>(self.getValidDataOperator());
    const auto* marker = dynamic_cast<const osgTerrain::NoDataValue*>(self.getValidDataOperator());
    LOST(self.getValidDataOperator() && !range && !marker, "an application's own ValidDataOperator");
    if (!io.flag(range || marker)) return;

    const u32 tag = io.value(range ? rangeTag : markerTag);
    if (tag != rangeTag && tag != markerTag) io.refuseTag(tag);
    const f32 first = io.value(range ? range->getMinValue() : marker ? marker->getValue() : 0.0f);
    const f32 second = tag == rangeTag ? io.value(range ? range->getMaxValue() : 0.0f) : 0;
    if (io.writing()) return;
    if (tag == markerTag) return self.setValidDataOperator(new osgTerrain::NoDataValue(first));
    self.setValidDataOperator(new osgTerrain::ValidRange(first, second));
}

void layerPart(Transfer& io, osgTerrain::Layer& self)
{
    io.tag(0x00200003);
    objectPart(io, self);
    if (const auto read = terrainPart(io, self.getLocator())) self.setLocator(read);
    if (io.since(34))
    {
        FIELD(u32, MinFilter);
        FIELD(u32, MagFilter);
    }
    else if (io.since(23))
        self.setMagFilter(io.value<u32>() == 0 ? osg::Texture::NEAREST : osg::Texture::LINEAR);
    FIELD(u32, MinLevel);
    FIELD(u32, MaxLevel);
    if (io.since(27)) validDataFields(io, self);
    LOST(self.getDefaultValue() != osg::Vec4(), "a layer's default value");
}

void imageLayerFields(Transfer& io, osgTerrain::ImageLayer& self)
{
    constexpr u8 byName = 0;
    if (io.writing())
    {
        if (self.getImage() || self.getFileName().empty()) return writeModeAndImage(io, self.getImage());
        io.value(byName);
        return void(io.text(self.getFileName()));
    }
    if (const u8 mode = io.value<u8>(); mode != byName) return self.setImage(imageBody(io, mode));
    osgTerrain::loadExternal(self, io.text(), io.surroundings().options.get());
}

/// How far a packed height may be from the true one.
double heightTolerance(Transfer& io, const osgTerrain::Locator* locator)
{
    osg::Vec3d first, last;
    if (!locator || !locator->convertLocalToModel({0, 0, 0}, first) || !locator->convertLocalToModel({1, 1, 0}, last))
        return 0;
    return errorToSizeRatio(io.surroundings()) * (last - first).length();
}

void heightLayerFields(Transfer& io, osgTerrain::HeightFieldLayer& self)
{
    // Unlike OpenSceneGraph, we keep the heights of a layer whose file is not to be found.
    const bool isExternal =
        io.writing() &&
        (!self.getHeightField() || (!self.getFileName().empty() && io.surroundings().canFind(self.getFileName())));
    if (!io.flag(!isExternal))
    {
        const std::string file = io.text(self.getFileName());
        if (io.reading()) osgTerrain::loadExternal(self, file, io.surroundings().options.get());
        return;
    }
    if (!io.since(35)) return self.setHeightField(io.shared<osg::HeightField>(nullptr));
    if (io.reading()) self.setHeightField(new osg::HeightField);
    packedGrid(io, *self.getHeightField(), io.writing() ? heightTolerance(io, self.getLocator()) : 0);
}

void proxyLayerFields(Transfer& io, osgTerrain::ProxyLayer& self, bool sharesLocator)
{
    const std::string file = io.text(self.getFileName());
    const osgTerrain::Locator* locator = self.getLocator();
    if (locator && locator->getDefinedInFile()) locator = nullptr;
    if (const auto read = sharesLocator ? terrainPart(io, locator) : ownTerrainPart(io, locator)) self.setLocator(read);
    FIELD(u32, MinLevel);
    FIELD(u32, MaxLevel);
    LOST(file.empty() && self.getImplementation(), "the data of a ProxyLayer that has no file name");
    if (io.reading()) osgTerrain::loadExternal(self, file, io.surroundings().options.get());
}

/// A layer inside another, where a ProxyLayer has a locator of its own rather than a shared one.
osg::ref_ptr<osgTerrain::Layer> innerLayer(Transfer& io, osgTerrain::Layer* layer)
{
    if (!io.flag(true)) return nullptr;
    osg::ref_ptr<osgTerrain::ProxyLayer> proxy = dynamic_cast<osgTerrain::ProxyLayer*>(layer);
    if (io.reading() && io.peekTag() == proxyLayerTag) proxy = new osgTerrain::ProxyLayer;
    if (!proxy) return static_cast<osgTerrain::Layer*>(io.single(Family::Layer, layer).get());
    io.tag(proxyLayerTag);
    proxyLayerFields(io, *proxy, false);
    return proxy;
}

void compositeLayerFields(Transfer& io, osgTerrain::CompositeLayer& self)
{
    layerPart(io, self);
    const u32 count = io.count(self.getNumLayers());
    for (u32 i = 0; i < count; ++i)
        if (io.flag(io.canWrite(Family::Layer, self.getLayer(i))))
        {
            if (const auto read = innerLayer(io, self.getLayer(i)); io.reading()) self.addLayer(read);
        }
        else if (const std::string name = io.text(io.writing() ? self.getCompoundName(i) : ""); io.reading())
            self.addLayer(name);
}

void addLayerRecords(Records& records)
{
    TERRAIN_PART(Locator, 0x00200002, osgTerrain::Locator)
    {
        objectPart(io, self);
        CHOICE(CoordinateSystemType, self.PROJECTED);
        FIELD(str, Format);
        FIELD(str, CoordinateSystem);
        if (const auto read = optionalEllipsoid(io, self.getEllipsoidModel())) self.setEllipsoidModel(read.get());
        FIELD(bool, DefinedInFile);
        FIELD(bool, TransformScaledByResolution);
        FIELD(osg::Matrixd, Transform);
    };
    TERRAIN_PART(Layer, 0x00200004, osgTerrain::ImageLayer)
    {
        layerPart(io, self);
        imageLayerFields(io, self);
    };
    TERRAIN_PART(Layer, 0x00200005, osgTerrain::HeightFieldLayer)
    {
        layerPart(io, self);
        heightLayerFields(io, self);
    };
    TERRAIN_PART(Layer, compositeLayerTag, osgTerrain::CompositeLayer) { compositeLayerFields(io, self); };
    TERRAIN_PART(Layer, 0x0020000D, osgTerrain::SwitchLayer)
    {
        io.tag(compositeLayerTag);
        compositeLayerFields(io, self);
        FIELD(i32, ActiveLayer);
    };
    TERRAIN_PART(Layer, proxyLayerTag, osgTerrain::ProxyLayer) { proxyLayerFields(io, self, io.since(23)); };
}

/// Only its class is stored. OpenSceneGraph reads our number for displacement mapping as no technique.
osg::ref_ptr<osgTerrain::TerrainTechnique> optionalTechnique(Transfer& io, const osg::Object& self,
                                                             const osgTerrain::TerrainTechnique* technique)
{
    constexpr u32 geometryKind = 0x00200009, displacementKind = 0x20000050;
    const bool displaces = dynamic_cast<const osgTerrain::DisplacementMappingTechnique*>(technique) != nullptr;
    const bool isKnown = displaces || dynamic_cast<const osgTerrain::GeometryTechnique*>(technique);
    LOST(technique && !isKnown, "an application's own TerrainTechnique");
    if (!io.flag(isKnown)) return nullptr;

    const u32 kind = io.value(displaces ? displacementKind : geometryKind);
    if (io.reading() && kind == geometryKind) return new osgTerrain::GeometryTechnique;
    return io.reading() && kind == displacementKind ? new osgTerrain::DisplacementMappingTechnique : nullptr;
}

void tileFields(Transfer& io, osgTerrain::TerrainTile& self)
{
    if (io.since(44)) CHOICE(BlendingPolicy, self.ENABLE_BLENDING_WHEN_ALPHA_PRESENT);
    if (osgTerrain::TileID id = self.getTileID(); io.since(26))
    {
        for (int* number : {&id.level, &id.x, &id.y}) io.field<i32>(*number);
        if (io.reading()) self.setTileID(id);
    }
    if (const auto read = terrainPart(io, self.getLocator())) self.setLocator(read);
    if (const auto read = terrainPart(io, self.getElevationLayer())) self.setElevationLayer(read);
    const u32 slots = io.count(self.getNumColorLayers());
    if (slots > osgTerrain::mostColorLayers) throw Failure("a tile has " + std::to_string(slots) + " colour layers");
    for (u32 slot = 0; slot < slots; ++slot)
        if (const auto read = terrainPart(io, self.getColorLayer(slot)); io.reading()) self.setColorLayer(slot, read);
    if (const auto read = optionalTechnique(io, self, self.getTerrainTechnique())) self.setTerrainTechnique(read);
    LOST(!self.getRequiresNormals() || self.getTreatBoundariesToValidDataAsDefaultValue(), "a tile's hints");
}

} // namespace

void addTerrainRecords(Records& records)
{
    addLayerRecords(records);
    RECORD(0x0020000E, osgTerrain::Terrain)
    {
        io.tag(0x23);
        coordinateSystemFields(io, self);
        FIELD(f32, SampleRatio);
        FIELD(f32, VerticalScale);
        CHOICE(BlendingPolicy, osgTerrain::TerrainTile::ENABLE_BLENDING_WHEN_ALPHA_PRESENT);
        if (const auto read = optionalTechnique(io, self, self.getTerrainTechniquePrototype()))
            self.setTerrainTechniquePrototype(read.get());
        LOST(self.getEqualizeBoundaries(), "the equalizing of boundaries");
    };
    RECORD(0x00200001, osgTerrain::TerrainTile)
    {
        groupPart(io, self);
        tileFields(io, self);
        if (io.reading()) osgTerrain::finishLoading(self, io.surroundings().options.get());
    };
}

} // namespace ive
