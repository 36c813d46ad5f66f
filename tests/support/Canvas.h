#pragma once

#include "support/Profile.h"
#include "support/Quad.h"

#include <osg/Vec4ub>
#include <osgViewer/Viewer>

#include <vector>

namespace test
{

/// A viewer that draws into a square off-screen context with RGBA8, 24 depth bits and 8 stencil bits.
///
/// It has the default head light and clears to (0, 0, 0.4, 1), stencil included. The eye is at (0, 0, 10) and looks
/// at the origin with +Y up, through the fixed projection ortho(-4, 4, -4, 4, 1, 100). At the default size a unit is
/// 8 pixels and the origin is the lower left corner of pixel (32, 32).
///
/// The context is current after construction and after each draw, so a test may call OpenGL itself.
class Canvas
{
public:
    explicit Canvas(Profile profile, int size = 64);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    osgViewer::Viewer& viewer() { return *_viewer; }
    osg::Camera& camera() { return *_viewer->getCamera(); }
    osg::GraphicsContext& context() { return *_context; }
    osg::State& state() { return *_context->getState(); }
    int size() const { return _size; }

    /// Draws one frame of the scene, which the viewer then keeps alive. Any OpenGL error fails the test.
    void draw(osg::Node* scene);

    /// From the last frame drawn. Row 0 is the bottom one.
    osg::Vec4ub pixel(int x, int y) const { return _pixels.at(std::size_t(y) * _size + x); }
    const std::vector<osg::Vec4ub>& pixels() const { return _pixels; }

private:
    int _size;
    osg::ref_ptr<osg::GraphicsContext> _context;
    osg::ref_ptr<osgViewer::Viewer> _viewer;
    std::vector<osg::Vec4ub> _pixels;
};

/// A suite with a fresh canvas for each test and profile:
///
///     using FogTest = test::CanvasTest;
///     TEST_ON_ALL_PROFILES(FogTest);
///     TEST_P(FogTest, HidesWhatIsBeyondItsEnd) { canvas.draw(scene); EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(1, 1, 1));
///     }
class CanvasTest : public ProfileTest
{
protected:
    Canvas canvas{GetParam()};
};

/// The canvas's clear colour.
inline const osg::Vec3 background(0.0f, 0.0f, 0.4f);

/// Expected components are clamped to [0, 1]; the tolerance is in levels of 255. A Vec3 leaves alpha unchecked.
testing::AssertionResult pixelIs(const Canvas& canvas, int x, int y, const osg::Vec3& expected, int tolerance = 2);
testing::AssertionResult pixelIs(const Canvas& canvas, int x, int y, const osg::Vec4& expected, int tolerance = 2);

} // namespace test

/// EXPECT_PIXEL(canvas, x, y, colour) or EXPECT_PIXEL(canvas, x, y, colour, tolerance).
#define EXPECT_PIXEL(...) EXPECT_TRUE(test::pixelIs(__VA_ARGS__))
