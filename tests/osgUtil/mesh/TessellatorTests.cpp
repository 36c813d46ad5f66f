#include "Meshes.h"

#include <osgUtil/Tessellator>

#include <gtest/gtest.h>

namespace test::meshes
{
namespace
{

using osgUtil::Tessellator;

/// Of area 7. No fan from its first corner covers it.
const std::vector<osg::Vec3> letterU = {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0},
                                        {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
const std::vector<osg::Vec3> bowTie = {{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}};

/// Two squares of area 4, which have area 1 in common.
GeometryPtr overlappingSquares()
{
    GeometryPtr geometry =
        shape(GL_POLYGON, {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}, {1, 1, 0}, {3, 1, 0}, {3, 3, 0}, {1, 3, 0}});
    geometry->setPrimitiveSetList({new osg::DrawArrays(GL_POLYGON, 0, 4), new osg::DrawArrays(GL_LINE_LOOP, 4, 4)});
    return geometry;
}

TEST(Tessellator, FillsAConcavePolygonAndKeepsItsFacing)
{
    const GeometryPtr up = shape(GL_POLYGON, letterU), down = shape(GL_POLYGON, {letterU.rbegin(), letterU.rend()});
    Tessellator tessellator;
    for (const GeometryPtr& geometry : {up, down}) tessellator.retessellatePolygons(*geometry);
    EXPECT_EQ(areaOf(*up), 7);
    EXPECT_EQ(areaOf(*down), -7);
    EXPECT_EQ(up->getPrimitiveSet(0)->getNumIndices(), 18u);
    for (const Triangle& triangle : trianglesOf(*up))
    {
        std::vector<osg::Vec3> corners(3);
        for (int k = 0; k < 3; ++k) triangle[k].copy(reinterpret_cast<char*>(corners[k].ptr()), sizeof(osg::Vec3));
        EXPECT_GT(areaOf(*shape(GL_TRIANGLES, corners)), 0);
    }
}

TEST(Tessellator, SplitsAConvexPolygonAsOpenGLDoesAndKeepsOtherSets)
{
    const GeometryPtr geometry = shape(GL_POLYGON, {{0, 0, 0}, {2, 0, 1}, {3, 1, 0}, {2, 2, 1}, {0, 2, 0}});
    const osg::ref_ptr<osg::PrimitiveSet> lines = new osg::DrawArrays(GL_LINES, 0, 2);
    geometry->insertPrimitiveSet(0, lines.get());
    const auto before = trianglesOf(*geometry);
    Tessellator().retessellatePolygons(*geometry);
    EXPECT_EQ(geometry->getPrimitiveSet(0), lines);
    EXPECT_EQ(geometry->getPrimitiveSet(1)->getMode(), GLenum(GL_TRIANGLES));
    EXPECT_TRUE(trianglesOf(*geometry) == before);
}

TEST(Tessellator, BlendsEveryArrayAtACrossing)
{
    const GeometryPtr geometry = shape(GL_POLYGON, bowTie);
    const osg::Vec3d far(6378137, 0, 0);
    auto* vertices = new osg::Vec3dArray;
    for (const osg::Vec3& point : bowTie) vertices->push_back(far + osg::Vec3d(point) / 64);
    geometry->setVertexArray(vertices);
    auto* colors = new osg::Vec4ubArray(osg::Array::BIND_PER_VERTEX, 4);
    (*colors)[1].set(200, 0, 40, 255);
    geometry->setColorArray(colors);

    Tessellator().retessellatePolygons(*geometry);
    ASSERT_EQ(vertices->size(), 5u);
    EXPECT_EQ(vertices->back(), far + osg::Vec3d(1, 1, 0) / 64);
    EXPECT_EQ(colors->back(), osg::Vec4ub(50, 0, 10, 64));
}

TEST(Tessellator, AddsNoVertexForAClosedRing)
{
    std::vector<osg::Vec3> ring = letterU;
    ring.push_back(ring.front());
    const GeometryPtr geometry = shape(GL_POLYGON, ring);
    Tessellator().retessellatePolygons(*geometry);
    EXPECT_EQ(vertexCountOf(*geometry), 9u);
    EXPECT_EQ(areaOf(*geometry), 7);
}

TEST(Tessellator, KeepsTheColourOfAFlatPolygon)
{
    const GeometryPtr geometry = shape(GL_POLYGON, letterU);
    auto* colors = new osg::Vec3Array(letterU.begin(), letterU.end());
    geometry->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
    setFlat(*geometry);
    const auto before = provokingValues(*geometry, *colors);
    Tessellator().retessellatePolygons(*geometry);
    EXPECT_TRUE(provokingValues(*geometry, *colors) == before);
    EXPECT_EQ(areaOf(*geometry), 7);
}

TEST(Tessellator, StartsFromTheFirstOutlinesForEachRule)
{
    const GeometryPtr geometry = overlappingSquares();
    geometry->setColorArray(new osg::Vec4Array(2), osg::Array::BIND_PER_PRIMITIVE_SET);
    Tessellator tessellator;
    tessellator.setTessellationType(Tessellator::TESS_TYPE_GEOMETRY);
    for (const auto& [rule, area] : {std::pair{Tessellator::TESS_WINDING_ODD, 6},
                                     {Tessellator::TESS_WINDING_NEGATIVE, 0},
                                     {Tessellator::TESS_WINDING_NONZERO, 7},
                                     {Tessellator::TESS_WINDING_ABS_GEQ_TWO, 1}})
    {
        tessellator.setWindingType(rule);
        tessellator.retessellatePolygons(*geometry);
        EXPECT_EQ(areaOf(*geometry), area);
        EXPECT_EQ(vertexCountOf(*geometry), 10u);
        EXPECT_EQ(tessellator.getContours().size(), 2u);
    }
}

TEST(Tessellator, CountsWindingsFromTheGivenSide)
{
    const GeometryPtr geometry = shape(GL_POLYGON, letterU);
    Tessellator tessellator;
    tessellator.setTessellationNormal({0, 0, -1});
    tessellator.setWindingType(Tessellator::TESS_WINDING_NEGATIVE);
    tessellator.retessellatePolygons(*geometry);
    EXPECT_EQ(areaOf(*geometry), -7);
}

TEST(Tessellator, GivesBoundariesWithAValueForEachSet)
{
    const GeometryPtr geometry = shape(GL_POLYGON, bowTie);
    const osg::Vec4 red(1, 0, 0, 1);
    auto* colors = new osg::Vec4Array(osg::Array::BIND_PER_PRIMITIVE_SET, 1, &red);
    geometry->setColorArray(colors);
    Tessellator tessellator;
    tessellator.setBoundaryOnly(true);
    tessellator.retessellatePolygons(*geometry);
    ASSERT_EQ(geometry->getNumPrimitiveSets(), 2u);
    EXPECT_EQ(geometry->getPrimitiveSet(1)->getMode(), GLenum(GL_LINE_LOOP));
    EXPECT_EQ(colors->asVector(), std::vector(2, red));
}

TEST(Tessellator, FillsOutlinesGivenVertexByVertex)
{
    std::vector<osg::Vec3> points = bowTie;
    Tessellator tessellator;
    tessellator.beginTessellation();
    tessellator.beginContour();
    for (osg::Vec3& point : points) tessellator.addVertex(&point);
    tessellator.endContour();
    tessellator.endTessellation();

    ASSERT_EQ(tessellator.getPrimList().size(), 1u);
    const Tessellator::Prim::VecList& corners = tessellator.getPrimList()[0]->_vertices;
    EXPECT_EQ(corners.size(), 6u);
    EXPECT_EQ(std::count(corners.begin(), corners.end(), &points[3]), 1);
    EXPECT_EQ(std::count_if(corners.begin(), corners.end(), [](auto* at) { return *at == osg::Vec3(1, 1, 0); }), 2);
}

} // namespace
} // namespace test::meshes
