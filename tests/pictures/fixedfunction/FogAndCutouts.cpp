#include "Swatch.h"

#include <osg/AlphaFunc>
#include <osg/ClipNode>
#include <osg/Fog>

#include <cmath>

namespace fixedFunctionTests::fogAndCutouts
{
const Vec4 surface(1, 0.2f, 0, 0.6f), haze(0, 0.8f, 1, 0.1f);

/// The quad is 10 from the eye.
struct FogTest : test::CanvasTest
{
    FogTest()
    {
        fog->setColor(haze);
        fog->setMode(osg::Fog::LINEAR);
        fog->setStart(4);
        fog->setEnd(24);
        swatch.state().setAttributeAndModes(fog.get());
    }

    testing::AssertionResult keeps(float share, int x = 32, int y = 32)
    {
        canvas.draw(swatch.root.get());
        return test::pixelIs(canvas, x, y, Vec4(mix(rgb(haze), rgb(surface), share), surface.a()));
    }

    Swatch swatch = unlitSwatch(surface);
    ref_ptr<osg::Fog> fog = new osg::Fog;
};
TEST_ON_ALL_PROFILES(FogTest);

TEST_P(FogTest, LinearFogRunsFromStartToEndByDepth)
{
    EXPECT_TRUE(keeps(0.7f));
    EXPECT_TRUE(keeps(0.7f, 0, 0));
    fog->setStart(12);
    EXPECT_TRUE(keeps(1));
    fog->setStart(1);
    fog->setEnd(8);
    EXPECT_TRUE(keeps(0));
}

TEST_P(FogTest, ExponentialModesUseTheDensity)
{
    fog->setDensity(0.06f);
    fog->setMode(osg::Fog::EXP);
    EXPECT_TRUE(keeps(std::exp(-0.6f)));
    fog->setMode(osg::Fog::EXP2);
    EXPECT_TRUE(keeps(std::exp(-0.36f)));
}

TEST_P(FogTest, FactorIsComputedForEachFragment)
{
    Matrix slope;
    slope(0, 2) = -2;
    swatch.transform->setMatrix(slope);
    fog->setMode(osg::Fog::EXP);
    fog->setDensity(0.15f);
    EXPECT_TRUE(keeps(std::exp(-0.15f * (10 + 2 * underPixel(24, 32).x())), 24, 32));
}

TEST_P(FogTest, RadialFogMeasuresTheDistanceFromTheEye)
{
    swatch.transform->setMatrix(Matrix::scale(0.05, 0.05, 1) * Matrix::translate(underPixel(60, 60)));
    fog->setUseRadialFog(true);
    EXPECT_TRUE(keeps((24 - (eye - underPixel(60, 60)).length()) / 20, 60, 60));
}

TEST_P(FogTest, FogCoordinatesReplaceTheDepth)
{
    const float distances[] = {20, 20, 20, 20};
    swatch.quad->setFogCoordArray(new osg::FloatArray(4, distances), osg::Array::BIND_PER_VERTEX);
    EXPECT_TRUE(keeps(0.7f));
    fog->setFogCoordinateSource(osg::Fog::FOG_COORDINATE);
    EXPECT_TRUE(keeps(0.2f));
}

TEST_P(FogTest, FogFollowsTexturingAndNeedsItsMode)
{
    swatch.state().setTextureAttributeAndModes(0, solidTexture(Vec4(1, 1, 0, 1)).get());
    EXPECT_TRUE(keeps(0.7f));
    swatch.state().setMode(GL_FOG, StateAttribute::OFF);
    EXPECT_TRUE(keeps(1));
}

struct CutoutTest : test::CanvasTest
{
    bool drawn(int x, int y) const { return canvas.pixel(x, y).r() > 128; }

    /// Puts a ClipNode with its own frame beside the quad, and enables its planes for the whole scene.
    void clip(std::initializer_list<ref_ptr<osg::ClipPlane>> planes, const Matrix& frame)
    {
        const ref_ptr<osg::ClipNode> node = new osg::ClipNode;
        for (const auto& plane : planes) node->addClipPlane(plane.get());
        node->setStateSetModes(swatch.state(), StateAttribute::ON);
        const ref_ptr<osg::MatrixTransform> holder = new osg::MatrixTransform(frame);
        holder->addChild(node.get());
        swatch.root->addChild(holder.get());
    }

