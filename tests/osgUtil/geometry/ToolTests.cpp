#include "support/CapturedMessages.h"

#include <osg/TriangleFunctor>
#include <osgUtil/DrawElementTypeSimplifier>
#include <osgUtil/EdgeCollector>
#include <osgUtil/HalfWayMapGenerator>
#include <osgUtil/HighlightMapGenerator>
#include <osgUtil/OperationArrayFunctor>
#include <osgUtil/PerlinNoise>
#include <osgUtil/ReflectionMapGenerator>
#include <osgUtil/ReversePrimitiveFunctor>
#include <osgUtil/SceneGraphBuilder>
#include <osgUtil/TangentSpaceGenerator>
#include <osgUtil/TransformAttributeFunctor>

#include <gtest/gtest.h>

#include <functional>

namespace tool_test
{

using Face = osg::TextureCubeMap::Face;
using Builder = osgUtil::SceneGraphBuilder;

template<class Vector> bool isNear(const Vector& a, const Vector& b, float gap = 1e-5f)
{
    return (a - b).length() < gap;
}

osg::Vec3Array& verticesOf(osg::Geometry& geometry) { return static_cast<osg::Vec3Array&>(*geometry.getVertexArray()); }

osg::Geometry& firstGeometryIn(osg::Node& node)
{
    return node.asGeometry() ? *node.asGeometry() : firstGeometryIn(*node.asGroup()->getChild(0));
}

/// Areas and volumes count as negative where triangles face inwards.
struct Measure
{
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c)
    {
        area += ((b - a) ^ (c - a)) / 2;
        volume += a * (b ^ c) / 6;
    }
    osg::Vec3 area;
    float volume = 0;
};

Measure measure(const osg::Geometry& geometry)
{
    osg::TriangleFunctor<Measure> sums;
    geometry.accept(sums);
    return {sums.area, sums.volume};
}

TEST(CubeMapGenerators, ColoursFollowTheDirectionOfEachTexel)
{
    const auto texel = [](osg::ref_ptr<osgUtil::CubeMapGenerator> map, bool zIsUp, Face face, unsigned int s = 1) {
        map->generateMap(zIsUp);
        return map->getImage(face)->getColor(s, 1u);
    };
    const auto expect = [](const osg::Vec4& found, const osg::Vec3& color) {
        EXPECT_TRUE(isNear(found, osg::Vec4(color, 1), 0.01f));
    };
    expect(texel(new osgUtil::ReflectionMapGenerator(3), false, Face::POSITIVE_X, 0), {0.853f, 0.5f, 0.853f});
    expect(texel(new osgUtil::ReflectionMapGenerator(3), true, Face::POSITIVE_Y), {0.5f, 0.5f, 1});
    expect(texel(new osgUtil::HalfWayMapGenerator({0, -2, 0}, 3), false, Face::POSITIVE_X), {0.853f, 0.853f, 0.5f});
    expect(texel(new osgUtil::HighlightMapGenerator({-1, 0, 0}, {1, 0.5f, 0, 0}, 2, 3), false, Face::POSITIVE_X, 0),
           {0.5f, 0.25f, 0});
}

TEST(PerlinNoise, IsSmoothRepeatsAndVanishesOnTheLattice)
{
    osgUtil::PerlinNoise noise;
    noise.SetNoiseFrequency(5);
    const auto at = [&](double x) { return noise.PerlinNoise3D(x, 0.3 * x, 1.7, 2, 2, 1); };
    double highest = 0;
    for (int step = -300; step < 300; ++step)
    {
        const double x = step / 50.0;
        EXPECT_NEAR(at(x), at(x + 50), 1e-9);
        EXPECT_NEAR(at(x), at(x + 0.02), 0.05);
        highest = std::max(highest, std::abs(at(x)));
    }
    EXPECT_GT(highest, 0.2);
    EXPECT_EQ(noise.noise1(-3), 0);
    EXPECT_DOUBLE_EQ(noise.PerlinNoise1D(0.25, 4, 3, 2), noise.noise1(0.25) + noise.noise1(0.75) / 4);
}

