#include "support/Canvas.h"

#include <osg/Material>
#include <osg/StateSetSwitchNode>
#include <osg/Texture2D>
#include <osgUtil/GLObjectsVisitor>

namespace switch_node_pictures
{
using namespace osg;

const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1);

/// Unlit geometry with no colours shows the material's diffuse colour.
ref_ptr<StateSet> painted(const Vec3& color)
{
    const ref_ptr<Material> material = new Material;
    material->setDiffuse(Material::FRONT_AND_BACK, Vec4(color, 1));
    ref_ptr<StateSet> stateset = new StateSet;
    stateset->setAttribute(material.get());
    stateset->setMode(GL_LIGHTING, StateAttribute::OFF);
    return stateset;
}

/// Green in slot 1, blue in slot 2, and otherwise red.
ref_ptr<StateSetSwitchNode> threeColors()
{
    ref_ptr<StateSetSwitchNode> node = new StateSetSwitchNode(4);
    node->setStateSet(painted(red));
    node->setSlotStateSet(1, painted(green));
    node->setSlotStateSet(2, painted(blue));
    node->addChild(test::makeQuad(1.0f));
    return node;
}

using StateSetSwitchNodeTest = test::CanvasTest;
TEST_ON_ALL_PROFILES(StateSetSwitchNodeTest);

TEST_P(StateSetSwitchNodeTest, FollowsTheCullMaskUntilTheCameraHasASlot)
{
    const auto node = threeColors();
    canvas.draw(node.get());
    EXPECT_PIXEL(canvas, 32, 32, red);

    canvas.camera().setCullMask(0x11);
    canvas.draw(node.get());
    EXPECT_PIXEL(canvas, 32, 32, green);

    StateSetSwitchNode::setCameraSlot(canvas.camera(), 2);
    canvas.draw(node.get());
    EXPECT_PIXEL(canvas, 32, 32, blue);
}

TEST_P(StateSetSwitchNodeTest, DrawsDifferentlyForEachCameraInOneFrame)
{
    const auto node = threeColors();
    const ref_ptr<Group> root = new Group;
    const auto addCamera = [&](Camera::RenderOrder order, double x) {
        auto* camera = new Camera;
        camera->setRenderOrder(order);
        camera->setClearMask(0);
        camera->setViewMatrix(Matrix::translate(x, 0, 0));
        camera->addChild(node);
        root->addChild(camera);
        return camera;
    };
    StateSetSwitchNode::setCameraSlot(*addCamera(Camera::NESTED_RENDER, -3), 2);
    addCamera(Camera::POST_RENDER, 3)->setCullMask(1);
    root->addChild(node);

    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 8, 32, blue);
    EXPECT_PIXEL(canvas, 32, 32, red);
    EXPECT_PIXEL(canvas, 56, 32, green);
}

TEST_P(StateSetSwitchNodeTest, NestsWithSeparateMaskBits)
{
    const ref_ptr<StateSetSwitchNode> inner = new StateSetSwitchNode(2);
    inner->setMaskShift(2);
    inner->setSlotStateSet(1, painted(blue));
    inner->addChild(test::makeQuad(1.0f, Vec3(3, 0, 0)));
    const auto outer = threeColors();
    outer->addChild(inner);

    canvas.camera().setCullMask(0b001);
    canvas.draw(outer.get());
    EXPECT_PIXEL(canvas, 56, 32, green);

    canvas.camera().setCullMask(0b101);
    canvas.draw(outer.get());
    EXPECT_PIXEL(canvas, 32, 32, green);
    EXPECT_PIXEL(canvas, 56, 32, blue);
}

struct CountingCallback : StateSet::Callback
{
    void operator()(StateSet*, NodeVisitor*) override { ++calls; }
    int calls = 0;
};

TEST_P(StateSetSwitchNodeTest, RunsTheCallbacksOfSlotsThatAreNotDrawn)
{
    const auto node = threeColors();
    const ref_ptr<CountingCallback> update = new CountingCallback, event = new CountingCallback;
    node->getSlotStateSet(1)->setUpdateCallback(update);
    node->getSlotStateSet(2)->setEventCallback(event);
    node->setSlotStateSet(0, node->getSlotStateSet(1));

    canvas.draw(node.get());
    EXPECT_EQ(update->calls, 1);
    EXPECT_GE(event->calls, 1);
}

TEST_P(StateSetSwitchNodeTest, CompilesAndReleasesSlotsThatAreNotDrawn)
{
    const ref_ptr<Texture2D> texture = new Texture2D;
    texture->setTextureSize(4, 4);
    texture->setInternalFormat(GL_RGBA);
    const auto node = threeColors();
    node->getSlotStateSet(2)->setTextureAttributeAndModes(0, texture.get());
    const unsigned context = canvas.state().getContextID();

    osgUtil::GLObjectsVisitor compiler;
    compiler.setState(&canvas.state());
    node->accept(compiler);
    EXPECT_NE(texture->getTextureObject(context), nullptr);

    node->releaseGLObjects(&canvas.state());
    EXPECT_EQ(texture->getTextureObject(context), nullptr);
}

} // namespace switch_node_pictures
