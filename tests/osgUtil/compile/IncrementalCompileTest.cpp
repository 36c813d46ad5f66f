#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/Texture2D>
#include <osgUtil/IncrementalCompileOperation>

namespace compile_test
{
using Ico = osgUtil::IncrementalCompileOperation;
using osg::ref_ptr;

struct CountingDrawable : osg::Drawable
{
    void compileGLObjects(osg::RenderInfo&) const override { ++compiles; }
    mutable int compiles = 0;
};

struct IncrementalCompile : test::CanvasTest
{
    IncrementalCompile()
    {
        image->allocateImage(4, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        std::fill_n(image->data(), 64, 255);
        texture->setImage(image.get());
        subgraph->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture.get());
        subgraph->addChild(drawable.get());
        subgraph->addChild(test::makeQuad().get());
        ico->setMinimumTimeAvailableForGLCompileAndDeletePerFrame(60);
        canvas.viewer().setIncrementalCompileOperation(ico.get());
    }

    int framesUntilAttached()
    {
        int frames = 0;
        for (; frames < 20 && root->getNumChildren() == 0; ++frames) canvas.draw(root.get());
        return frames;
    }

    ref_ptr<Ico> ico = new Ico;
    ref_ptr<osg::Group> root = new osg::Group, subgraph = new osg::Group;
    ref_ptr<CountingDrawable> drawable = new CountingDrawable;
    ref_ptr<osg::Image> image = new osg::Image;
    ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
};
TEST_ON_ALL_PROFILES(IncrementalCompile);

TEST_P(IncrementalCompile, KeepsToTheCountPerFrameAndThenAttaches)
{
    ico->setMaximumNumOfObjectsToCompilePerFrame(1);
    ico->add(root.get(), subgraph.get());
    EXPECT_EQ(framesUntilAttached(), 4);
    EXPECT_EQ(drawable->compiles, 1);
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.84f, 0.84f, 0.84f), 50);
}

TEST_P(IncrementalCompile, MakesProgressWithNoTimeAndCanLiftTheLimits)
{
    ico->setMinimumTimeAvailableForGLCompileAndDeletePerFrame(0);
    ico->setConservativeTimeRatio(0);
    ico->add(root.get(), subgraph.get());
    canvas.draw(root.get());
    EXPECT_FALSE(texture->getTextureObject(canvas.state().getContextID()));
    ico->compileAllForNextFrame(2);
    EXPECT_EQ(framesUntilAttached(), 2);
}

TEST_P(IncrementalCompile, ACallbackMayTakeTheSubgraphAndForcedDownloadsDrawNothing)
{
    struct Taker : Ico::CompileCompletedCallback
    {
        bool compileCompleted(Ico::CompileSet*) override { return ++calls > 0; }
        int calls = 0;
    };
    const ref_ptr<Taker> taker = new Taker;
    const ref_ptr<Ico::CompileSet> set = new Ico::CompileSet(root.get(), subgraph.get());
    set->_compileCompletedCallback = taker;
    ico->assignForceTextureDownloadGeometry();
    ico->add(set.get());
    canvas.draw(root.get());
    EXPECT_TRUE(texture->getTextureObject(canvas.state().getContextID()));
    EXPECT_EQ(std::ranges::count(canvas.pixels(), canvas.pixel(0, 0)), 64 * 64);
    canvas.draw(root.get());
    EXPECT_EQ(taker->calls, 1);
    EXPECT_EQ(root->getNumChildren(), 0u);
}

TEST_P(IncrementalCompile, WaitsForEveryContextButNotForAClosedOne)
{
    test::Canvas other(GetParam());
    ico->addGraphicsContext(&other.context());
    ico->add(root.get(), subgraph.get());
    EXPECT_EQ(framesUntilAttached(), 20);
    other.context().close();
    EXPECT_EQ(framesUntilAttached(), 1);
}

TEST_P(IncrementalCompile, CompilesASharedObjectOnce)
{
    ico->add(subgraph.get());
    ico->add(root.get(), subgraph.get());
    framesUntilAttached();
    EXPECT_EQ(drawable->compiles, 1);
}

TEST_P(IncrementalCompile, CalibratingTheEstimatorChangesItsFiguresAndNotThePicture)
{
    const test::CapturedMessages messages;
    canvas.draw(subgraph.get());
    const auto before = canvas.pixels();
    osg::GraphicsCostEstimator& estimator = *canvas.state().getGraphicsCostEstimator();
    const osg::CostPair usual = estimator.estimateCompileCost(subgraph.get());
    osg::RenderInfo info(&canvas.state(), nullptr);
    estimator.calibrate(info);
    EXPECT_NE(estimator.estimateCompileCost(subgraph.get()), usual);
    estimator.setDefaults();
    EXPECT_EQ(estimator.estimateCompileCost(subgraph.get()), usual);
    canvas.draw(subgraph.get());
    EXPECT_EQ(canvas.pixels(), before);
    EXPECT_EQ(messages.text(), "");
}
} // namespace compile_test
