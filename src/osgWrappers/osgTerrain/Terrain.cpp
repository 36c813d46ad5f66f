// The classes of osgTerrain, which are registered when the plugin is loaded.
#include "osgTerrain/tiles/Loading.h"
#include "osgWrappers/table/Table.h"

#include <osgTerrain/DisplacementMappingTechnique>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgTerrain) refers to.
extern "C" void wrapper_serializer_library_osgTerrain() {}

#define TERRAIN_CLASS(NAME, BASES) OSG_TABLE(osgTerrain::NAME, "osgTerrain::" #NAME, BASES, create<C>)

namespace wrappers
{
namespace
{
using namespace osgTerrain;

constexpr const char* blendingNames = "INHERIT DO_NOT_SET_BLENDING ENABLE_BLENDING ENABLE_BLENDING_WHEN_ALPHA_PRESENT";

osg::ref_ptr<Layer> transferLayer(Transfer& io, const Layer* layer)
{
    return dynamic_cast<Layer*>(io.part(layer).get());
}

void transferValidData(Transfer& io, Layer& layer)
{
    enum : unsigned int
    {
        Other,
        Marker,
        Range
    };
    const auto* marker = dynamic_cast<const NoDataValue*>(layer.getValidDataOperator());
    const auto* range = dynamic_cast<const ValidRange*>(layer.getValidDataOperator());
    const auto kind = io.value<unsigned int>(marker ? Marker : range ? Range : Other);

    osg::ref_ptr<ValidDataOperator> read;
    if (kind == Marker) read = new NoDataValue(io.value(marker ? marker->getValue() : 0.0f));
    if (kind == Range)
    {
        const float lowest = io.value(range ? range->getMinValue() : 0.0f);
        read = new ValidRange(lowest, io.value(range ? range->getMaxValue() : 0.0f));
    }
    io.endLine();
    if (io.apply()) layer.setValidDataOperator(read.get());
    if (!io.reading() && kind == Other)
        OSG_WARN << "The ValidDataOperator of the layer \"" << layer.getName()
                 << "\" is not written: this format holds only NoDataValue and ValidRange." << std::endl;
}

void transferImage(Transfer& io, ImageLayer& layer)
{
    if (!io.isBinary()) io.open();
    const osg::ref_ptr<osg::Image> read =
        io.reading() ? io.in().readImage(!defersExternalLayers()) : io.image(layer.getImage());
    if (!io.isBinary()) io.close();
    if (io.apply() && read && read->valid()) layer.setImage(read);
}

void transferEntries(Transfer& io, CompositeLayer& composite)
{
    for (const unsigned int i : io.block(composite.getNumLayers()))
    {
        const Layer* entry = io.reading() ? nullptr : composite.getLayer(i);
        const auto kind = io.value<std::string>(entry ? "Object" : "File");
        if (kind == "Object")
        {
            if (const osg::ref_ptr<Layer> read = transferLayer(io, entry); io.apply()) composite.addLayer(read);
            continue;
        }
        if (kind != "File" && io.apply()) io.in().throwException("a layer's entry is neither Object nor File");
        const std::string name = io.text(io.reading() ? "" : composite.getCompoundName(i));
        io.endLine();
        if (io.apply()) composite.addLayer(name);
    }
}

void describeLayers(Library& library)
{
    TERRAIN_CLASS(Locator, "")
    {
        ENUM(CoordinateSystemType, "GEOCENTRIC GEOGRAPHIC PROJECTED");
        VALUE(std::string, Format);
        VALUE(std::string, CoordinateSystem);
        OBJECT(EllipsoidModel);
        VALUE(osg::Matrixd, Transform);
        VALUE(bool, DefinedInFile);
        VALUE(bool, TransformScaledByResolution);
    }
    TERRAIN_CLASS(Layer, "")
    {
        VALUE(std::string, FileName);
        OBJECT(Locator);
        VALUE(unsigned int, MinLevel);
        VALUE(unsigned int, MaxLevel);
        table.custom(
            "ValidDataOperator", [](const C& layer) { return layer.getValidDataOperator() != nullptr; },
            [](Transfer& io, C& layer) { transferValidData(io, layer); });
        VALUE(osg::Vec4f, DefaultValue);
        GL_NAME(MinFilter);
        GL_NAME(MagFilter);
    }
    TERRAIN_CLASS(ImageLayer, "osgTerrain::Layer")
    {
        table.custom(
            "Image", [](const C& layer) { return layer.getImage() != nullptr; },
            [](Transfer& io, C& layer) { transferImage(io, layer); });
    }
    TERRAIN_CLASS(ContourLayer, "osgTerrain::Layer") { OBJECT(TransferFunction); }
    TERRAIN_CLASS(HeightFieldLayer, "osgTerrain::Layer") { OBJECT(HeightField); }
    TERRAIN_CLASS(ProxyLayer, "osgTerrain::Layer") { PART(Implementation); }
    TERRAIN_CLASS(CompositeLayer, "osgTerrain::Layer")
    {
        table.custom(
            "Layers", [](const C& layer) { return layer.getNumLayers() > 0; },
            [](Transfer& io, C& layer) { transferEntries(io, layer); });
    }
    TERRAIN_CLASS(SwitchLayer, "osgTerrain::Layer osgTerrain::CompositeLayer") { VALUE(int, ActiveLayer); }
}

void transferFilterMatrix(Transfer& io, GeometryTechnique& technique)
{
    osg::Matrix3 matrix = technique.getFilterMatrix();
    io.open();
    for (int row = 0; row < 3; ++row)
    {
        for (int column = 0; column < 3; ++column) matrix(row, column) = io.value(matrix(row, column));
        io.endLine();
    }
    io.close();
    if (io.apply()) technique.setFilterMatrix(matrix);
}

void describeTechniques(Library& library)
{
    library.add("osgTerrain::TerrainTechnique", "", create<TerrainTechnique>);
    library.add("osgTerrain::DisplacementMappingTechnique", "osgTerrain::TerrainTechnique",
                create<DisplacementMappingTechnique>);
    TERRAIN_CLASS(GeometryTechnique, "osgTerrain::TerrainTechnique")
    {
        VALUE(float, FilterBias);
        VALUE(float, FilterWidth);
        table.custom("FilterMatrix", [](Transfer& io, C& technique) { transferFilterMatrix(io, technique); });
    }
}

void transferTileId(Transfer& io, TerrainTile& tile)
{
    TileID id = tile.getTileID();
    for (int* number : {&id.level, &id.x, &id.y}) *number = io.value(*number);
    io.endLine();
    if (io.apply()) tile.setTileID(id);
}

void transferColorLayers(Transfer& io, TerrainTile& tile)
{
    std::vector<unsigned int> slots;
    for (unsigned int slot = 0; slot < tile.getNumColorLayers(); ++slot)
        if (tile.getColorLayer(slot)) slots.push_back(slot);

    for (const unsigned int i : io.block(slots.size()))
    {
        const unsigned int slot = io.keyword("Layer").value(io.at(slots, i));
        if (io.apply() && slot >= mostColorLayers)
            io.in().throwException("there is no colour layer " + std::to_string(slot));
        if (io.failed()) return;
        if (const osg::ref_ptr<Layer> read = transferLayer(io, tile.getColorLayer(slot)))
            tile.setColorLayer(slot, read);
    }
}

void transferTileSettings(Transfer& io, Terrain& terrain)
{
    const bool equalizes = io.keyword("EqualizeBoundaries").last(terrain.getEqualizeBoundaries());
    if (io.apply()) terrain.setEqualizeBoundaries(equalizes);
    if (!io.keyword("Prototype").last(terrain.getTerrainTechniquePrototype() != nullptr)) return;
    const osg::ref_ptr<osg::Object> read = io.object(terrain.getTerrainTechniquePrototype());
    if (io.apply()) terrain.setTerrainTechniquePrototype(dynamic_cast<TerrainTechnique*>(read.get()));
}

void describeTiles(Library& library)
{
    TERRAIN_CLASS(TerrainTile, "Node Group")
    {
        table.custom(
            "TileID", [](const C& tile) { return tile.getTileID().valid(); },
            [](Transfer& io, C& tile) { transferTileId(io, tile); });
        OBJECT(TerrainTechnique);
        OBJECT(Locator);
        OBJECT(ElevationLayer);
        table.custom(
            "ColorLayers", [](const C& tile) { return tile.getNumColorLayers() > 0; },
            [](Transfer& io, C& tile) { transferColorLayers(io, tile); });
        VALUE(bool, RequiresNormals);
        VALUE(bool, TreatBoundariesToValidDataAsDefaultValue);
        ENUM(BlendingPolicy, blendingNames);
        table.whenRead([](osgDB::InputStream& in, osg::Object& tile) { finishLoading(as<C>(tile), in.getOptions()); });
    }
    TERRAIN_CLASS(Terrain, "Node Group CoordinateSystemNode")
    {
        VALUE(float, SampleRatio);
        VALUE(float, VerticalScale);
        ENUM(BlendingPolicy, blendingNames);
        table.template extension<transferTileSettings>(
            "TerrainTileSettings", 1, "its boundary equalization and technique prototype",
            [](const C& terrain) { return terrain.getEqualizeBoundaries() || terrain.getTerrainTechniquePrototype(); });
    }
}

const struct TerrainLibrary : Library
{
    TerrainLibrary()
    {
        describeLayers(*this);
        describeTechniques(*this);
        describeTiles(*this);
        publish();
    }
} terrainLibrary;
} // namespace
} // namespace wrappers
