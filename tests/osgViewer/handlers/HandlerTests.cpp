#include "HandledViewer.h"

#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osgDB/ReadFile>

namespace handler_test
{

struct HandlerTest : testing::Test
{
    HandlerTest() { setUpView(viewer, makeContext(test::Profile::Es3, 16).get()); }

    osgViewer::Viewer viewer;
    test::CapturedMessages messages;
    test::TemporaryFolder folder;
};

TEST_F(HandlerTest, KeysStepTheLodScaleAndTheBarrier)
{
    viewer.addEventHandler(new osgViewer::LODScaleHandler);
    viewer.addEventHandler(new osgViewer::ThreadingHandler);
    type(viewer, "***/e");
    EXPECT_FLOAT_EQ(viewer.getCamera()->getLODScale(), 1.21f);
    EXPECT_EQ(viewer.getEndBarrierPosition(), osgViewer::ViewerBase::BeforeSwapBuffers);
}

TEST_F(HandlerTest, CaptureTakesAsManyFramesAsAsked)
{
    const osg::ref_ptr<Album> album = new Album;
    const osg::ref_ptr<osgViewer::ScreenCaptureHandler> capture = new osgViewer::ScreenCaptureHandler(album, 3);
    viewer.addEventHandler(capture);
    const auto picturesAfter = [&](const char* keys) {
        type(viewer, keys);
        return std::exchange(album->pictures, {}).size();
    };
    EXPECT_EQ(picturesAfter(".c.."), 1u);
    EXPECT_EQ(picturesAfter("C...C."), 4u);
    capture->startCapture();
    EXPECT_EQ(picturesAfter("....."), 3u);
    capture->setFramesToCapture(-1);
    capture->startCapture();
    EXPECT_EQ(picturesAfter("....."), 5u);
    capture->stopCapture();
    EXPECT_EQ(picturesAfter(".."), 0u);
}

TEST_F(HandlerTest, CapturedFilesAreNumbered)
{
    viewer.addEventHandler(
        new osgViewer::ScreenCaptureHandler(new osgViewer::ScreenCaptureHandler::WriteToFile(folder.file("a"), "png")));
    type(viewer, "cc");
    const unsigned int context = viewer.getCamera()->getGraphicsContext()->getState()->getContextID();
    const auto second = osgDB::readRefImageFile(folder.file("a_" + std::to_string(context) + "_1.png"));
    ASSERT_TRUE(second);
    EXPECT_EQ(second->getColor(8, 8), osg::Vec4(0, 0, 1, 1));
}

TEST_F(HandlerTest, ARecordedPathIsWrittenAndPlayed)
{
    const osg::ref_ptr recorder = new osgViewer::RecordCameraPathHandler(folder.file("tour.path"), 0);
    recorder->setAutoIncrementFilename();
    viewer.addEventHandler(recorder);
    viewer.getCamera()->setViewMatrix(osg::Matrix::translate(-1, -2, -3));
    type(viewer, "z..z");

    const osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
    std::istringstream file(folder.read("tour_00.path"));
    path->read(file);
    ASSERT_GE(path->getTimeControlPointMap().size(), 4u);
    EXPECT_EQ(path->getTimeControlPointMap().at(0).getPosition(), osg::Vec3d(1, 2, 3));

    viewer.getCamera()->setViewMatrix(osg::Matrix());
    type(viewer, "Z.");
    EXPECT_NEAR(viewer.getCamera()->getViewMatrix().getTrans().z(), -3, 1e-9);
    type(viewer, "Z");
    EXPECT_FALSE(viewer.getCameraManipulator());
}

TEST_F(HandlerTest, APathThatCannotBeWrittenIsReportedAndStillPlays)
{
    viewer.addEventHandler(new osgViewer::RecordCameraPathHandler(folder.file("missing/tour.path")));
    type(viewer, "z.Z");
    EXPECT_EQ(messages.count("missing/tour.path\": No such file"), 1);
    EXPECT_TRUE(viewer.getCameraManipulator());
}

TEST(InteractiveImageTest, TheImageHearsOfThePointerInItsOwnPixels)
{
    struct Listener : osg::Image
    {
        bool sendPointerEvent(int x, int y, int) override
        {
            heard += std::to_string(x) + ',' + std::to_string(y) + ' ';
            return true;
        }
        bool sendKeyEvent(int key, bool) override
        {
            heard += char(key);
            return true;
        }
        std::string heard;
    };
    const osg::ref_ptr<Listener> image = new Listener;
    image->allocateImage(10, 20, 1, GL_RGB, GL_UNSIGNED_BYTE);
    const osg::ref_ptr<osg::Geometry> quad = osg::createTexturedQuadGeometry({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    quad->getOrCreateStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(image.get()));
    quad->setEventCallback(new osgViewer::InteractiveImageHandler(image.get()));

    osgViewer::Viewer viewer;
    osgGA::EventQueue& input = *viewer.setUpViewerAsEmbeddedInWindow(0, 0, 201, 201)->getEventQueue();
    viewer.getCamera()->setProjectionMatrixAsOrtho2D(-1, 1, -1, 1);
    viewer.setSceneData(quad);
    input.mouseMotion(50, 50);
    input.keyPress('a');
    input.mouseMotion(135, 22);
    input.keyPress('b');
    viewer.advance();
    viewer.eventTraversal();
    EXPECT_EQ(image->heard, "3,15 b");
}

} // namespace handler_test
