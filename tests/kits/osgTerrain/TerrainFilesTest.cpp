#include "Ground.h"
#include "osgDB/ive/HandMadeFile.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osg/PagedLOD>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <random>

namespace terraintest
{
float bumps(double x, double y) { return 100 * std::sin(x + 3 * y); }

osg::ref_ptr<Terrain> storedTerrain()
{
    const auto tile = makeTile(bumps);
    tile->setTileID({3, 4, 5});
    tile->setBlendingPolicy(TerrainTile::ENABLE_BLENDING);
    tile->setTerrainTechnique(new GeometryTechnique);
    tile->getLocator()->setFormat("WKT");
    tile->getLocator()->setEllipsoidModel(new osg::EllipsoidModel(3000, 2000));
    tile->getElevationLayer()->setValidDataOperator(new ValidRange(-5, 50));
    tile->getElevationLayer()->setMaxLevel(9);

    auto* choice = new SwitchLayer;
    choice->addLayer("winter", "snow map.png");
    choice->addLayer(colors(red, green));
    choice->setActiveLayer(1);
    choice->setLocator(new Locator);
    choice->setValidDataOperator(new NoDataValue(7));
    tile->setColorLayer(2, choice);

    auto terrain = terrainOf(tile, new DisplacementMappingTechnique);
    terrain->setVerticalScale(2);
    return terrain;
}

TerrainTile& tileOf(osg::Node& terrain) { return dynamic_cast<TerrainTile&>(*terrain.asGroup()->getChild(0)); }

osgDB::ReaderWriter::ReadResult readBytes(const std::string& extension, const std::string& bytes)
{
    std::istringstream stream(bytes);
    return osgDB::Registry::instance()->getReaderWriterForExtension(extension)->readNode(stream);
}

class TerrainFiles : public testing::TestWithParam<const char*>
{
protected:
    std::string write(const osg::Node& scene, const std::string& options = "OutputTextureFiles")
    {
        const bool isLegacy = GetParam() == std::string("osg");
        const osg::ref_ptr settings = new osgDB::Options(isLegacy ? options : "WriteImageHint=IncludeData");
        EXPECT_TRUE(osgDB::writeNodeFile(scene, folder.file(name), settings.get()));
        return folder.file(name);
    }

    ~TerrainFiles() override { TerrainTile::setTileLoadedCallback(nullptr); }

