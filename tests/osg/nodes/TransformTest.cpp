#include "Graphs.h"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/CoordinateSystemNode>
#include <osg/NodeTrackerCallback>
#include <osg/PositionAttitudeTransform>
#include <osg/Texture2D>
#include <osg/View>

namespace transform_test
{
using namespace osg;
using namespace graphs;

TEST(WorldMatrices, FollowEveryPathAndLeaveOutTheRootCamera)
{
    const auto camera = make<Camera>();
    camera->setViewMatrix(Matrix::translate(0, 0, -9));
    const auto leaf = make();
    for (const double x : {1.0, 2.0})
    {
        const ref_ptr<MatrixTransform> transform = new MatrixTransform(Matrix::translate(x, 0, 0));
        transform->addChild(leaf);
        camera->addChild(transform);
    }
    EXPECT_EQ(leaf->getWorldMatrices(), (MatrixList{Matrix::translate(1, 0, 0), Matrix::translate(2, 0, 0)}));
    EXPECT_CLOSE(computeWorldToLocal(leaf->getParentalNodePaths()[0], false), Matrix::translate(-1, 0, 9));
}

TEST(PositionAttitudeTransform, ScalesAndTurnsAboutItsPivot)
{
    const auto transform = make<PositionAttitudeTransform>();
    transform->setPivotPoint({1, 0, 0});
    transform->setScale({2, 3, 4});
    transform->setAttitude(Quat(PI_2, Z_AXIS));
    transform->setPosition({0, 0, 7});
    const NodePath path{transform.get()};
    EXPECT_CLOSE(Vec3d(2, 0, 0) * computeLocalToWorld(path), Vec3d(0, 2, 7));
    EXPECT_CLOSE(computeLocalToWorld(path) * computeWorldToLocal(path), Matrix());

    transform->setScale({1, 0, 1});
    Matrix matrix;
    EXPECT_FALSE(transform->computeWorldToLocalMatrix(matrix, nullptr));
}

TEST(Billboard, TurnsItsNormalToTheEye)
{
    const auto billboard = make<Billboard>();
    const auto facing = [&](Billboard::Mode mode) {
        Matrix matrix;
        billboard->setMode(mode);
        billboard->computeMatrix(matrix, Vec3(4, 0, 4), Vec3(1, 0, 0));
        EXPECT_CLOSE(matrix.getTrans(), Vec3d(1, 0, 0));
        return Matrix::transform3x3(billboard->getNormal(), matrix);
    };
    EXPECT_CLOSE(facing(Billboard::AXIAL_ROT), Vec3d(1, 0, 0));
    EXPECT_CLOSE(facing(Billboard::POINT_ROT_EYE), Vec3d(0.6, 0, 0.8));
    EXPECT_CLOSE(facing(Billboard::POINT_ROT_WORLD), Vec3d(0.6, 0, 0.8));
}

TEST(Billboard, BoundsItsDrawablesAtTheirPositions)
{
    const auto billboard = make<Billboard>();
    const auto tree = block({-1, -2, -2}, {1, 2, 2});
    billboard->addDrawable(block({0, 0, 0}, {1, 1, 1}).get(), Vec3(9, 9, 9));
    billboard->addDrawable(tree.get(), Vec3(5, 0, 0));
    billboard->removeDrawable(billboard->getDrawable(0));
    EXPECT_CLOSE(billboard->getBound(), Vec3d(5, 0, 0), 3);
}

TEST(AutoTransform, FacesTheScreenAndGrowsWithDistance)
{
    const auto transform = make<AutoTransform>();
    transform->setAutoRotateMode(AutoTransform::ROTATE_TO_SCREEN);
    transform->setAutoScaleToScreen(true);
    const auto eyeMatrixFrom = [&](double distance) {
        Matrix matrix = Matrix::lookAt(Vec3d(distance, 0, 0), Vec3d(), Vec3d(0, 0, 1));
        ActiveNames view;
        view.pushViewport(new Viewport(0, 0, 100, 100));
        view.pushProjectionMatrix(new RefMatrix(Matrix::perspective(90, 1, 1, 100)));
        view.pushModelViewMatrix(new RefMatrix(matrix), Transform::ABSOLUTE_RF);
        transform->computeLocalToWorldMatrix(matrix, &view);
        return matrix;
    };
    const double scale = eyeMatrixFrom(10)(0, 0);
    EXPECT_GT(scale, 0);
    EXPECT_CLOSE(eyeMatrixFrom(30), Matrix::scale(Vec3d(3, 3, 3) * scale) * Matrix::translate(0, 0, -30), 1e-5);

    for (const double farAway : {1e30, double(FLT_MAX)})
    {
        transform->setMaximumScale(farAway);
        EXPECT_NEAR(eyeMatrixFrom(10)(0, 0), scale, 1e-9);
    }
    transform->setMaximumScale(scale);
    EXPECT_NEAR(eyeMatrixFrom(30)(0, 0), scale, 1e-9);
}

TEST(NodeTrackerCallback, MakesACameraLookFromTheNode)
{
    const ref_ptr<MatrixTransform> target = new MatrixTransform(Matrix::translate(1, 2, 3));
    const ref_ptr<NodeTrackerCallback> tracker = new NodeTrackerCallback;
    tracker->setTrackNode(target.get());
    const auto camera = make<Camera>();
    camera->setUpdateCallback(tracker);
    updateAt(*camera, 0);
    EXPECT_CLOSE(camera->getViewMatrix(), Matrix::translate(-1, -2, -3));
}

TEST(Camera, ResizesItsViewportProjectionAndAttachments)
{
    const auto camera = make<Camera>();
    const ref_ptr<Texture2D> texture = new Texture2D;
    camera->attach(Camera::COLOR_BUFFER, texture.get());
    camera->setViewport(0, 0, 10, 10);
    camera->setProjectionMatrixAsPerspective(40, 1, 1, 9);
    camera->resize(40, 20, Camera::RESIZE_DEFAULT | Camera::RESIZE_PROJECTIONMATRIX);

    EXPECT_CLOSE(camera->getProjectionMatrix(), Matrix::perspective(40, 2, 1, 9));
    EXPECT_EQ(camera->getViewport()->width(), 40);
    EXPECT_EQ(texture->getTextureHeight(), 20);
    EXPECT_EQ(camera->getAttachmentMapModifiedCount(), 1u);
}

TEST(View, PassesMatricesAndUnsetSettingsToItsSlaves)
{
    ref_ptr<View> view = new View;
    const auto slave = make<Camera>();
    slave->setClearMask(0);
    view->addSlave(slave.get(), Matrix(), Matrix::translate(1, 0, 0));
    view->getCamera()->setViewMatrix(Matrix::scale(2, 2, 2));
    view->getCamera()->setClearColor({1, 0, 0, 1});
    view->updateSlaves();

    EXPECT_CLOSE(Vec3d(1, 0, 0) * slave->getViewMatrix(), Vec3d(3, 0, 0));
    EXPECT_EQ(slave->getClearColor(), Vec4(1, 0, 0, 1));
    EXPECT_EQ(slave->getClearMask(), 0u);
    view = nullptr;
    EXPECT_EQ(slave->getView(), nullptr);
}

TEST(EllipsoidModel, ConvertsPlacesThereAndBack)
{
    const ref_ptr<EllipsoidModel> earth = new EllipsoidModel;
    Vec3d point, place;
    earth->convertLatLongHeightToXYZ(PI_2, 0, 10, point[0], point[1], point[2]);
    EXPECT_CLOSE(point, Vec3d(0, 0, WGS_84_RADIUS_POLAR + 10));

    for (const double latitude : {-PI_2, -0.9, 0.0, 0.3, 1.57})
        for (const double height : {-1e4, 0.0, 4e7})
        {
            earth->convertLatLongHeightToXYZ(latitude, 2, height, point[0], point[1], point[2]);
            earth->convertXYZToLatLongHeight(point[0], point[1], point[2], place[0], place[1], place[2]);
            EXPECT_NEAR(place[0], latitude, 1e-13);
            EXPECT_CLOSE(place, Vec3d(latitude, 2, height));
        }
}

} // namespace transform_test
