#include "Bench.h"

namespace draggertest
{
using Event = osgGA::GUIEventAdapter;

struct Dragging : testing::Test, Bench
{};

struct StageRecorder : DraggerCallback
{
    using DraggerCallback::receive;
    bool receive(const MotionCommand& command) override
    {
        stages += std::to_string(command.getStage());
        return true;
    }
    std::string stages;
};

Matrix uniformly(double factor) { return Matrix::scale(factor, factor, factor); }

TEST_F(Dragging, AnAxisMovesTheDraggerAndAnObjectInAnotherFrameAlike)
{
    const Matrix frame = Matrix::scale(2, 3, 4) * Matrix::rotate(1, 1, 2, 3);
    auto* parent = new osg::MatrixTransform(frame);
    parent->addChild(object);
    root->replaceChild(object.get(), parent);
    auto& dragger = add(new TranslateAxisDragger, uniformly(2));
    const osg::ref_ptr recorder = new StageRecorder;
    dragger.addDraggerCallback(recorder);
    dragger.addDraggerCallback(recorder);

    drag({{0, 1}, {1, 1.5f}, {2, 2.5f}});
    EXPECT_CLOSE(dragger.getMatrix(), uniformly(2) * Matrix::translate(0, 1.5, 0), tolerance);
    EXPECT_CLOSE(object->getMatrix() * frame, frame * Matrix::translate(0, 1.5, 0), tolerance);
    EXPECT_EQ(recorder->stages, "1223");
    EXPECT_TRUE(wasHandled && !dragger.getDraggerActive());
}

TEST_F(Dragging, APlaneSlidesOrWithTheMiddleButtonLifts)
{
    add(new TranslatePlaneDragger, uniformly(4) * Matrix::rotate(osg::PI_4, osg::X_AXIS));
    drag({{0.5f, 0}, {1.5f, 1}}, Event::MIDDLE_MOUSE_BUTTON);
    EXPECT_CLOSE(object->getMatrix().getTrans(), {0, 1, 1});
    drag({{0.5f, 1}, {1.5f, 0}});
    EXPECT_CLOSE(object->getMatrix().getTrans(), {1, 0, 2});
}

TEST_F(Dragging, AHandleScalesAboutTheOriginOrTheOtherEndAndStopsAtTheMinimum)
{
    auto& dragger = add(new Scale1DDragger, uniformly(4));
    drag({{2, 0}, {1, 3}});
    EXPECT_CLOSE(object->getMatrix(), Matrix::scale(0.5, 1, 1), tolerance);

    object->setMatrix({});
    dragger.setScaleMode(Scale1DDragger::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT);
    dragger.setMinScale(0.25);
    drag({{-1, 0}, {3, 0}});
    EXPECT_CLOSE(object->getMatrix(), Matrix::scale(0.25, 1, 1) * Matrix::translate(0.75, 0, 0), tolerance);
}

TEST(DraggingTabs, ResizeFromTheOppositeCornerOrSide)
{
    Bench bench(test::Profile::Core, 256);
    auto& dragger = bench.add(new TabPlaneDragger, uniformly(4) * facingTheCanvas);
    bench.drag({{1.9f, 1.9f}, {-0.05f, 1.9f}});
    EXPECT_CLOSE(bench.object->getMatrix(), Matrix::scale(0.5, 1, 1) * Matrix::translate(-1, 0, 0), tolerance);

    bench.canvas.draw(bench.root.get());
    bench.drag({{-1, -1.9f}, {2, 0.05f}});
    EXPECT_CLOSE(osg::Vec3d(-0.5, 0, -0.5) * dragger.getMatrix(), {-2, 0, 0});
    EXPECT_CLOSE(osg::Vec3d(0.5, 0, 0.5) * dragger.getMatrix(), {0, 2, 0});
}

TEST_F(Dragging, ARingSeenEndOnFollowsThePointerBeyondHalfATurn)
{
    add(new RotateCylinderDragger, uniformly(2));
    drag({{1.9f, 0}, {0, 3}, {-1, 0}, {0, -2}});
    EXPECT_CLOSE(object->getMatrix(), Matrix::rotate(3 * osg::PI_2, osg::Z_AXIS), tolerance);
}

TEST_F(Dragging, ARingSeenFromTheSideRollsByTheDistanceMoved)
{
    add(new TrackballDragger, uniformly(2));
    drag({{0.5f, 0.05f}, {1.5f, 0.7f}});
    EXPECT_CLOSE(object->getMatrix(), Matrix::rotate(0.5, osg::Y_AXIS), tolerance);
}

TEST_F(Dragging, TheBallKeepsItsPointUnderThePointer)
{
    add(new RotateSphereDragger, uniformly(2));
    drag({{0, 0.01f}, {1, 0.01f}});
    EXPECT_CLOSE(osg::Vec3d(0, 0, 2) * object->getMatrix(), {1, 0, std::sqrt(3)}, 1e-2);

    // Beside the ball, going round it rolls it.
    send(Event::PUSH, {0.1f, 0.1f});
    send(Event::DRAG, {3, 0});
    const Matrix before = object->getMatrix();
    send(Event::DRAG, {0, 3});
    EXPECT_CLOSE(object->getMatrix(), before * Matrix::rotate(osg::PI_2, osg::Z_AXIS), tolerance);
}

TEST_F(Dragging, AGridSnapsLinesPlanesAndHandles)
{
    const auto draggedOnGrid = [&](auto* dragger, const osg::Vec2& from, const osg::Vec2& to) {
        root->removeChildren(1, 1);
        object->setMatrix({});
        add(dragger, uniformly(4) * facingTheCanvas)
            .addConstraint(new GridConstraint(*root, {0.25, 0.25, 0}, {1, 1, 1}));
        drag({from, to});
        return object->getMatrix();
    };
    EXPECT_CLOSE(draggedOnGrid(new Translate1DDragger, {1, 0}, {2.4f, 0}).getTrans(), {1.25, 0.25, 0});
    EXPECT_CLOSE(draggedOnGrid(new Translate2DDragger, {1, 0}, {2.4f, -1.6f}).getTrans(), {1, -2, 0});
    EXPECT_CLOSE(osg::Vec3d(2, 2, 0) * draggedOnGrid(new Scale2DDragger, {2, 2}, {3.1f, 1.5f}), {3.25, 1.25, 0});
}

TEST_F(Dragging, ATransformFollowsOnlyTheKindsInItsMaskAndMayBeDeleted)
{
    auto& dragger = add(new Translate1DDragger);
    osg::ref_ptr turner = new osg::MatrixTransform, gone = new osg::MatrixTransform;
    dragger.addTransformUpdating(turner.get(), DraggerTransformCallback::HANDLE_ROTATE_3D);
    dragger.addTransformUpdating(gone.get());
    gone = nullptr;
    drag({{0.5f, 0}, {2, 0}});
    EXPECT_TRUE(turner->getMatrix().isIdentity() && !object->getMatrix().isIdentity());
    EXPECT_EQ(osg::ref_ptr(new CommandManager)->getConnectedSelections(dragger).size(), 2u);
}

TEST_F(Dragging, NeedsItsKeyOnlyToBegin)
{
    add(new Translate1DDragger).setActivationKeyEvent('m');
    drag({{0.5f, 0}, {2, 0}});
    EXPECT_TRUE(object->getMatrix().isIdentity() && !wasHandled);

    deliver(*events().keyPress('m'));
    send(Event::PUSH, {0.5f, 0});
    deliver(*events().keyRelease('m'));
    send(Event::DRAG, {2, 0});
    EXPECT_CLOSE(object->getMatrix().getTrans(), {1.5, 0, 0});
}

TEST_F(Dragging, AHiddenHandleIsTakenOnlyIfTheMaskLeavesOutItsCover)
{
    const auto cover = test::makeQuad(4, {0, 0, 2});
    cover->setNodeMask(2);
    root->addChild(cover);
    auto& dragger = add(new TranslateAxisDragger);
    drag({{0.5f, 0}, {2, 0}});
    EXPECT_TRUE(object->getMatrix().isIdentity());
    dragger.setIntersectionMask(1);
    drag({{0.5f, 0}, {2, 0}});
    EXPECT_CLOSE(object->getMatrix().getTrans(), {1.5, 0, 0});
}

TEST_F(Dragging, OverASlaveCameraGoesByThatCamerasView)
{
    add(new Translate1DDragger);
    const osg::ref_ptr inset = new osg::Camera;
    inset->setGraphicsContext(&canvas.context());
    inset->setViewport(40, 40, 16, 16);
    canvas.viewer().addSlave(inset.get(), Matrix::scale(4, 4, 1), Matrix());
    canvas.draw(root.get());

    // The inset shows x from -1 to 1.
    for (const auto& [type, x] : {std::pair(Event::PUSH, 0.25f), {Event::DRAG, 0.75f}})
    {
        const osg::ref_ptr event = new Event;
        event->setEventType(type);
        event->setPointerDataList({new osgGA::PointerData(inset.get(), x, -1, 1, 0, -1, 1)});
        deliver(*event);
    }
    EXPECT_CLOSE(object->getMatrix().getTrans(), {0.5, 0, 0});
}

TEST_F(Dragging, ACallbackMayRemoveItselfAndTheDragger)
{
    struct Remover : DraggerCallback
    {
        using DraggerCallback::receive;
        bool receive(const MotionCommand& command) override
        {
            if (command.getStage() != MotionCommand::FINISH) return false;
            dragger->removeDraggerCallback(this);
            return dragger->getParent(0)->removeChild(dragger);
        }
        Dragger* dragger = nullptr;
    };
    auto* remover = new Remover;
    const osg::observer_ptr<Dragger> watched = remover->dragger = &add(new Translate1DDragger);
    remover->dragger->addDraggerCallback(remover);
    drag({{0.5f, 0}, {2, 0}});
    EXPECT_FALSE(watched.valid());
}

TEST(DraggerParts, OneThatOutlivesItsWholeStandsAlone)
{
    osg::ref_ptr whole = new TabBoxTrackballDragger;
    const osg::ref_ptr<Dragger> part = whole->getDragger(1)->getComposite()->getDragger(2);
    EXPECT_EQ(part->getParentDragger(), whole.get());
    const osg::ref_ptr<Dragger> box = whole->getDragger(1);
    whole = nullptr;
    EXPECT_EQ(part->getParentDragger(), box.get());
}

TEST(DraggerCommands, TheirInversesUndoThem)
{
    auto* line = new TranslateInLineCommand;
    line->setTranslation({1, 2, 3});
    auto* plane = new TranslateInPlaneCommand;
    plane->setTranslation({1, 2, 3});
    auto* one = new Scale1DCommand;
    one->setScale(4);
    one->setScaleCenter(2);
    auto* two = new Scale2DCommand;
    two->setScale({4, 5});
    auto* three = new ScaleUniformCommand;
    three->setScale(3);
    three->setScaleCenter({1, 2, 3});
    auto* turn = new Rotate3DCommand;
    turn->setRotation({1, osg::Vec3d(1, 2, 3)});
    for (const osg::ref_ptr<MotionCommand> command :
         std::initializer_list<MotionCommand*>{line, plane, one, two, three, turn})
    {
        EXPECT_FALSE(command->getMotionMatrix().isIdentity());
        EXPECT_CLOSE(command->getMotionMatrix() * osg::ref_ptr(command->createCommandInverse())->getMotionMatrix(),
                     Matrix());
    }
}

TEST(DraggerProjectors, FindPointsOnShapesAwayFromTheOrigin)
{
    PointerInfo pointer;
    pointer.setNearFarPoints({5.6, 9, 1}, {5.6, -9, 1});
    const auto projected = [&](const osg::ref_ptr<Projector>& projector) {
        osg::Vec3d point(-1, -1, -1);
        projector->project(pointer, point);
        return point;
    };
    EXPECT_CLOSE(projected(new SphereProjector(new osg::Sphere({5, 0, 1}, 1))), {5.6, 0.8, 1});
    EXPECT_CLOSE(projected(new CylinderProjector(new osg::Cylinder({5, 0, 0}, 1, 1))), {5.6, 0.8, 1});
    EXPECT_CLOSE(projected(new CylinderPlaneProjector(new osg::Cylinder({5, 2, 0}, 1, 1))), {5.6, 1, 1});
    EXPECT_CLOSE(projected(new SpherePlaneProjector), {5.6, 0, 1});
    for (Projector* missed : std::initializer_list<Projector*>{new SphereProjector, new LineProjector({}, {0, 1, 0}),
                                                               new PlaneProjector(osg::Plane(1, 0, 0, 0))})
        EXPECT_CLOSE(projected(missed), {-1, -1, -1});
}

TEST(DraggerAntiSquish, EvensTheScaleAboutItsPivot)
{
    const Matrix turn = Matrix::rotate(1, 1, 2, 3);
    const osg::ref_ptr above = new osg::MatrixTransform(Matrix::scale(1, 2, 6) * turn * Matrix::translate(5, 0, 0));
    auto* even = new AntiSquish({1, 1, 1});
    above->addChild(even);
    const Matrix world = even->getWorldMatrices().front();
    EXPECT_CLOSE(osg::Vec3d(1, 1, 1) * world, osg::Vec3d(1, 1, 1) * above->getMatrix());
    EXPECT_CLOSE(Matrix::transform3x3(osg::Vec3d(1, 1, 0), world), osg::Vec3d(3, 3, 0) * turn);

    above->setMatrix(Matrix::scale(1, 0, 1));
    Matrix unchanged;
    EXPECT_FALSE(even->computeLocalToWorldMatrix(unchanged, nullptr));
}

using DraggerPictures = test::ProfileTest;
TEST_ON_ALL_PROFILES(DraggerPictures);

TEST_P(DraggerPictures, ShowThePickColourAndHideThePickingShapes)
{
    Bench bench(GetParam());
    auto& dragger = bench.add(new TranslateAxisDragger, uniformly(3));
    dragger.setPickCylinderRadius(0.2f);
    dragger.setConeHeight(0.8f);
    bench.canvas.draw(bench.root.get());
    EXPECT_PIXEL(bench.canvas, 42, 32, osg::Vec3(1, 0, 0));
    EXPECT_PIXEL(bench.canvas, 32, 42, osg::Vec3(0, 1, 0));
    EXPECT_PIXEL(bench.canvas, 44, 28, test::background);
    EXPECT_GT(bench.canvas.pixel(53, 34).r(), 100);

    bench.send(Event::PUSH, {1.5f, -0.5f});
    bench.canvas.draw(bench.root.get());
    EXPECT_PIXEL(bench.canvas, 42, 32, osg::Vec3(1, 1, 0));
    bench.send(Event::RELEASE, {1.5f, -0.5f});
    bench.canvas.draw(bench.root.get());
    EXPECT_PIXEL(bench.canvas, 42, 32, osg::Vec3(1, 0, 0));
}

TEST_P(DraggerPictures, TabsKeepTheirSizeOnAStretchedBox)
{
    Bench bench(GetParam(), 256);
    bench.add(new TabBoxDragger, Matrix::scale(7, 4, 1));
    // The corner is at pixel (240, 192). A tab is square, and about 20 pixels wide.
    EXPECT_PIXEL(bench.canvas, 226, 178, osg::Vec3(0, 1, 0));
    EXPECT_PIXEL(bench.canvas, 214, 178, test::background);
    EXPECT_PIXEL(bench.canvas, 226, 166, test::background);
}
} // namespace draggertest