    test::TemporaryFolder folder;
    std::string name = std::string("terrain.") + GetParam();
};
INSTANTIATE_TEST_SUITE_P(As, TerrainFiles, testing::Values("osgt", "osgb", "osgx", "osg", "ive"),
                         [](const auto& format) { return format.param; });

TEST_P(TerrainFiles, KeepTheTileAndItsLayers)
{
    const test::CapturedMessages messages;
    const osg::ref_ptr<Terrain> terrain = osgDB::readRefFile<Terrain>(write(*storedTerrain()));
    ASSERT_TRUE(terrain) << messages.text();
    EXPECT_EQ(messages.text(), "");
    EXPECT_EQ(terrain->getVerticalScale(), 2);
    EXPECT_TRUE(dynamic_cast<DisplacementMappingTechnique*>(terrain->getTerrainTechniquePrototype()));

    TerrainTile& tile = tileOf(*terrain);
    EXPECT_TRUE(tile.getTileID() == TileID(3, 4, 5) && tile.getBlendingPolicy() == tile.ENABLE_BLENDING);
    EXPECT_TRUE(dynamic_cast<GeometryTechnique*>(tile.getTerrainTechnique()));
    EXPECT_EQ(tile.getLocator()->getTransform(), makeTile()->getLocator()->getTransform());
    EXPECT_EQ(tile.getLocator()->getEllipsoidModel()->getRadiusPolar(), 2000);
    EXPECT_EQ(fieldOf(tile).getHeightList(), fieldOf(*makeTile(bumps)).getHeightList());

    const Layer& heights = *tile.getElevationLayer();
    EXPECT_TRUE(heights.getLocator() == tile.getLocator() && heights.getMaxLevel() == 9);
    EXPECT_EQ(dynamic_cast<const ValidRange&>(*heights.getValidDataOperator()).getMinValue(), -5);

    const auto& choice = dynamic_cast<const SwitchLayer&>(*tile.getColorLayer(2));
    EXPECT_TRUE(!tile.getColorLayer(0) && choice.getLocator() && !choice.getLayer(1)->getLocator());
    EXPECT_EQ(dynamic_cast<const NoDataValue&>(*choice.getValidDataOperator()).getValue(), 7);
    EXPECT_EQ(choice.getCompoundName(0), "set:winter:snow map.png");
    EXPECT_EQ(choice.getLayer(1)->getMagFilter(), osg::Texture::NEAREST);
    ASSERT_TRUE(choice.getImage());
    EXPECT_EQ(choice.getImage()->getColor(1), green);
}

TEST_P(TerrainFiles, APagedTileJoinsItsTerrainAndLeavesItsImagesToTheCallback)
{
    const auto tile = makeTile();
    tile->setTileID({1, 0, 1});
    osgDB::writeImageFile(*osg::ref_ptr(colors(red, green))->getImage(), folder.file("summer.png"));
    for (const char* set : {"summer", "winter"})
    {
        auto* layer = new ImageLayer;
        layer->setSetName(set);
        layer->setFileName(set + std::string(".png"));
        tile->setColorLayer(tile->getNumColorLayers(), layer);
    }
    auto* list = new WhiteListTileLoadedCallback;
    list->allow("summer");
    TerrainTile::setTileLoadedCallback(list);

    const osg::ref_ptr terrain = new Terrain;
    osg::observer_ptr<osg::Node> owner = terrain.get();
    const osg::ref_ptr options = new osgDB::Options;
    options->setTerrain(owner);
    const test::CapturedMessages messages;
    const auto read = osgDB::readRefFile<TerrainTile>(write(*tile), options.get());
    ASSERT_TRUE(read);
    EXPECT_EQ(terrain->getTile({1, 0, 1}), read.get());
    EXPECT_TRUE(read->getColorLayer(0)->getImage() && read->getColorLayer(1) == read->getColorLayer(0));
    EXPECT_EQ(messages.text(), "");
}

TEST_P(TerrainFiles, DamagedOnesAreRefusedOrCanBeBuilt)
{
    write(*storedTerrain());
    const std::string whole = folder.read(name);
    const test::CapturedMessages messages;
    std::mt19937 dice(5);
    int refused = 0;
    for (int round = 0; round < 150; ++round)
    {
        std::string bytes = whole;
        bytes[dice() % bytes.size()] = "\xFF\x7F\x01-9}"[dice() % 6];
        if (const auto read = osgDB::readRefNodeFile(folder.write(name, bytes)))
            drawableOf(*read);
        else
            ++refused;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, 150);
}

TEST(TerrainFormats, AWildColourSlotIsAnError)
{
    const auto result =
        readBytes("osg", "osgTerrain::TerrainTile { ColorLayer 4000000000 { osgTerrain::ImageLayer { } } }");
    EXPECT_NE(result.message().find("there is no colour layer 4000000000"), std::string::npos) << result.message();
}

TEST(TerrainFormats, AProxyKeepsItsNameAndPlaceWithoutItsPlugin)
{
    auto* proxy = new ProxyLayer;
    proxy->setFileName("alps.tif");
    proxy->setLocator(new Locator);
    proxy->setMinLevel(3);
    auto* composite = new CompositeLayer;
    composite->addLayer(osg::clone(proxy));
    const auto tile = makeTile();
    tile->setColorLayer(0, proxy);
    tile->setColorLayer(1, composite);

    const test::TemporaryFolder folder;
    for (const char* name : {"a.osg", "a.ive"})
    {
        const test::CapturedMessages messages;
        osgDB::writeNodeFile(*tile, folder.file(name));
        const auto read = osgDB::readRefFile<TerrainTile>(folder.file(name));
        ASSERT_TRUE(read);
        for (const Layer* layer :
             {read->getColorLayer(0), static_cast<CompositeLayer*>(read->getColorLayer(1))->getLayer(0)})
            EXPECT_TRUE(layer && layer->getFileName() == "alps.tif" && layer->getLocator() &&
                        layer->getMinLevel() == 3);
        EXPECT_EQ(messages.count("\"alps.tif\" has no data"), 2);
    }
}

TEST(TerrainFormats, IvePacksHeightsOnlyWithinTheToleranceAskedFor)
{
    const test::TemporaryFolder folder;
    const auto tile = makeTile(bumps, 33);
    std::size_t larger = SIZE_MAX;
    for (const double ratio : {0.0, 0.001, 0.1})
    {
        const osg::ref_ptr options = new osgDB::Options("TerrainMaximumErrorToSizeRatio=" + std::to_string(ratio));
        osgDB::writeNodeFile(*tile, folder.file("a.ive"), options.get());
        EXPECT_LT(folder.read("a.ive").size() + 1000, std::exchange(larger, folder.read("a.ive").size()));
        const auto read = osgDB::readRefFile<TerrainTile>(folder.file("a.ive"));
        for (int i = 0; i < 33; ++i)
            EXPECT_NEAR(fieldOf(*read).getHeight(i, 9), fieldOf(*tile).getHeight(i, 9), ratio * std::sqrt(128));
    }
}

TEST(TerrainFormats, IveTilesAreReadInEveryVersion)
{
    for (int version = 1; version <= 45; ++version)
    {
        iveTest::HandMadeFile file(version, version % 2 ? std::endian::big : std::endian::little);
        file.id().put(0x200001).group(1, "tile").child("kept").since(44, 0).since(26, 1, 2, 3);
        file.since(23, 0).before(23, true).put(0x200002).object().put(0, "WKT", "", false, false, false,
                                                                      osg::Matrixd());
        file.since(23, 0).before(23, true).put(0x200005, 0x200003).object().since(23, -1, 0).since(34, 0);
        file.before(23, false).put(0, 9).since(27, true, 0x20000C, -1.0f).put(true);
        if (!file.has(35)) file.id().put(0x2007).object();
        file.put(2, 1, osg::Vec3(), 1.0f, 1.0f, osg::Vec4(0, 0, 0, 1), 0.0f, 0, 2);
        file.since(35, false, 2, 0.0f, 9.0f, std::uint16_t(0), std::uint16_t(65535)).before(35, 0.0f, 9.0f);

        auto result = readBytes("ive", file.put(0, true, 0x200009).bytes());
        auto* tile = dynamic_cast<TerrainTile*>(result.getNode());
        ASSERT_TRUE(tile) << version << ": " << result.message();
        EXPECT_EQ(tile->getChild(0)->getName(), "kept");
        EXPECT_EQ(tile->getTileID().y, version >= 26 ? 3 : -1);
        EXPECT_EQ(tile->getLocator()->getFormat(), "WKT");
        EXPECT_FLOAT_EQ(fieldOf(*tile).getHeight(1, 0), 9);
    }
}

TEST(TerrainFormats, AListHoldsNodesAndNamesFiles)
{
    const test::TemporaryFolder folder;
    osgDB::writeNodeFile(*makeTile(), folder.file("tile.osgb"));
    const auto list = osgDB::readRefFile<osg::Group>(folder.write("list.OSGTERRAIN",
                                                                  "\xEF\xBB\xBF"
                                                                  "file tile.osgb\r\nosgTerrain::Terrain { }\r\n"));
    ASSERT_TRUE(list && list->getNumChildren() == 2);
    EXPECT_STREQ(list->getChild(0)->className(), "TerrainTile");

    const auto named = osgDB::readRefFile<osg::Group>("osgTerrain::Terrain { SampleRatio 0.25 }.terrain");
    ASSERT_TRUE(named);
    EXPECT_EQ(named->getChild(0)->asTerrain()->getSampleRatio(), 0.25f);
    EXPECT_NE(readBytes("osgterrain", "file absent.osgb").message().find("absent.osgb"), std::string::npos);
}
} // namespace terraintest
