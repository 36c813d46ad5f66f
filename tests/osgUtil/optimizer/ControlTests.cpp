// Option names, permissions, the report and progress.
#include "Scenes.h"
#include "support/CapturedMessages.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <sstream>

namespace optimizerTest
{
namespace
{

unsigned parsed(const std::string& text)
{
    unsigned options = ~0u;
    std::string error;
    EXPECT_TRUE(Optimizer::parseOptions(text, options, error)) << error;
    return options;
}

ref_ptr<osg::Group> twoPlacedSquares()
{
    const auto geode = geodeOf({squareAt(), squareAt({3, 0, 0})});
    for (unsigned i : {0, 1}) geode->getChild(i)->setStateSet(shinyState(1));
    return over({staticOver(Matrix::translate(1, 0, 0), {geode})});
}

TEST(OptimizerOptions, AreWholeWordsWithAnySeparator)
{
    EXPECT_EQ(parsed(""), 0u);
    EXPECT_EQ(parsed("OFF"), 0u);
    EXPECT_EQ(parsed("~DEFAULT"), 0u);
    EXPECT_EQ(parsed("ALL"), 0x23b7feu);
    EXPECT_EQ(parsed("~INDEX_MESH DEFAULT"), 0x110ffu);
    EXPECT_EQ(parsed("\xEF\xBB\xBF~ MERGE_GEOMETRY|DEFAULT,\tINDEX_MESH\r\n"), 0x510dfu);
    EXPECT_EQ(parsed("FLATTEN_STATIC_TRANSFORMS_DUPLICATING_SHARED_SUBGRAPHS"), 0x20000u);
    EXPECT_EQ(parsed("TESSELATE_GEOMETRY:TRISTRIP_GEOMETRY"), 0xc00u);
}

TEST(OptimizerOptions, AnUnknownNameListsTheValidOnes)
{
    unsigned options = 0;
    std::string error;
    EXPECT_FALSE(Optimizer::parseOptions("INDEX_MESH,MERGE", options, error));
    EXPECT_EQ(options, 0x40000u);
    EXPECT_NE(error.find("no option \"MERGE\""), error.npos);

    const std::size_t list = error.find("DEFAULT");
    EXPECT_EQ(parsed(error.substr(list, error.find('.', list) - list)), 0x3fffffu);
}

TEST(OptimizerOptions, ComeFromTheEnvironmentAtEachCall)
{
    Optimizer optimizer;
    optimizer.setReportEnabled(true);
    const test::CapturedMessages messages;
    setenv("OSG_OPTIMIZER", "MERGE_GEODES merge_geometry", 1);
    optimizer.optimize(twoPlacedSquares());
    unsetenv("OSG_OPTIMIZER");
    ASSERT_EQ(optimizer.getReport().size(), 1u);
    EXPECT_EQ(optimizer.getReport()[0].name, "MERGE_GEODES");
    EXPECT_TRUE(messages.contains("OSG_OPTIMIZER: The Optimizer has no option \"merge_geometry\""));

    optimizer.optimize(twoPlacedSquares());
    EXPECT_EQ(optimizer.getReport().size(), 10u);
    optimizer.optimize(nullptr);
    EXPECT_TRUE(optimizer.getReport().empty());
}

TEST(OptimizerPermissions, ProtectAnObjectUntilReset)
{
    const auto root = twoPlacedSquares();
    Optimizer optimizer;
    optimizer.setPermissibleOptimizationsForObject(root->getChild(0), ~unsigned(Optimizer::FLATTEN_STATIC_TRANSFORMS));
    optimizer.optimize(root, Optimizer::DEFAULT_OPTIMIZATIONS);
    EXPECT_TRUE(root->getChild(0)->asTransform());
    optimizer.reset();
    optimizer.optimize(root, Optimizer::DEFAULT_OPTIMIZATIONS);
    EXPECT_FALSE(root->getChild(0)->asTransform());
}

TEST(OptimizerReport, CountsBeforeAndAfterEachPass)
{
    Optimizer optimizer;
    optimizer.setReportEnabled(true);
    optimizer.optimize(twoPlacedSquares(), Optimizer::SHARE_DUPLICATE_STATE | Optimizer::MERGE_GEOMETRY);
    const Optimizer::Report& report = optimizer.getReport();
    ASSERT_EQ(report.size(), 2u);
    EXPECT_EQ(report[1].before.drawables, 2u);
    EXPECT_EQ(report[1].after.drawables, 1u);
    EXPECT_GT(report[1].seconds, 0);

    std::stringstream table;
    optimizer.writeReport(table);
    std::vector<std::string> withoutTimes;
    for (std::string line; std::getline(table, line);) withoutTimes.push_back(line.substr(0, line.size() - 11));
    EXPECT_EQ(withoutTimes,
              (std::vector<std::string>{
                  "pass                   nodes  drawables  StateSets  textures  vertices  cache misses",
                  "SHARE_DUPLICATE_STATE      3          2     2 -> 1         0         8             8",
                  "MERGE_GEOMETRY             3     2 -> 1          1         0         8             8",
                  "total                      3     2 -> 1     2 -> 1         0         8             8"}));
}

TEST(OptimizerReport, CountsWhatIsSharedOnce)
{
    const auto texture = plainTexture({});
    const auto square = textured(squareAt(), texture);
    const auto geode = textured(geodeOf({square, new osg::Geometry(*square)}), texture);
    const Optimizer::SceneCounts counts = Optimizer::count(*over({geode, geode}));
    EXPECT_EQ(std::tie(counts.nodes, counts.drawables, counts.stateSets, counts.textures, counts.vertices),
              std::tuple(2u, 2u, 2u, 1u, 4u));
}

TEST(OptimizerProgress, NamesEachPassAndTheEnd)
{
    struct Log : Optimizer::ProgressCallback
    {
        void progress(const std::string& next, unsigned done, unsigned count) override
        {
            text += std::to_string(done) + '/' + std::to_string(count) + ' ' + next + ';';
        }
        std::string text;
    };
    const ref_ptr<Log> log = new Log;
    Optimizer optimizer;
    optimizer.setProgressCallback(log.get());
    optimizer.optimize(twoPlacedSquares(), Optimizer::MERGE_GEOMETRY | Optimizer::CHECK_GEOMETRY);
    EXPECT_EQ(log->text, "0/2 CHECK_GEOMETRY;1/2 MERGE_GEOMETRY;2/2 ;");
}

} // namespace
} // namespace optimizerTest