TEST(PerlinNoise, TheImageHasAnOctaveInEachChannel)
{
    const osg::ref_ptr<osg::Image> image = osgUtil::create3DNoiseImage(12);
    for (const int channel : {0, 1, 2, 3})
    {
        double sum = 0;
        for (int i = 0; i < 12 * 12 * 12; ++i) sum += image->data()[4 * i + channel];
        EXPECT_NEAR(sum / (12 * 12 * 12), 64 >> channel, 2);
    }
}

TEST(SceneGraphBuilder, MatricesAndStateApplyToWhatFollows)
{
    Builder builder;
    const auto drawPoint = [&] {
        builder.Begin(GL_POINTS);
        builder.Vertex3f(1, 0, 0);
        builder.End();
    };
    builder.PushMatrix();
    builder.Translated(0, 0, 5);
    builder.Rotated(90, 0, 0, 1);
    builder.Enable(GL_BLEND);
    drawPoint();
    drawPoint();
    builder.PopMatrix();
    builder.Disable(GL_BLEND);
    builder.Color4f(1, 0, 0, 1);
    drawPoint();

    const osg::ref_ptr<osg::Group> scene = builder.takeScene()->asGroup();
    EXPECT_FALSE(builder.getScene());
    ASSERT_EQ(scene->getNumChildren(), 2u);
    EXPECT_TRUE(isNear(scene->getChild(0)->getBound().center(), {0, 1, 5}));
    const osg::Geometry &first = firstGeometryIn(*scene), &second = firstGeometryIn(*scene->getChild(1));
    EXPECT_EQ(first.getNumPrimitiveSets(), 2u);
    EXPECT_EQ(first.getStateSet()->getMode(GL_BLEND), 1u);
    EXPECT_EQ(second.getStateSet()->getMode(GL_BLEND), 0u);
    EXPECT_TRUE(second.getColorArray() && !first.getColorArray());

    const test::CapturedMessages messages;
    builder.PopMatrix();
    builder.End();
    builder.Sphere(1, 0, 0);
    EXPECT_EQ(messages.size(), 3u);
}

TEST(SceneGraphBuilder, QuadricsHaveTheirSizeAndFaceTheWayAsked)
{
    for (const GLenum normals : {GLU_SMOOTH, GLU_FLAT})
        for (const float sign : {1.0f, -1.0f})
        {
            const auto measured = [&](const std::function<void(Builder&)>& draw) {
                Builder builder;
                builder.QuadricNormals(normals);
                builder.QuadricOrientation(sign > 0 ? GLU_OUTSIDE : GLU_INSIDE);
                draw(builder);
                return measure(firstGeometryIn(*builder.getScene()));
            };
            EXPECT_NEAR(measured([](Builder& b) { b.Sphere(1, 40, 20); }).volume, sign * 4.19, 0.06);
            EXPECT_NEAR(measured([](Builder& b) { b.Cylinder(1, 0, 3, 40, 2); }).volume, sign * 3.14, 0.02);
            EXPECT_NEAR(measured([](Builder& b) { b.PartialDisk(1, 2, 20, 2, 0, -90); }).area.z(), sign * 2.356, 0.01);
        }
}

TEST(TangentSpaceGenerator, FramesFollowTheTextureAndTheNormals)
{
    const osg::ref_ptr<osg::Geometry> mirrored = osg::createTexturedQuadGeometry({}, {2, 0, 0}, {0, 3, 0}, 1, 0, 0, 1);
    static_cast<osg::Vec3Array*>(mirrored->getNormalArray())->front().set(0, 0.6f, 0.8f);
    const osg::ref_ptr<osgUtil::TangentSpaceGenerator> generator = new osgUtil::TangentSpaceGenerator;
    generator->generate(mirrored.get());
    EXPECT_TRUE(isNear(generator->getTangentArray()->at(3), {-1, 0, 0, -1}));
    EXPECT_TRUE(isNear(generator->getBinormalArray()->at(3), {0, 0.8f, -0.6f, 0}));
    EXPECT_TRUE(isNear(generator->getNormalArray()->at(3), {0, 0.6f, 0.8f, 0}));

    const test::CapturedMessages messages;
    generator->generate(mirrored.get(), 3);
    EXPECT_TRUE(messages.contains("on unit 3") && generator->getTangentArray()->empty());
}

