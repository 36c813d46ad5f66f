// Random mixtures of raster state, with a compatibility context's own fixed function as the reference.
#include "../fixedfunction/Swatch.h"
#include "Figures.h"

#include <osg/ClipPlane>
#include <osg/CullFace>
#include <osg/Fog>
#include <osg/FrontFace>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/Point>
#include <osg/PolygonMode>
#include <osg/PolygonStipple>
#include <osg/ShadeModel>

namespace figures::random
{
using fixedFunctionTests::Dice;
constexpr int size = 128;

bool oneIn(Dice& dice, float count) { return dice.real(0, count) < 1; }

/// A band that curls round the y axis, so that both faces show, as primitives of the mode.
ref_ptr<osg::Geometry> makeBand(Dice& dice, GLenum mode)
{
    const ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array, normals = new osg::Vec3Array;
    const ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
    const auto addVertex = [&](float step, int side) {
        const Vec3 outward(std::sin(step * 0.9f), 0, std::cos(step * 0.9f));
        vertices->push_back(outward * 3 + Vec3(0, side ? 1.0f : -1.0f, 0));
        normals->push_back(outward);
        colors->push_back(dice.color());
    };
    const bool isStrip = mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP || mode < GL_TRIANGLES;
    const ref_ptr<osg::DrawArrayLengths> runs = new osg::DrawArrayLengths(mode);
    for (int step = 0; step < 6; ++step)
    {
        addVertex(float(step), 1);
        addVertex(float(step), 0);
        if (isStrip) continue;
        // The gap keeps edges of different colours from fighting in depth.
        addVertex(float(step) + 0.8f, 0);
        if (mode != GL_TRIANGLES) addVertex(float(step) + 0.8f, 1);
        runs->push_back(mode == GL_TRIANGLES ? 3 : 4);
    }
    if (isStrip) runs->push_back(GLint(vertices->size()));

    ref_ptr<osg::Geometry> band = new osg::Geometry;
    band->setVertexArray(vertices.get());
    band->setNormalArray(normals.get(), osg::Array::BIND_PER_VERTEX);
    band->setColorArray(colors.get(), osg::Array::BIND_PER_VERTEX);
    band->addPrimitiveSet(runs.get());
    return band;
}

void addRasterState(Dice& dice, osg::StateSet& state, GLenum primitive)
{
    using Mode = osg::PolygonMode;
    auto* mode = new Mode;
    const bool filled = oneIn(dice, 5);
    for (const auto face : {Mode::FRONT, Mode::BACK})
        mode->setMode(face, filled ? Mode::FILL : dice.pick({Mode::LINE, Mode::LINE, Mode::POINT, Mode::FILL}));
    state.setAttribute(mode);
    state.setAttribute(new osg::LineWidth(dice.pick({1.0f, 3.0f, 4.0f})));
    state.setAttribute(new osg::Point(dice.pick({3.0f, 7.0f})));
    if (oneIn(dice, 3))
        state.setAttributeAndModes(new osg::CullFace(dice.pick({osg::CullFace::FRONT, osg::CullFace::BACK})));
    if (oneIn(dice, 3)) state.setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
    // Where the pattern stands after a corner depends on how the driver counts pixels.
    if (oneIn(dice, 2) && primitive == GL_LINES) state.setAttributeAndModes(new osg::LineStipple(2, 0x0FFF));

    // Mesa stipples the edges of unfilled polygons too, and outlines the cuts of clip planes.
    if (!filled && primitive >= GL_TRIANGLES) return;
    if (oneIn(dice, 2)) state.setAttributeAndModes(new osg::ClipPlane(1, osg::Plane(dice.vector(-1, 1), 1)));
    std::array<GLubyte, 128> mask{};
    std::fill_n(mask.begin(), 64, 0x0F);
    if (oneIn(dice, 3)) state.setAttributeAndModes(new osg::PolygonStipple(mask.data()));
}

void addColourState(Dice& dice, osg::StateSet& state, bool mustBeFlat)
{
    if (oneIn(dice, 3) || mustBeFlat) state.setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    if (oneIn(dice, 4))
    {
        auto* fog = new osg::Fog;
        fog->setDensity(0.05f);
        state.setAttributeAndModes(fog);
    }
    if (oneIn(dice, 2)) return state.setMode(GL_LIGHTING, StateAttribute::OFF);

    auto* material = new osg::Material;
    material->setColorMode(osg::Material::DIFFUSE);
    material->setEmission(osg::Material::BACK, Vec4(0, 0.4f, 0, 1));
    auto* model = new osg::LightModel;
    model->setTwoSided(oneIn(dice, 1.5f));
    state.setAttribute(material);
    state.setAttribute(model);
}

std::vector<osg::Vec4ub> drawSeed(test::Canvas& canvas, unsigned seed)
{
    Dice dice(seed);
    const GLenum primitive = seed % (GL_POLYGON + 1);
    const fixedFunctionTests::Swatch scene(makeBand(dice, primitive));
    const Vec3 turn = dice.vector(0.6f, 1);
    scene.transform->setMatrix(osg::Matrix::rotate(turn.x(), osg::X_AXIS, turn.y() * 9, osg::Z_AXIS, 0, osg::Y_AXIS));
    addRasterState(dice, *scene.quad->getOrCreateStateSet(), primitive);
    // Drivers split quads and polygons as they please, which only flat shading hides.
    addColourState(dice, *scene.quad->getStateSet(), primitive >= GL_QUADS);

    canvas.context().makeCurrent();
    canvas.camera().setProjectionMatrixAsPerspective(45, 1, 1, 100);
    canvas.draw(scene.root.get());
    return canvas.pixels();
}

/// How many pixels of `a` have a colour outside the range of those around their place in `b`.
int countStrays(const std::vector<osg::Vec4ub>& a, const std::vector<osg::Vec4ub>& b)
{
    int strays = 0;
    for (int i = size + 1; i < size * (size - 1) - 1; ++i)
    {
        if (a[i] == b[i]) continue;
        bool stray = false;
        for (int channel = 0; channel < 3; ++channel)
        {
            int low = 255, high = 0;
            for (int near = 0; near < 9; ++near)
            {
                const int level = b[i + (near / 3 - 1) * size + near % 3 - 1][channel];
                low = std::min(low, level);
                high = std::max(high, level);
            }
            stray |= a[i][channel] < low - 8 || a[i][channel] > high + 8;
        }
        strays += stray;
    }
    return strays;
}

using RandomFigureTest = FigureTest;
TEST_ON_PROFILES(RandomFigureTest, compat, thinCore, es3);

TEST_P(RandomFigureTest, LookAsUnderNativeFixedFunction)
{
    const ref_ptr<osg::DisplaySettings> native = new osg::DisplaySettings;
    native->setPipeline(osg::DisplaySettings::NATIVE_PIPELINE);
    test::Canvas reference(test::Profile::Compat, size), tested(GetParam().profile, size);
    reference.viewer().setDisplaySettings(native.get());
    reference.state().setDisplaySettings(native.get());

    for (unsigned seed = 0; seed < 20; ++seed)
    {
        const auto expected = drawSeed(reference, seed), actual = drawSeed(tested, seed);
        const osg::Vec4ub background = expected.front();
        const auto drawn = int(expected.size() - std::ranges::count(expected, background));
        EXPECT_LE(countStrays(expected, actual) + countStrays(actual, expected), 4 + drawn / 25) << "seed " << seed;
    }
    EXPECT_TRUE(reference.state().isNativePipelineActive());
}
} // namespace figures::random
