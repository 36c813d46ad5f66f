#include "HandledViewer.h"

#include "support/CapturedMessages.h"

#include <osgViewer/CompositeViewer>

namespace handler_test
{

/// All the text that is switched on below the node.
std::string wordsShownBy(osg::Node& node)
{
    struct Reader : osg::NodeVisitor
    {
        Reader() : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {}
        using osg::NodeVisitor::apply;
        void apply(osg::Drawable& drawable) override
        {
            if (const auto* text = dynamic_cast<osgText::Text*>(&drawable))
                words += text->getText().createUTF8EncodedString() + '|';
        }
        std::string words;
    } reader;
    node.accept(reader);
    return reader.words;
}

struct HudTest : test::ProfileTest
{
    HudTest()
    {
        setUpView(viewer, makeContext(GetParam(), 320).get());
        viewer.addEventHandler(stats);
        viewer.addEventHandler(help);
    }

    /// How many pixels of the next frame are not the background's.
    int countInk()
    {
        const osg::ref_ptr<Album> album = new Album;
        osg::ref_ptr(new osgViewer::ScreenCaptureHandler(album))->captureNextFrame(viewer);
        viewer.frame();
        const osg::Image& picture = *album->pictures.at(0);
        int count = 0;
        for (int i = 0; i < picture.s() * picture.t(); ++i) count += picture.data()[4 * i + 1] > 40;
        return count;
    }

    bool shows(const std::string& words) { return wordsShownBy(*stats->getCamera()).find(words) != std::string::npos; }

    osgViewer::Viewer viewer;
    osg::ref_ptr<osgViewer::StatsHandler> stats = new osgViewer::StatsHandler;
    osg::ref_ptr<osgViewer::HelpHandler> help = new osgViewer::HelpHandler;
};
TEST_ON_ALL_PROFILES(HudTest);

TEST_P(HudTest, EachPressAddsAPageUntilAllGo)
{
    int ink = countInk();
    EXPECT_EQ(ink, 0);
    for (const char* newWords : {"Frame rate", "Cull", "Programs made", "#0 unique"})
    {
        EXPECT_FALSE(shows(newWords));
        type(viewer, "s");
        EXPECT_TRUE(shows(newWords));
        const int before = std::exchange(ink, countInk());
        EXPECT_GT(ink, before) << newWords;
    }
    type(viewer, "s");
    EXPECT_EQ(countInk(), 0);
    EXPECT_FALSE(viewer.getCamera()->getStats()->collectStats("scene"));
}

TEST_P(HudTest, HelpListsTheKeysOfHandlersAddedLater)
{
    type(viewer, "hh");
    EXPECT_EQ(countInk(), 0);
    viewer.addEventHandler(new osgViewer::LODScaleHandler);
    type(viewer, "h");
    EXPECT_GT(countInk(), 100);
    EXPECT_NE(wordsShownBy(*help->getCamera()).find("*|Raise the LOD scale"), std::string::npos);
}

struct StatsTest : HudTest
{};
TEST_ON_PROFILES(StatsTest, test::Profile::Core);

TEST_P(StatsTest, CountsAreRecordedUnderStocksNamesAndShown)
{
    viewer.getSceneData()->asGroup()->addChild(viewer.getSceneData()->asGroup()->getChild(0));
    type(viewer, "ssss.");
    const auto attribute = [&](const osg::Stats* from, const char* name) {
        double value = -1;
        from->getAttribute(viewer.getFrameStamp()->getFrameNumber(), name, value);
        return value;
    };
    EXPECT_EQ(attribute(viewer.getStats(), "Number of unique Vertices"), 4);
    EXPECT_EQ(attribute(viewer.getStats(), "Number of instanced Vertices"), 8);
    EXPECT_EQ(attribute(viewer.getCamera()->getStats(), "Visible number of drawables"), 2);
    EXPECT_GE(attribute(viewer.getCamera()->getStats(), "Composed programs made"), 1);
    EXPECT_EQ(attribute(viewer.getCamera()->getStats(), "Composed programs made in frame"), 0);
    EXPECT_TRUE(shows("\n2\n2\n8\n"));

    const test::CapturedMessages printed;
    type(viewer, "S");
    EXPECT_TRUE(printed.contains("Draw traversal time taken"));
}

TEST_P(StatsTest, AUsersLineComesAndGoesWhileThePageShows)
{
    type(viewer, "ss");
    stats->addUserStatsLine("Physics", {1, 1, 1, 1}, {1, 1, 1, 1}, "step", 1000, false, false, "", "", 1);
    viewer.getViewerStats()->setAttribute(viewer.getFrameStamp()->getFrameNumber(), "step", 0.0125);
    viewer.frame();
    EXPECT_TRUE(shows("Physics:|12.50|"));
    stats->removeUserStatsLine("Physics");
    viewer.frame();
    EXPECT_FALSE(shows("Physics"));
}

TEST_P(StatsTest, ThePagesSurviveEveryThreadingModel)
{
    const test::CapturedMessages quiet;
    viewer.addEventHandler(new osgViewer::ThreadingHandler);
    type(viewer, "ssssh");
    for (const Model model :
         {Model::CullDrawThreadPerContext, Model::DrawThreadPerContext, Model::ThreadPerCamera, Model::SingleThreaded})
    {
        type(viewer, "m.h.");
        EXPECT_EQ(viewer.getThreadingModel(), model);
    }
    EXPECT_TRUE(shows("Threading model: SingleThreaded"));
    EXPECT_GT(countInk(), 100);
}

TEST(CompositeStatsTest, EachViewHasItsColumns)
{
    osgViewer::CompositeViewer viewer;
    const osg::ref_ptr<osg::GraphicsContext> context = makeContext(test::Profile::Core, 64);
    for (const char* name : {"left", "right"})
    {
        const osg::ref_ptr<osgViewer::View> view = new osgViewer::View;
        view->setName(name);
        setUpView(*view, context.get());
        viewer.addView(view);
    }
    const osg::ref_ptr<osgViewer::StatsHandler> stats = new osgViewer::StatsHandler;
    viewer.getView(1)->addEventHandler(stats);
    type(*viewer.getView(1), "ssss.");
    const std::string words = wordsShownBy(*stats->getCamera());
    EXPECT_NE(words.find("left unique"), std::string::npos);
    EXPECT_NE(words.find("\n1\n1\n4\n", words.find("right unique")), std::string::npos);
}

} // namespace handler_test
