#include "support/Frames.h"
#include "support/Quad.h"

#include <osgDB/Registry>
#include <osgViewer/Viewer>

namespace paged_view_test
{

struct RedTile : osgDB::ReadFileCallback
{
    osgDB::ReaderWriter::ReadResult readNode(const std::string&, const osgDB::Options*) override
    {
        return test::makeQuad({1, 0, 0, 1}).get();
    }
};

using PagerViewTest = testing::TestWithParam<const char*>;
INSTANTIATE_TEST_SUITE_P(With, PagerViewTest,
                         testing::Values("--SingleThreaded", "--CullDrawThreadPerContext", "--DrawThreadPerContext",
                                         "--CullThreadPerCameraDrawThreadPerContext"));

TEST_P(PagerViewTest, AViewerOnDemandWakesToCompileAndShowATileInEachContextAndThenRests)
{
    std::string words[] = {"test", GetParam(), "--ico", "--run-on-demand"};
    char* argv[] = {words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
    int argc = 4;
    osg::ArgumentParser arguments(&argc, argv);
    osgViewer::Viewer viewer(arguments);
    EXPECT_EQ(argc, 1);

    const osg::ref_ptr<osg::GraphicsContext> first = test::recordedContext(), second = test::recordedContext();
    test::showIn(*viewer.getCamera(), first.get());
    viewer.addSlave(new osg::Camera);
    test::showIn(*viewer.getSlave(0)._camera, second.get());

    auto* options = new osgDB::Options;
    options->setReadFileCallback(new RedTile);
    auto* lod = new osg::PagedLOD;
    lod->setDatabaseOptions(options);
    lod->addChild(test::makeQuad({0, 1, 0, 1}), 50, 1000);
    lod->setFileName(1, "tile.osgt");
    lod->setRange(1, 0, 50);
    viewer.setSceneData(lod);

    for (int wait = 0; wait < 20000 && lod->getNumChildren() < 2; ++wait)
        if (viewer.checkNeedToDoFrame())
            viewer.frame();
        else
            OpenThreads::Thread::microSleep(1000);
    viewer.stopThreading();
    EXPECT_FALSE(viewer.checkNeedToDoFrame());
    EXPECT_EQ(viewer.getDatabasePager()->getIncrementalCompileOperation()->getContextSet().size(), 2u);
    for (const auto& context : {first, second}) EXPECT_GT(test::Frames::of(*context).pixel(32, 32).r(), 200);
}

} // namespace paged_view_test
