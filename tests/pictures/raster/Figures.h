#pragma once

#include "support/Canvas.h"

#include <osg/Group>

#include <algorithm>
#include <cstdlib>
#include <ostream>

/// What the tests of points, lines and polygons share.
namespace figures
{
using osg::ref_ptr;
using osg::StateAttribute;
using osg::Vec2;
using osg::Vec3;
using osg::Vec4;

inline const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), white(1, 1, 1);

/// Mesa draws wide lines on every profile. Other drivers do not, and `thinLines` makes it pass for one of those.
struct Rasteriser
{
    test::Profile profile;
    bool thinLines = false;
};

inline std::ostream& operator<<(std::ostream& out, const Rasteriser& rasteriser)
{
    return out << rasteriser.profile << (rasteriser.thinLines ? "_thin" : "");
}

constexpr Rasteriser compat{test::Profile::Compat}, core{test::Profile::Core}, es3{test::Profile::Es3},
    thinCore{test::Profile::Core, true}, thinEs3{test::Profile::Es3, true};

/// The point of the canvas at these window coordinates.
inline Vec3 atWindow(const Vec2& window, float z = 0) { return Vec3(window.x() / 8 - 4, window.y() / 8 - 4, z); }

/// Unlit figures whose corners are given in window coordinates.
class FigureTest : public testing::TestWithParam<Rasteriser>
{
protected:
    FigureTest()
    {
        if (GetParam().thinLines) setenv("OSG_MAX_LINE_WIDTH", "1", 1);
        state().setMode(GL_LIGHTING, StateAttribute::OFF);
    }
    ~FigureTest() override { unsetenv("OSG_MAX_LINE_WIDTH"); }

    osg::StateSet& state() { return *root->getOrCreateStateSet(); }

    /// It is drawn after those before it.
    osg::Geometry& add(GLenum mode, const std::vector<Vec2>& corners, const Vec3& color = white)
    {
        const ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
        for (const Vec2& corner : corners) vertices->push_back(atWindow(corner));
        const ref_ptr<osg::Geometry> figure = new osg::Geometry;
        figure->setVertexArray(vertices.get());
        figure->setColorArray(new osg::Vec3Array(1, &color), osg::Array::BIND_OVERALL);
        figure->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(corners.size())));
        figure->getOrCreateStateSet()->setRenderBinDetails(int(root->getNumChildren()) + 1, "RenderBin");
        root->addChild(figure.get());
        return *figure;
    }

    void clear() { root->removeChildren(0, root->getNumChildren()); }
    void draw() { canvas.draw(root.get()); }

    bool isDrawn(int x, int y) const { return !test::pixelIs(canvas, x, y, test::background); }

    /// A '#' for each pixel that is drawn on, and a '.' for each other, from (x, y) in steps of (dx, dy).
    std::string trace(int x, int y, int dx, int dy, int count) const
    {
        std::string marks;
        for (int i = 0; i < count; ++i) marks += isDrawn(x + i * dx, y + i * dy) ? '#' : '.';
        return marks;
    }

    /// The pixels from (left, bottom) up to but not including (right, top).
    int countDrawn(int left = 0, int bottom = 0, int right = 64, int top = 64) const
    {
        int count = 0;
        for (int y = bottom; y < top; ++y) count += int(std::ranges::count(trace(left, y, 1, 0, right - left), '#'));
        return count;
    }

    test::Canvas canvas{GetParam().profile};
    ref_ptr<osg::Group> root = new osg::Group;
};
} // namespace figures
