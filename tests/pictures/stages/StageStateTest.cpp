#include "pictures/stages/StageScenes.h"

#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osgUtil/SceneView>

namespace stages
{

using StageState = test::CanvasTest;
TEST_ON_ALL_PROFILES(StageState);

TEST_P(StageState, ADepthSortedBinDiscardsAlphaZero)
{
    const osg::ref_ptr<osg::Geometry> sorted = unlitQuad({1, 0, 0, 0}, 1, {-2, 0, 0}),
                                      later = unlitQuad({0, 1, 0, 0}, 1, {2, 0, 0});
    sorted->getStateSet()->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    later->getStateSet()->setRenderBinDetails(11, "RenderBin");
    canvas.draw(groupOf({sorted, later}).get());
    EXPECT_PIXEL(canvas, 16, 32, test::background);
    EXPECT_PIXEL(canvas, 48, 32, osg::Vec3(0, 1, 0));
}

TEST_P(StageState, ALightIsPlacedByItsNodeAndReachesInnerCameras)
{
    const osg::ref_ptr<osg::LightSource> source = new osg::LightSource;
    source->getLight()->setAmbient({0, 0, 0, 1});
    source->getLight()->setDiffuse(white);
    const osg::ref_ptr<osg::MatrixTransform> turned =
        new osg::MatrixTransform(osg::Matrix::rotate(osg::PI / 3, osg::Y_AXIS));
    turned->addChild(source.get());

    const osg::ref_ptr<osg::Camera> inner = new osg::Camera;
    inner->setClearMask(0);
    inner->setViewMatrix(osg::Matrix::rotate(0.5, osg::Y_AXIS));
    inner->addChild(test::makeQuad(red, 1, {2, 0, 0}).get());
    canvas.draw(groupOf({test::makeQuad(red, 1, {-2, 0, 0}), inner, turned}).get());
    // 0.1 of ambient light, and cos 60 degrees.
    EXPECT_PIXEL(canvas, 16, 32, osg::Vec3(0.6f, 0, 0));
    EXPECT_PIXEL(canvas, 46, 32, osg::Vec3(0.6f, 0, 0));
}

TEST_P(StageState, ACameraClearsOnlyItsViewportAndFollowsItsChanges)
{
    const osg::ref_ptr<osg::Camera> inset = new osg::Camera;
    inset->setClearColor(green);
    inset->addChild(unlitQuad(red, 2).get());
    for (const int x : {0, 32})
    {
        inset->setViewport(x, 0, 32, 32);
        canvas.draw(inset.get());
        EXPECT_PIXEL(canvas, x + 16, 16, red);
        EXPECT_PIXEL(canvas, x + 2, 2, green);
        EXPECT_PIXEL(canvas, 48 - x, 16, test::background);
    }
}

/// A SceneView by itself in the canvas's context. Its left eye sees orange, and its right eye cyan.
class Stereo : public test::CanvasTest
{
protected:
    void drawInStereo(osg::DisplaySettings::StereoMode mode)
    {
        const osg::ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
        settings->setStereo(true);
        settings->setStereoMode(mode);
        const osg::ref_ptr<osg::Geometry> left = unlitQuad({1, 0.5f, 0, 1}, 50), right = unlitQuad({0, 1, 1, 1}, 50);
        left->setNodeMask(1);
        right->setNodeMask(2);

        const osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView(settings.get());
        view->setDefaults();
        view->setState(&canvas.state());
        view->setViewport(0, 0, 64, 64);
        view->setCullMaskLeft(1);
        view->setCullMaskRight(2);
        view->setProjectionMatrixAsPerspective(40, 1, 1, 100);
        view->setViewMatrix(osg::Matrix::translate(0, 0, -10));
        view->setSceneData(groupOf({left, right}).get());
        view->cull();
        view->draw();
    }

    /// L or R for a pixel of one eye, and B for red from the left eye with cyan from the right.
    static char eyeAt(int x, int y)
    {
        osg::Vec4ub pixel;
        glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.ptr());
        EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
        if (pixel.r() == 255) return pixel.g() == 255 ? 'B' : 'L';
        return pixel.g() == 255 ? 'R' : '-';
    }

    static std::string eyesAroundCenter() { return {eyeAt(31, 31), eyeAt(32, 31), eyeAt(31, 32), eyeAt(32, 32)}; }
};
TEST_ON_ALL_PROFILES(Stereo);

TEST_P(Stereo, EachModeSharesThePixelsBetweenTheEyes)
{
    using Settings = osg::DisplaySettings;
    const std::pair<Settings::StereoMode, const char*> cases[] = {
        {Settings::LEFT_EYE, "LLLL"},           {Settings::RIGHT_EYE, "RRRR"},
        {Settings::ANAGLYPHIC, "BBBB"},         {Settings::HORIZONTAL_SPLIT, "LRLR"},
        {Settings::VERTICAL_SPLIT, "RRLL"},     {Settings::HORIZONTAL_INTERLACE, "LLRR"},
        {Settings::VERTICAL_INTERLACE, "LRLR"}, {Settings::CHECKERBOARD, "RLLR"}};
    for (const auto& [mode, eyes] : cases)
    {
        drawInStereo(mode);
        EXPECT_EQ(eyesAroundCenter(), eyes) << "mode " << mode;
    }
}

} // namespace stages
