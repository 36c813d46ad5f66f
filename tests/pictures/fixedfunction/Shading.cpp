#include "Swatch.h"

#include <osg/Point>
#include <osg/PointSprite>
#include <osg/ShadeModel>

namespace fixedFunctionTests::shading
{
const Vec4 cornerColors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}};

struct ShadingTest : test::CanvasTest
{
    /// Draws the corners of the quad, which run anticlockwise from the lower left, in this order.
    void drawCorners(GLenum mode, std::initializer_list<GLushort> corners)
    {
        swatch.quad->setColorArray(new osg::Vec4Array(4, cornerColors), osg::Array::BIND_PER_VERTEX);
        swatch.quad->setPrimitiveSet(0, new osg::DrawElementsUShort(mode, corners.size(), corners.begin()));
        canvas.draw(swatch.root.get());
    }

    /// Draws one point in the middle, and returns how many pixels it covers.
    long drawPoint()
    {
        swatch.quad->setCullingActive(false); // the bound of one point is too small to be drawn
        swatch.transform->setMatrix(Matrix::translate(4, 4, 0));
        swatch.quad->setPrimitiveSet(0, new osg::DrawArrays(GL_POINTS, 0, 1));
        canvas.draw(swatch.root.get());
        return std::count_if(canvas.pixels().begin(), canvas.pixels().end(),
                             [](const auto& pixel) { return pixel.r() > 128; });
    }

    Swatch swatch = unlitSwatch();
};
TEST_ON_ALL_PROFILES(ShadingTest);

TEST_P(ShadingTest, SmoothShadingInterpolatesColours)
{
    drawCorners(GL_TRIANGLES, {0, 1, 2});
    const float s = 48.5f / 64, t = 16.5f / 64;
    EXPECT_PIXEL(canvas, 48, 16, Vec3(1 - s, s - t, t));
}

TEST_P(ShadingTest, FlatShadingTakesTheProvokingVertex)
{
    struct Case
    {
        GLenum mode;
        std::initializer_list<GLushort> corners;
        int bottom, top; ///< the corners whose colours are expected near those edges
    };
    for (const Case& each : {Case{GL_TRIANGLES, {0, 1, 2, 2, 3, 0}, 2, 0}, Case{GL_TRIANGLE_STRIP, {0, 1, 3, 2}, 3, 2},
                             Case{GL_TRIANGLE_FAN, {0, 1, 2, 3}, 2, 3}, Case{GL_QUADS, {0, 1, 2, 3}, 3, 3},
                             Case{GL_QUAD_STRIP, {0, 1, 3, 2}, 2, 2}, Case{GL_POLYGON, {1, 2, 3, 0}, 1, 1}})
    {
        SCOPED_TRACE(each.mode);
        swatch = unlitSwatch();
        swatch.state().setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
        drawCorners(each.mode, each.corners);
        EXPECT_PIXEL(canvas, 32, 4, cornerColors[each.bottom]);
        EXPECT_PIXEL(canvas, 32, 60, cornerColors[each.top]);
    }
}

TEST_P(ShadingTest, FlatShadingLeavesTextureCoordinatesSmooth)
{
    const auto halves = imageOf(2, 1, 1, GL_RGB, {255, 0, 0, 0, 255, 0});
    swatch.state().setTextureAttributeAndModes(0,
                                               sampled(new osg::Texture2D(halves.get()), osg::Texture::NEAREST).get());
    swatch.state().setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    drawCorners(GL_QUADS, {0, 1, 2, 3});
    EXPECT_PIXEL(canvas, 8, 2, Vec3(1, 0, 0));
    EXPECT_PIXEL(canvas, 56, 2, Vec3(0, 1, 0));
}

TEST_P(ShadingTest, VertexColoursAreClampedBeforeTexturing)
{
    swatch = unlitSwatch(Vec4(3, -1, 0.5f, 1));
    swatch.state().setTextureAttributeAndModes(0, solidTexture(Vec4(0.2f, 1, 0.4f, 1)).get());
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.2f, 0, 0.2f));
}

TEST_P(ShadingTest, SecondaryColourIsAddedAfterTexturingWhenColourSumIsOn)
{
    const Vec3 extra(0.1f, 0.2f, 0.3f), extras[] = {extra, extra, extra, extra};
    swatch.quad->setSecondaryColorArray(new osg::Vec3Array(4, extras), osg::Array::BIND_PER_VERTEX);
    swatch.state().setTextureAttributeAndModes(0, solidTexture(Vec4(0.4f, 0, 0, 1)).get());
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.4f, 0, 0));
    swatch.state().setMode(GL_COLOR_SUM, StateAttribute::ON);
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.5f, 0.2f, 0.3f));
}

TEST_P(ShadingTest, PointSizeIsAttenuatedAndLimited)
{
    const ref_ptr<osg::Point> point = new osg::Point(12);
    swatch.state().setAttribute(point.get());
    EXPECT_EQ(drawPoint(), 12 * 12);
    point->setDistanceAttenuation(Vec3(1, 0.1f, 0.02f)); // 4 at the distance 10
    EXPECT_EQ(drawPoint(), 6 * 6);
    point->setMinSize(8);
    EXPECT_EQ(drawPoint(), 8 * 8);
    point->setMinSize(0);
    point->setMaxSize(4);
    EXPECT_EQ(drawPoint(), 4 * 4);
}

TEST_P(ShadingTest, PointSpriteStretchesItsTextureFromTheChosenCorner)
{
    const auto rows = imageOf(1, 2, 1, GL_RGBA, {255, 0, 0, 255, 0, 255, 0, 255});
    const ref_ptr<osg::PointSprite> sprite = new osg::PointSprite;
    swatch.state().setAttribute(new osg::Point(16));
    swatch.state().setTextureAttributeAndModes(1, sampled(new osg::Texture2D(rows.get()), osg::Texture::NEAREST).get());
    swatch.state().setTextureAttributeAndModes(1, sprite.get());
    EXPECT_EQ(drawPoint(), 16 * 8);
    EXPECT_PIXEL(canvas, 32, 36, Vec3(1, 0, 0));
    sprite->setCoordOriginMode(osg::PointSprite::LOWER_LEFT);
    drawPoint();
    EXPECT_PIXEL(canvas, 32, 36, Vec3(0, 1, 0));
}
} // namespace fixedFunctionTests::shading
