// Applications that reach into cull, and into what it produces.
#include "Hooks.h"

#include <osg/MatrixTransform>
#include <osgUtil/CullVisitor>
#include <osgViewer/Renderer>

#include <functional>

namespace hookTests::cull
{
/// Leaves out the drawables that have a name.
struct Censor : osgUtil::CullVisitor
{
    CullVisitor* clone() const override { return new Censor(*this); }
    void apply(osg::Drawable& drawable) override
    {
        if (drawable.getName().empty()) CullVisitor::apply(drawable);
    }
};

osg::ref_ptr<osg::Group> oneNamedSquareOfTwo()
{
    osg::ref_ptr<osg::Group> scene = groupOf({square(green, -2), square(red, 2)});
    scene->getChild(1)->setName("secret");
    return scene;
}

struct AtCull : osg::NodeCallback
{
    explicit AtCull(std::function<void(osgUtil::CullVisitor&)> run) : code(std::move(run)) {}
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        traverse(node, visitor);
        code(*visitor->asCullVisitor());
    }
    std::function<void(osgUtil::CullVisitor&)> code;
};

using CullHooks = HookTest;

TEST(CullPrototype, EveryNewViewClonesIt)
{
    const osg::ref_ptr<osgUtil::CullVisitor> usual = std::exchange(osgUtil::CullVisitor::prototype(), new Censor);
    test::Canvas canvas(test::Profile::Core);
    osgUtil::CullVisitor::prototype() = usual;
    canvas.draw(oneNamedSquareOfTwo());
    EXPECT_PIXEL(canvas, 16, 32, green);
    EXPECT_PIXEL(canvas, 48, 32, test::background);
}

TEST_F(CullHooks, BothSceneViewsOfARendererTakeAVisitor)
{
    auto& renderer = dynamic_cast<osgViewer::Renderer&>(*canvas.camera().getRenderer());
    ASSERT_NE(renderer.getSceneView(0), renderer.getSceneView(1));
    for (const unsigned int i : {0, 1}) renderer.getSceneView(i)->setCullVisitor(new Censor);
    const osg::ref_ptr<osg::Group> scene = oneNamedSquareOfTwo();
    for (int frame = 0; frame < 2; ++frame)
    {
        canvas.draw(scene);
        EXPECT_PIXEL(canvas, 16, 32, green);
        EXPECT_PIXEL(canvas, 48, 32, test::background);
    }
}

TEST_F(CullHooks, ACallbackAddsALeafWithItsOwnStateMatrixAndDepth)
{
    const osg::ref_ptr<osg::Geometry> extra = square(green, 0, 5);
    const osg::ref_ptr<osg::Group> scene = groupOf({square(red, -2)});
    scene->setCullingActive(false);
    scene->setCullCallback(new AtCull([&](osgUtil::CullVisitor& visitor) {
        EXPECT_EQ(visitor.getCurrentCamera(), &canvas.camera());
        EXPECT_TRUE(visitor.isCulled(osg::BoundingBox(9, 0, 0, 10, 1, 1)));
        osg::RefMatrix* matrix =
            visitor.createOrReuseMatrix(osg::Matrix::translate(2, 0, 0) * *visitor.getModelViewMatrix());
        visitor.pushStateSet(extra->getStateSet());
        visitor.updateCalculatedNearFar(*matrix, *extra);
        visitor.addDrawableAndDepth(extra.get(), matrix, 5);
        visitor.popStateSet();
        EXPECT_EQ(visitor.getCalculatedNearPlane(), 5);
    }));
    canvas.camera().setComputeNearFarMode(osg::CullSettings::COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES);
    canvas.draw(scene);
    EXPECT_PIXEL(canvas, 16, 32, red);
    EXPECT_PIXEL(canvas, 48, 32, green);
}

TEST_F(CullHooks, LeavesCanBeWalkedAndEdited)
{
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    for (int i = 0; i < 200; ++i)
    {
        const osg::ref_ptr<osg::MatrixTransform> place = new osg::MatrixTransform(osg::Matrix::translate(-2, 0, 0));
        place->addChild(square(green).get());
        scene->addChild(place.get());
    }
    std::size_t leaves = 0;
    scene->setCullCallback(new AtCull([&](osgUtil::CullVisitor& visitor) {
        for (const auto& [stateset, graph] : visitor.getCurrentStateGraph()->_children)
            for (const osg::ref_ptr<osgUtil::RenderLeaf>& leaf : graph->_leaves)
            {
                leaves += leaf->_parent == graph && leaf->_drawable->getStateSet() == stateset && leaf->_depth == 10;
                leaf->_modelview = new osg::RefMatrix(osg::Matrix::translate(4, 0, 0) * *leaf->_modelview);
            }
    }));
    for (int frame = 0; frame < 6; ++frame)
    {
        leaves = 0;
        canvas.draw(scene);
        EXPECT_EQ(leaves, 200u);
        EXPECT_PIXEL(canvas, 16, 32, test::background);
        EXPECT_PIXEL(canvas, 48, 32, green);
    }
}

