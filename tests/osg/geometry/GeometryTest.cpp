#include "support/CapturedMessages.h"

#include <osg/Geometry>
#include <osg/TemplatePrimitiveFunctor>
#include <osg/TemplatePrimitiveIndexFunctor>
#include <osg/TriangleFunctor>
#include <osg/TriangleIndexFunctor>
#include <osg/TriangleLinePointIndexFunctor>

#include <gtest/gtest.h>

namespace geometryTest
{
using namespace osg;

/// Vertex i is at x = i.
template<class Vertices = Vec3Array> ref_ptr<Geometry> makeRow(int count, PrimitiveSet* set)
{
    const ref_ptr<Vertices> vertices = new Vertices(count);
    for (int i = 0; i < count; ++i) (*vertices)[i].x() = i;
    ref_ptr<Geometry> geometry = new Geometry;
    geometry->setVertexArray(vertices.get());
    geometry->addPrimitiveSet(set);
    return geometry;
}

struct Recorder
{
    template<class... Corner> void operator()(const Corner&... corner)
    {
        (add(corner), ...);
        text += ' ';
    }
    void add(unsigned index) { text += std::to_string(index); }
    void add(const Vec3& vertex) { add(unsigned(vertex.x())); }
    void add(bool) {}
    std::string text;
};

template<template<class> class Functor> std::string shownTo(const ref_ptr<Geometry>& geometry)
{
    Functor<Recorder> functor;
    geometry->accept(functor);
    return functor.text;
}

TEST(PrimitiveFunctors, EachSplitsQuadsInItsOwnWay)
{
    const ref_ptr<Geometry> strip = makeRow(6, new DrawArrays(GL_QUAD_STRIP, 0, 6));
    EXPECT_EQ(shownTo<TriangleFunctor>(strip), "012 132 234 354 ");
    EXPECT_EQ(shownTo<TriangleIndexFunctor>(strip), "012 132 234 354 ");
    EXPECT_EQ(shownTo<TemplatePrimitiveFunctor>(strip), "0132 2354 ");
    EXPECT_EQ(shownTo<TemplatePrimitiveIndexFunctor>(strip), "0132 2354 ");
}

TEST(PrimitiveFunctors, TriangleFunctorsSkipLines)
{
    const ref_ptr<Geometry> loop = makeRow(3, new DrawArrays(GL_LINE_LOOP, 0, 3));
    EXPECT_EQ(shownTo<TriangleFunctor>(loop), "");
    EXPECT_EQ(shownTo<TriangleLinePointIndexFunctor>(loop), "01 12 20 ");
}

TEST(PrimitiveFunctors, TakeDoubleAndIntegerVertices)
{
    EXPECT_EQ(shownTo<TriangleFunctor>(makeRow<Vec3dArray>(4, new DrawArrays(GL_QUADS, 0, 4))), "012 023 ");
    EXPECT_EQ(shownTo<TriangleFunctor>(makeRow<Vec2sArray>(4, new DrawArrays(GL_QUADS, 0, 4))), "012 023 ");
}

TEST(PrimitiveFunctors, NeverSeeAnIndexBeyondTheVertices)
{
    const GLuint indices[] = {0, 1, 4000000000u, 1, 2, 3};
    EXPECT_EQ(shownTo<TriangleFunctor>(makeRow(4, new DrawElementsUInt(GL_TRIANGLES, 6, indices))), "123 ");
    EXPECT_EQ(shownTo<TriangleFunctor>(makeRow(4, new DrawArrays(GL_TRIANGLES, 1, 2000000000))), "123 ");
    EXPECT_EQ(shownTo<TriangleFunctor>(makeRow(4, new DrawArrays(GL_TRIANGLES, -1, 3))), "");
}

TEST(PrimitiveSet, CountsRunsAndIndices)
{
    const ref_ptr<MultiDrawArrays> runs = new MultiDrawArrays(GL_TRIANGLE_STRIP);
    runs->add(10, 3);
    runs->add(20, 4);
    EXPECT_EQ(runs->getNumPrimitives(), 2u);
    EXPECT_EQ(runs->getNumIndices(), 7u);
    EXPECT_EQ(runs->index(4), 21u);
    runs->setMode(GL_LINES);
    EXPECT_EQ(runs->getNumPrimitives(), 3u);
}

TEST(PrimitiveSet, ElementsKnowTheirType)
{
    EXPECT_EQ(ref_ptr<PrimitiveSet>(new DrawElementsUByte)->getType(), PrimitiveSet::DrawElementsUBytePrimitiveType);
    EXPECT_EQ(ref_ptr<PrimitiveSet>(new DrawElementsUShort)->getType(), PrimitiveSet::DrawElementsUShortPrimitiveType);
    EXPECT_EQ(ref_ptr<PrimitiveSet>(new DrawElementsUInt)->getType(), PrimitiveSet::DrawElementsUIntPrimitiveType);
}

TEST(Geometry, BoundHoldsOnlyDrawnVerticesAndFollowsEdits)
{
    const ref_ptr<Geometry> geometry = makeRow(9, new DrawArrays(GL_POINTS, 2, 3));
    EXPECT_EQ(geometry->getBoundingBox().xMin(), 2);
    EXPECT_EQ(geometry->getBound().radius(), 1);
    geometry->addPrimitiveSet(new DrawArrays(GL_POINTS, 8, 1));
    EXPECT_EQ(static_cast<Node&>(*geometry).getBound().center(), Vec3(5, 0, 0));
}

TEST(Geometry, RefusesANullSetByName)
{
    const test::CapturedMessages messages;
    const ref_ptr<Geometry> geometry = new Geometry;
    geometry->setName("roof");
    EXPECT_FALSE(geometry->addPrimitiveSet(nullptr));
    EXPECT_TRUE(geometry->empty());
    EXPECT_EQ(messages.count("roof"), 1);
}

TEST(Geometry, ShallowCopySharesArraysUntilTheyAreDuplicated)
{
    const ref_ptr<Geometry> original = makeRow(3, new DrawArrays(GL_POINTS, 0, 3));
    const ref_ptr<Geometry> copy = new Geometry(*original);
    EXPECT_TRUE(copy->containsSharedArrays());
    copy->duplicateSharedArrays();
    EXPECT_FALSE(original->containsSharedArrays());
    EXPECT_NE(copy->getVertexArray()->getBufferObject(), original->getVertexArray()->getBufferObject());
}

TEST(Geometry, OnlySubclassesAndCallbacksAreApplicationCode)
{
    struct Mine : Geometry
    {};
    const ref_ptr<Geometry> plain = new Geometry, mine = new Mine;
    EXPECT_FALSE(plain->runsApplicationCode());
    EXPECT_TRUE(mine->runsApplicationCode());
    EXPECT_FALSE(ref_ptr<Geometry>(new Geometry(*mine))->runsApplicationCode());
    plain->setDrawCallback(new Drawable::DrawCallback);
    EXPECT_TRUE(plain->runsApplicationCode());
}

TEST(Geometry, OldIndexArraysAndPerPrimitiveValuesBecomePerVertex)
{
    const ref_ptr<Geometry> geometry = makeRow(4, new DrawArrays(GL_TRIANGLES, 0, 6));
    const GLubyte indices[] = {0, 1, 2, 0, 2, 3};
    geometry->getVertexArray()->setUserData(new UByteArray(6, indices));
    const float fog[] = {7, 9};
    geometry->setFogCoordArray(new FloatArray(2, fog));
    geometry->setFogCoordBinding(Geometry::AttributeBinding(3));
    ASSERT_TRUE(geometry->containsDeprecatedData());

    geometry->fixDeprecatedData();
    EXPECT_FALSE(geometry->checkForDeprecatedData());
    EXPECT_EQ(shownTo<TriangleFunctor>(geometry), "012 023 ");
    EXPECT_EQ(geometry->getFogCoordBinding(), Geometry::BIND_PER_VERTEX);
    EXPECT_EQ(static_cast<FloatArray*>(geometry->getFogCoordArray())->asVector(),
              (std::vector<float>{7, 7, 7, 9, 9, 9}));
}

} // namespace geometryTest