    template<class Inside> int wrongPixels(Inside inside)
    {
        canvas.draw(swatch.root.get());
        int wrong = 0;
        for (int y = 0; y < canvas.size(); ++y)
            for (int x = 0; x < canvas.size(); ++x) wrong += drawn(x, y) != inside(underPixel(x, y));
        return wrong;
    }

    Swatch swatch = unlitSwatch(Vec4(1, 1, 1, 0.4f));
};
TEST_ON_ALL_PROFILES(CutoutTest);

TEST_P(CutoutTest, SixClipPlanesLeaveAHexagon)
{
    using osg::ClipPlane;
    clip({new ClipPlane(0, 1, 0, 0, 2), new ClipPlane(1, -1, 0, 0, 3), new ClipPlane(2, 0, 1, 0, 1),
          new ClipPlane(3, 0, -1, 0, 2), new ClipPlane(4, 1, 1, 0, 2.06), new ClipPlane(5, -1, -1, 0, 3.06)},
         Matrix());
    EXPECT_EQ(0, wrongPixels([](const Vec3& p) {
                  return p.x() > -2 && p.x() < 3 && p.y() > -1 && p.y() < 2 && p.x() + p.y() > -2.06f &&
                         p.x() + p.y() < 3.06f;
              }));
}

TEST_P(CutoutTest, ClipPlaneStaysInTheFrameOfItsNode)
{
    clip({new osg::ClipPlane(3, 1, 0, 0, -1)},
         Matrix::scale(2, 1, 1) * Matrix::rotate(osg::PI_2, osg::Z_AXIS) * Matrix::translate(0, -1, 0));
    swatch.transform->setMatrix(Matrix::scale(3, 3, 1) * Matrix::translate(1, 2, 3));
    EXPECT_EQ(0, wrongPixels([](const Vec3& p) { return p.y() > 1; }));
}

TEST_P(CutoutTest, ClipPlaneInAStateSetTakesTheDrawablesFrameAndNeedsItsMode)
{
    swatch.transform->setMatrix(Matrix::scale(2, 2, 1));
    swatch.quad->getOrCreateStateSet()->setAttributeAndModes(new osg::ClipPlane(1, 1, 0, 0, -1));
    EXPECT_EQ(0, wrongPixels([](const Vec3& p) { return p.x() > 2; }));
    swatch.quad->getStateSet()->setMode(GL_CLIP_PLANE1, StateAttribute::OFF);
    EXPECT_EQ(0, wrongPixels([](const Vec3&) { return true; }));
}

TEST_P(CutoutTest, EveryAlphaFunctionComparesWithTheReference)
{
    // The low three bits of these enumerants stand for less, equal and greater.
    const float references[] = {0.6f, 0.4f, 0.2f};
    for (GLenum function = GL_NEVER; function <= GL_ALWAYS; ++function)
        for (int outcome = 0; outcome < 3; ++outcome)
        {
            swatch = unlitSwatch(Vec4(1, 1, 1, 0.4f));
            swatch.state().setAttributeAndModes(
                new osg::AlphaFunc(osg::AlphaFunc::ComparisonFunction(function), references[outcome]));
            canvas.draw(swatch.root.get());
            EXPECT_EQ(drawn(32, 32), bool(function >> outcome & 1))
                << "function " << function << " against " << references[outcome];
        }
}

TEST_P(CutoutTest, AlphaTestSeesTheTexturedAlphaAndLeavesDepthAlone)
{
    osg::StateSet& front = *swatch.transform->getOrCreateStateSet();
    front.setTextureAttributeAndModes(0, solidTexture(Vec4(1, 1, 1, 0.4f)).get());
    front.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.3f));
    const auto behind = test::makeQuad(Vec4(0, 1, 0, 0.1f), 4, Vec3(0, 0, -1));
    behind->getOrCreateStateSet()->setRenderBinDetails(1, "RenderBin");
    swatch.root->addChild(behind.get());
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0, 1, 0));
}

TEST_P(CutoutTest, AlphaReferenceIsClamped)
{
    swatch = unlitSwatch();
    swatch.state().setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GEQUAL, 7));
    canvas.draw(swatch.root.get());
    EXPECT_TRUE(drawn(32, 32));
}
} // namespace fixedFunctionTests::fogAndCutouts
