// The classes of osgTerrain in the legacy .osg format. What OpenSceneGraph does not store is written only when it is
// in use, and in words that its reader passes over.
#include "osgDB/dotosg/Record.h"
#include "osgTerrain/tiles/Loading.h"
#include "osgWrappers/dotosg/SideFiles.h"

#include <osgTerrain/DisplacementMappingTechnique>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgTerrain) refers to.
extern "C" void dotosgwrapper_library_osgTerrain() {}

/// A field that is left out while it has its default value.
#define UNLESS(standard, keyword, Name)                                                                                \
    if (io.reading() || self.get##Name() != (standard)) FIELD(keyword, Name)

namespace osgDB::dotosg
{

namespace
{

using namespace osgTerrain;

const Names systemTypes = NAMES(Locator::CoordinateSystemType, GEOCENTRIC, GEOGRAPHIC, PROJECTED);
const Names policies = NAMES(TerrainTile::BlendingPolicy, INHERIT, DO_NOT_SET_BLENDING, ENABLE_BLENDING,
                             ENABLE_BLENDING_WHEN_ALPHA_PRESENT);
const Names filters = NAMES(osg::Texture::FilterMode, NEAREST, LINEAR, NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST,
                            NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR);

RECORD(osgTerrain, Locator, "Object osgTerrain::Locator")
{
    if (io.reading() || !self.getFormat().empty()) FIELD("Format", Format);
    if (io.reading() || !self.getCoordinateSystem().empty()) FIELD("CoordinateSystem", CoordinateSystem);
    CHOICE("CoordinateSystemType", CoordinateSystemType, systemTypes);
    FIELD("TransformScaledByResolution", TransformScaledByResolution);
    MATRIX("Transform", Transform);
    if (double x0 = 0, y0 = 0, x1 = 0, y1 = 0; io.old("Extents", {x0, y0, x1, y1}))
        self.setTransformAsExtents(x0, y0, x1, y1);

    const osg::EllipsoidModel* model = self.getEllipsoidModel();
    const bool isEarth = model && model->getRadiusEquator() == osg::WGS_84_RADIUS_EQUATOR &&
                         model->getRadiusPolar() == osg::WGS_84_RADIUS_POLAR;
    if (io.reading() || !isEarth) OBJECT(osg::EllipsoidModel, EllipsoidModel);
}

void placement(Fields& io, Layer& self)
{
    if (io.reading() || (self.getLocator() && !self.getLocator()->getDefinedInFile())) OBJECT(Locator, Locator);
}

void levels(Fields& io, Layer& self)
{
    UNLESS(0, "MinLevel", MinLevel);
    UNLESS(MAXIMUM_NUMBER_OF_LEVELS, "MaxLevel", MaxLevel);
}

void validData(Fields& io, Layer& self)
{
    const auto* marker = dynamic_cast<const NoDataValue*>(self.getValidDataOperator());
    const auto* range = dynamic_cast<const ValidRange*>(self.getValidDataOperator());
    LOST(self.getValidDataOperator() && !marker && !range, "an application's own ValidDataOperator");

    if (float value = marker ? marker->getValue() : 0; (io.reading() || marker) && io.field("NoDataValue", {value}))
        self.setValidDataOperator(new NoDataValue(value));
    float lowest = range ? range->getMinValue() : 0, highest = range ? range->getMaxValue() : 0;
    if ((io.reading() || range) && io.field("ValidRange", {lowest, highest}))
        self.setValidDataOperator(new ValidRange(lowest, highest));
}

RECORD(osgTerrain, Layer, "Object osgTerrain::Layer")
{
    placement(io, self);
    CHOICE("MinFilter", MinFilter, filters);
    CHOICE("MagFilter", MagFilter, filters);
    if (auto filter = self.getMagFilter(); io.old("Filter", {named(filter, filters)})) self.setMagFilter(filter);
    levels(io, self);
    validData(io, self);
    UNLESS(osg::Vec4(), "DefaultValue", DefaultValue);
}

/// The "file" field, which may name a set too.
template<class External> void externalFile(Fields& io, External& self)
{
    std::string compound;
    if (io.writing())
        compound =
            self.getImage() ? imageName(io, *self.getImage()) : io.out().getFileNameForOutput(self.getFileName());
    if ((io.writing() && compound.empty()) || !io.field("file", {spelt(Value::Word, compound)})) return;
    std::string set, file;
    extractSetNameAndFileName(compound, set, file);
    if (!set.empty()) self.setSetName(set);
    loadExternal(self, file, io.options());
}

RECORD(osgTerrain, ImageLayer, "Object osgTerrain::Layer osgTerrain::ImageLayer") { externalFile(io, self); }

RECORD(osgTerrain, HeightFieldLayer, "Object osgTerrain::Layer osgTerrain::HeightFieldLayer")
{
    externalFile(io, self);
    if (io.reading() || self.getFileName().empty()) OBJECT(osg::HeightField, HeightField);
}

RECORD(osgTerrain, ContourLayer, "Object osgTerrain::Layer osgTerrain::ContourLayer")
{
    OBJECT(osg::TransferFunction1D, TransferFunction);
}

/// A ProxyLayer has no record: its fields stand loose, in front of its name.
void writeLayer(Fields& io, Layer& layer)
{
    auto* proxy = dynamic_cast<ProxyLayer*>(&layer);
    if (!proxy || (proxy->getFileName().empty() && proxy->getImplementation()))
        return void(io.object(proxy ? proxy->getImplementation() : &layer));
    placement(io, layer);
    levels(io, layer);
    std::string name = layer.getCompoundName();
    io.field("ProxyLayer", {spelt(Value::Word, name)});
}

/// Null if no layer begins here. Loose fields that no name follows are left in `loose`.
osg::ref_ptr<Layer> readLayer(Fields& io, ProxyLayer& loose)
{
    for (std::size_t start = 0; start != io.in().getNumFieldsPassed();)
    {
        start = io.in().getNumFieldsPassed();
        placement(io, loose);
        levels(io, loose);
    }
    std::string compound, set, file;
    if (!io.field("ProxyLayer", {spelt(Value::Word, compound)})) return io.object<Layer>();
    extractSetNameAndFileName(compound, set, file);
    loose.setSetName(set);
    loadExternal(loose, file, io.options());
    return &loose;
}

void takeLooseFields(const Layer& loose, Layer& layer)
{
    if (loose.getLocator()) layer.setLocator(const_cast<Locator*>(loose.getLocator()));
    if (loose.getMinLevel() != 0) layer.setMinLevel(loose.getMinLevel());
    if (loose.getMaxLevel() != MAXIMUM_NUMBER_OF_LEVELS) layer.setMaxLevel(loose.getMaxLevel());
}

void writeEntries(Fields& io, CompositeLayer& self)
{
    for (unsigned int i = 0; i < self.getNumLayers(); ++i)
        if (std::string name = self.getCompoundName(i); self.getLayer(i))
            writeLayer(io, *self.getLayer(i));
        else
            io.field("file", {spelt(Value::Word, name)});
}

void readEntries(Fields& io, CompositeLayer& self)
{
    for (std::size_t start = 0; start != io.in().getNumFieldsPassed();)
    {
        start = io.in().getNumFieldsPassed();
        if (std::string name; io.field("file", {spelt(Value::Word, name)})) self.addLayer(name);
        const osg::ref_ptr<ProxyLayer> loose = new ProxyLayer;
        if (const osg::ref_ptr<Layer> entry = readLayer(io, *loose))
            self.addLayer(entry);
        else
            takeLooseFields(*loose, self);
    }
}

RECORD(osgTerrain, CompositeLayer, "Object osgTerrain::CompositeLayer osgTerrain::Layer")
{
    io.writing() ? writeEntries(io, self) : readEntries(io, self);
}

RECORD(osgTerrain, SwitchLayer, "Object osgTerrain::SwitchLayer osgTerrain::CompositeLayer osgTerrain::Layer")
{
    FIELD("ActiveLayer", ActiveLayer);
}

RECORD(osgTerrain, GeometryTechnique, "Object osgTerrain::GeometryTechnique")
{
    UNLESS(0, "FilterBias", FilterBias);
    UNLESS(0.1f, "FilterWidth", FilterWidth);
    const osg::ref_ptr<GeometryTechnique> fresh = io.writing() ? new GeometryTechnique : nullptr;
    osg::Matrix3 matrix = self.getFilterMatrix();
    if (fresh && std::equal(matrix.ptr(), matrix.ptr() + 9, fresh->getFilterMatrix().ptr())) return;
    if (io.field("FilterMatrix", {Value(matrix.ptr(), 9)})) self.setFilterMatrix(matrix);
}

RECORD(osgTerrain, DisplacementMappingTechnique, "Object osgTerrain::DisplacementMappingTechnique") {}

/// Gives the layer that was read, if any.
osg::ref_ptr<Layer> layerBlock(Fields& io, std::string_view keyword, Fields::Values head, Layer* stored)
{
    if ((io.writing() && !stored) || (io.reading() && !io.at(keyword))) return nullptr;
    osg::ref_ptr<Layer> read;
    const osg::ref_ptr<ProxyLayer> loose = new ProxyLayer;
    io.block(keyword, head, [&] {
        if (io.writing()) return writeLayer(io, *stored);
        if (!read) read = readLayer(io, *loose);
    });
    if (read) takeLooseFields(*loose, *read);
    return read;
}

void colorLayers(Fields& io, TerrainTile& self)
{
    if (io.writing())
    {
        layerBlock(io, "ColorLayer", {}, self.getColorLayer(0));
        for (unsigned int slot = 1; slot < self.getNumColorLayers(); ++slot)
            layerBlock(io, "ColorLayer", {slot}, self.getColorLayer(slot));
        return;
    }
    unsigned int slot = 0;
    const osg::ref_ptr<Layer> read = io.at("ColorLayer") && !io.in()[1].isOpenBracket()
                                         ? layerBlock(io, "ColorLayer", {slot}, nullptr)
                                         : layerBlock(io, "ColorLayer", {}, nullptr);
    if (slot >= mostColorLayers) throw Failure("there is no colour layer " + std::to_string(slot));
    if (read) self.setColorLayer(slot, read);
}

RECORD(osgTerrain, TerrainTile, "Object Node osgTerrain::TerrainTile Group")
{
    CHOICE("BlendingPolicy", BlendingPolicy, policies);
    OBJECT(Locator, Locator);
    if (const auto read = layerBlock(io, "ElevationLayer", {}, self.getElevationLayer())) self.setElevationLayer(read);
    colorLayers(io, self);
    OBJECT(TerrainTechnique, TerrainTechnique);

    if (TileID id = self.getTileID(); (io.reading() || id.valid()) && io.field("TileID", {id.level, id.x, id.y}))
        self.setTileID(id);
    UNLESS(true, "RequiresNormals", RequiresNormals);
    UNLESS(false, "TreatBoundariesToValidDataAsDefaultValue", TreatBoundariesToValidDataAsDefaultValue);
    if (io.reading()) io.later("loaded", [&self](Fields& end) { finishLoading(self, end.options()); });
}

RECORD(osgTerrain, Terrain, "Object Node osgTerrain::Terrain CoordinateSystemNode Group")
{
    FIELD("SampleRatio", SampleRatio);
    FIELD("VerticalScale", VerticalScale);
    CHOICE("BlendingPolicy", BlendingPolicy, policies);
    UNLESS(false, "EqualizeBoundaries", EqualizeBoundaries);
    if (const auto read = io.wrapped("TerrainTechniquePrototype", self.getTerrainTechniquePrototype()))
        self.setTerrainTechniquePrototype(read.get());
}

} // namespace

} // namespace osgDB::dotosg
