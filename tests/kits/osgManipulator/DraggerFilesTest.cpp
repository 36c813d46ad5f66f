#include "Bench.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace draggertest
{
class DraggerFiles : public testing::TestWithParam<const char*>
{
protected:
    template<class Kind> osg::ref_ptr<Kind> reread(const Kind& node)
    {
        const std::string path = folder.file(std::string("dragger.") + GetParam());
        EXPECT_TRUE(osgDB::writeNodeFile(node, path));
        return osgDB::readRefFile<Kind>(path);
    }

    test::TemporaryFolder folder;
    test::CapturedMessages messages;
};
INSTANTIATE_TEST_SUITE_P(As, DraggerFiles, testing::Values("osgt", "osgb", "osgx"),
                         [](const auto& format) { return format.param; });

TEST_P(DraggerFiles, EveryKindComesBackWithItsGeometry)
{
    for (const osg::ref_ptr<Dragger> dragger : std::initializer_list<Dragger*>{
             new Translate1DDragger({1, 2, 3}, {4, 0, 0}), new Translate2DDragger(osg::Plane(1, 1, 1, 0)),
             new Scale1DDragger, new Scale2DDragger, new RotateCylinderDragger, new RotateSphereDragger,
             new TranslateAxisDragger, new ScaleAxisDragger, new TranslatePlaneDragger, new TrackballDragger,
             new TabPlaneDragger, new TabBoxDragger, new TabPlaneTrackballDragger, new TabBoxTrackballDragger})
    {
        dragger->setupDefaultGeometry();
        dragger->setMatrix(Matrix::translate(1, 2, 3));
        const auto read = reread(*dragger);
        ASSERT_TRUE(read) << messages.text();
        EXPECT_STREQ(read->className(), dragger->className());
        EXPECT_EQ(read->getNumChildren(), dragger->getNumChildren());
        EXPECT_CLOSE(read->getBound(), dragger->getBound().center(), dragger->getBound().radius());
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_P(DraggerFiles, ALoadedDraggerStillMovesItsObjectInTheSameWay)
{
    Bench bench;
    auto& dragger =
        bench.add(new Scale1DDragger(Scale1DDragger::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT), Matrix::scale(4, 4, 4));
    dragger.setActivationMouseButtonMask(4);
    dragger.addTransformUpdating(bench.object.get(), DraggerTransformCallback::HANDLE_ROTATE_3D);
    bench.root = reread(*bench.root);
    ASSERT_TRUE(bench.root) << messages.text();
    bench.canvas.draw(bench.root.get());

    bench.drag({{2, 0}, {1, 0}}, 1);
    bench.drag({{2, 0}, {0, 0}}, 4);
    EXPECT_CLOSE(bench.root->getChild(0)->asTransform()->asMatrixTransform()->getMatrix(),
                 Matrix::scale(0.5, 1, 1) * Matrix::translate(-1, 0, 0), tolerance);
}

TEST_P(DraggerFiles, AnAntiSquishWithNoPositionGainsNone)
{
    const osg::ref_ptr even = new AntiSquish({1, 2, 3});
    const auto read = reread(*even);
    ASSERT_TRUE(read);
    EXPECT_EQ(read->getPivot(), osg::Vec3d(1, 2, 3));
    EXPECT_CLOSE(read->getWorldMatrices().front(), Matrix());
}

TEST_P(DraggerFiles, AConstraintIsLostWithAWarning)
{
    const osg::ref_ptr dragger = new Translate1DDragger;
    dragger->addConstraint(new GridConstraint(*dragger, {}, {1, 1, 1}));
    EXPECT_TRUE(reread(*dragger));
    EXPECT_EQ(messages.count("its constraints"), 1);
}
} // namespace draggertest
