// Small scenes as old files hold them, which stock draws only on a compatibility context.
#include "Swatch.h"

#include <osg/Material>
#include <osg/TexGen>

namespace fixedFunctionTests::oldScenes
{
const Vec3 red(1, 0, 0), green(0, 1, 0), white(1, 1, 1);

struct OldSceneTest : test::CanvasTest
{
    osg::Geometry& addSquare(GLenum mode, float x, float halfSize)
    {
        const ref_ptr<osg::Geometry> square = new osg::Geometry;
        square->setVertexArray(test::makeQuad(halfSize, Vec3(x, 0, 0))->getVertexArray());
        square->addPrimitiveSet(new osg::DrawArrays(mode, 0, 4));
        root->addChild(square.get());
        return *square;
    }

    static osg::Vec3Array* overall(const Vec3& value)
    {
        auto* array = new osg::Vec3Array(1, &value);
        array->setBinding(osg::Array::BIND_OVERALL);
        return array;
    }

    ref_ptr<osg::Group> root = new osg::Group;
    osg::StateSet& state = *root->getOrCreateStateSet();
};
TEST_ON_ALL_PROFILES(OldSceneTest);

TEST_P(OldSceneTest, AMaterialIsLitByAnOverallNormal)
{
    auto* material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, Vec4(0, 0, 0, 1));
    material->setDiffuse(osg::Material::FRONT_AND_BACK, Vec4(1, 0.5f, 0, 1));
    state.setAttribute(material);
    addSquare(GL_TRIANGLE_FAN, 0, 2).setNormalArray(overall({0, 0.6f, 0.8f}));
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 32, 32, Vec3(163, 82, 0) / 255);
}

TEST_P(OldSceneTest, ASphereMapFollowsOverallNormals)
{
    const auto halves = imageOf(2, 1, 1, GL_RGB, {255, 0, 0, 0, 255, 0});
    auto* generator = new osg::TexGen;
    generator->setMode(osg::TexGen::SPHERE_MAP);
    state.setMode(GL_LIGHTING, StateAttribute::OFF);
    state.setTextureAttributeAndModes(0, sampled(new osg::Texture2D(halves.get()), osg::Texture::NEAREST).get());
    state.setTextureAttribute(0, generator);
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T}) state.setTextureMode(0, mode, StateAttribute::ON);
    for (const float side : {-1.0f, 1.0f})
    {
        osg::Geometry& square = addSquare(GL_TRIANGLE_FAN, 2 * side, 1);
        square.setNormalArray(overall({-0.6f * side, 0, 0.8f}));
        square.setColorArray(overall(white));
    }
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 16, 32, green);
    EXPECT_PIXEL(canvas, 48, 32, red);
}

TEST_P(OldSceneTest, AQuadAndAPolygonCoverExactlyTheirPixels)
{
    state.setMode(GL_LIGHTING, StateAttribute::OFF);
    addSquare(GL_QUADS, -2, 1).setColorArray(overall(red));
    addSquare(GL_POLYGON, 2, 1).setColorArray(overall(green));
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 16, 32, red);
    EXPECT_PIXEL(canvas, 48, 32, green);
    EXPECT_EQ(std::ranges::count(canvas.pixels(), osg::Vec4ub(255, 0, 0, 255)), 256);
    EXPECT_EQ(std::ranges::count(canvas.pixels(), osg::Vec4ub(0, 255, 0, 255)), 256);
}
} // namespace fixedFunctionTests::oldScenes