/// Two squares in one place and one bin, with no depth test, so the one drawn last is seen.
osg::ref_ptr<osg::Group> redThenGreen(const std::string& binName)
{
    osg::ref_ptr<osg::Group> scene = groupOf({square(red), square(green)});
    scene->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    scene->getStateSet()->setRenderBinDetails(3, binName);
    return scene;
}

TEST_F(CullHooks, ABinSubclassIsFoundByNameAndSortsAndDraws)
{
    struct Reversed : osgUtil::RenderBin
    {
        explicit Reversed(Calls& list) : calls(list) {}
        osg::Object* clone(const osg::CopyOp&) const override { return new Reversed(calls); }
        void sortImplementation() override { std::ranges::reverse(_stateGraphList); }
        void drawImplementation(osg::RenderInfo& info, osgUtil::RenderLeaf*& previous) override
        {
            calls.emplace_back("draw");
            RenderBin::drawImplementation(info, previous);
        }
        Calls& calls;
    };
    const osg::ref_ptr<osgUtil::RenderBin> prototype = new Reversed(calls);
    osgUtil::RenderBin::addRenderBinPrototype("Reversed", prototype.get());
    canvas.draw(redThenGreen("Reversed"));
    osgUtil::RenderBin::removeRenderBinPrototype(prototype.get());
    EXPECT_PIXEL(canvas, 32, 32, red);
    EXPECT_EQ(calls, Calls{"draw"});
}

TEST_F(CullHooks, ABinsSortCallbackDecidesTheOrder)
{
    struct Reverse : osgUtil::RenderBin::SortCallback
    {
        void sortImplementation(osgUtil::RenderBin* bin) override { std::ranges::reverse(bin->getStateGraphList()); }
    };
    const osg::ref_ptr<osg::Group> scene = redThenGreen("RenderBin");
    canvas.draw(scene);
    EXPECT_PIXEL(canvas, 32, 32, green);
    scene->setCullCallback(
        new AtCull([](osgUtil::CullVisitor& visitor) { visitor.getCurrentRenderBin()->setSortCallback(new Reverse); }));
    canvas.draw(scene);
    EXPECT_PIXEL(canvas, 32, 32, red);
}

TEST_F(CullHooks, AStageSubclassTakesPartInEachStep)
{
    struct Watched : osgUtil::RenderStage
    {
        explicit Watched(Calls& list) : calls(list) {}
        void addPositionedAttribute(osg::RefMatrix* matrix, const osg::StateAttribute* attribute) override
        {
            calls.emplace_back(attribute->className());
            RenderStage::addPositionedAttribute(matrix, attribute);
        }
        void drawInner(osg::RenderInfo& info, osgUtil::RenderLeaf*& previous, bool& copiesTexture) override
        {
            calls.emplace_back("inner");
            RenderStage::drawInner(info, previous, copiesTexture);
        }
        void drawPostRenderStages(osg::RenderInfo& info, osgUtil::RenderLeaf*& previous) override
        {
            calls.push_back("post " + std::to_string(getPostRenderList().size()));
            RenderStage::drawPostRenderStages(info, previous);
        }
        Calls& calls;
    };
    auto& renderer = dynamic_cast<osgViewer::Renderer&>(*canvas.camera().getRenderer());
    for (const unsigned int i : {0, 1}) renderer.getSceneView(i)->setRenderStage(new Watched(calls));
    const osg::ref_ptr<osg::Camera> overlay = new osg::Camera;
    overlay->setClearMask(0);
    overlay->addChild(square(green, 2).get());
    canvas.draw(groupOf({square(red, -2), overlay}));
    EXPECT_EQ(calls, (Calls{"Light", "inner", "post 1"}));
    EXPECT_PIXEL(canvas, 16, 32, red);
    EXPECT_PIXEL(canvas, 48, 32, green);
}
} // namespace hookTests::cull