TEST(EdgeCollector, ARingHasTwoBoundariesThoughItsVerticesAreRepeated)
{
    const osg::ref_ptr<osg::Geometry> ring = new osg::Geometry;
    ring->setVertexArray(new osg::Vec3Array);
    for (const osg::Vec3& corner : {osg::Vec3(1, 0, 0), {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 0, 0}})
        for (const float radius : {1.0f, 2.0f}) verticesOf(*ring).push_back(corner * radius);
    ring->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_STRIP, 0, 10));

    osgUtil::EdgeCollector collector;
    collector.setGeometry(ring.get());
    EXPECT_EQ(collector.getNumOfTriangles(), 8u);
    EXPECT_EQ(collector._edgeSet.size(), 16u);
    osgUtil::EdgeCollector::IndexArrayList loops;
    collector.getEdgeloopIndexList(loops);
    std::set<std::vector<GLuint>> found;
    for (const auto& loop : loops)
    {
        std::rotate(loop->begin(), std::min_element(loop->begin(), loop->end()), loop->end());
        found.insert(loop->asVector());
    }
    EXPECT_EQ(found, (std::set<std::vector<GLuint>>{{0, 6, 4, 2}, {1, 3, 5, 7}}));

    const osg::observer_ptr<osgUtil::EdgeCollector::Point> point = collector._originalPointList[0];
    collector.setGeometry(nullptr);
    EXPECT_FALSE(point.valid());
}

TEST(ReversePrimitiveFunctor, EverySurfaceFacesTheOtherWay)
{
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array);
    for (int i = 0; i < 9; ++i) verticesOf(*geometry).push_back(osg::Vec3(float(i * i % 7), float(i * 5 % 11), 0));
    for (GLenum mode = GL_TRIANGLES; mode <= GL_POLYGON; ++mode)
        for (const int count : {0, 7, 8})
        {
            geometry->setPrimitiveSetList({new osg::DrawArrays(mode, 1, count)});
            const osg::Vec3 area = measure(*geometry).area;
            osgUtil::ReversePrimitiveFunctor reverser;
            reverser.drawArrays(mode, 1, count);
            geometry->setPrimitiveSet(0, reverser.getReversedPrimitiveSet());
            EXPECT_EQ(measure(*geometry).area, -area) << mode << ' ' << count;
        }
}

TEST(DrawElementTypeSimplifier, EachSetGetsTheNarrowestType)
{
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    for (const GLuint index : {254, 255, 65535})
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_POINTS, 1, &index, 7));
    osgUtil::DrawElementTypeSimplifierVisitor simplifier;
    geometry->accept(simplifier);
    for (const unsigned int i : {0, 1, 2}) EXPECT_EQ(geometry->getPrimitiveSet(i)->getTotalDataSize(), 1u << i);
    EXPECT_EQ(geometry->getPrimitiveSet(0)->index(0), 254u);
    EXPECT_EQ(geometry->getPrimitiveSet(0)->getNumInstances(), 7);
}

TEST(ArrayFunctors, TransformRangesAndConvert)
{
    const osg::ref_ptr<osg::Geometry> slope = osg::createTexturedQuadGeometry({}, {1, 0, 1}, {0, 1, 0});
    osgUtil::TransformAttributeFunctor stretch(osg::Matrix::scale(0.75, 1, 1));
    slope->accept(stretch);
    EXPECT_TRUE(isNear(static_cast<osg::Vec3Array*>(slope->getNormalArray())->front(), {-0.8f, 0, 0.6f}));
    EXPECT_FLOAT_EQ(measure(*slope).area.z(), 0.75f);

    const osg::ref_ptr<osg::Vec2Array> values = new osg::Vec2Array(2);
    osgUtil::AddRangeFunctor add;
    osgUtil::MultiplyRangeFunctor multiply;
    add._count = multiply._count = 5;
    multiply._begin = 1;
    add._vector = multiply._vector = {2, 3, 4};
    values->accept(add);
    values->accept(multiply);
    EXPECT_EQ(values->asVector(), (std::vector<osg::Vec2>{{2, 3}, {4, 9}}));

    osg::Vec2 flat;
    osgUtil::ConvertVec<osg::Vec4d, osg::Vec2>::convert({2, 4, 6, 2}, flat);
    EXPECT_EQ(flat, osg::Vec2(1, 2));
}

} // namespace tool_test
