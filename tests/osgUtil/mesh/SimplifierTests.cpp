#include "Meshes.h"

#include <osgUtil/Simplifier>

#include <gtest/gtest.h>

namespace test::meshes
{
namespace
{

using osgUtil::Simplifier;

const osg::Vec3Array& pointsOf(const osg::Geometry& geometry)
{
    return static_cast<const osg::Vec3Array&>(*geometry.getVertexArray());
}

std::size_t trianglesAfter(Simplifier& simplifier, const GeometryPtr& geometry)
{
    simplifier.simplify(*geometry);
    return trianglesOf(*geometry).size();
}

TEST(Simplifier, ReachesTheRatioAndKeepsTheBorder)
{
    const GeometryPtr geometry = soup(12);
    Simplifier simplifier(0.5);
    EXPECT_NEAR(trianglesAfter(simplifier, geometry), 144, 4);
    EXPECT_EQ(areaOf(*geometry), 144);
    EXPECT_EQ(geometry->getNormalArray()->getNumElements(), vertexCountOf(*geometry));
    EXPECT_LT(vertexCountOf(*geometry), 100u);
}

TEST(Simplifier, StopsAtTheErrorInTheGeometrysUnits)
{
    Simplifier strict(0, 0.0005), loose(0, 0.5);
    EXPECT_GT(trianglesAfter(strict, soup(12)), 250u);
    EXPECT_LT(trianglesAfter(loose, soup(12)), 100u);
    EXPECT_LT(trianglesAfter(strict, soup(12, 0)), 60u);
}

TEST(Simplifier, KeepsProtectedPoints)
{
    const GeometryPtr geometry = soup(12, 0);
    const Simplifier::IndexList kept = {0, 30, 60, 90, 120, 150};
    const std::vector<osg::Vec3> before = pointsOf(*geometry).asVector();
    Simplifier(0).simplify(*geometry, kept);
    const osg::Vec3Array& after = pointsOf(*geometry);
    EXPECT_LT(after.size(), 60u);
    for (unsigned vertex : kept) EXPECT_EQ(std::count(after.begin(), after.end(), before[vertex]), 1);
}

TEST(Simplifier, CollapsesFacetsOnlyIfItMayReplaceTheirNormals)
{
    for (bool smoothing : {true, false})
    {
        const GeometryPtr geometry = soup(8);
        auto* normals = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
        for (unsigned i = 0; i < vertexCountOf(*geometry); ++i) normals->push_back(osg::Vec3(float(i), 0, 1));
        geometry->setNormalArray(normals);
        Simplifier simplifier(0.5);
        simplifier.setSmoothing(smoothing);
        EXPECT_NEAR(trianglesAfter(simplifier, geometry), smoothing ? 64 : 128, 2);
    }
}

TEST(Simplifier, ObeysACallback)
{
    struct AtLeast200 : Simplifier::ContinueSimplificationCallback
    {
        bool continueSimplification(const Simplifier&, float error, unsigned, unsigned remaining) const override
        {
            return remaining > 200 || error < 1e-6;
        }
        bool requiresDownSampling(const Simplifier&) const override { return true; }
    };
    Simplifier simplifier;
    simplifier.setContinueSimplificationCallback(new AtLeast200);
    EXPECT_NEAR(trianglesAfter(simplifier, soup(12)), 200, 2);
    EXPECT_LT(trianglesAfter(simplifier, soup(12, 0)), 60u);
}

TEST(Simplifier, SimplifiesASharedGeometryOnceAndKeepsItsLines)
{
    const GeometryPtr geometry = soup(12);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_LINES, 0, 2));
    const osg::Vec3 end = pointsOf(*geometry)[1];
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(geometry);
    root->addChild(geometry);
    Simplifier simplifier(0.5);
    root->accept(simplifier);
    EXPECT_NEAR(trianglesOf(*geometry).size(), 144, 4);
    EXPECT_EQ(pointsOf(*geometry)[geometry->getPrimitiveSet(1)->index(1)], end);
}

TEST(Simplifier, HalvesEdgesUpToTheRatioAndBlendsAttributes)
{
    const GeometryPtr geometry = soup(3);
    geometry->setTexCoordArray(0, new osg::Vec3Array(pointsOf(*geometry)));
    Simplifier simplifier(4);
    EXPECT_NEAR(trianglesAfter(simplifier, geometry), 72, 1);
    EXPECT_EQ(areaOf(*geometry), 9);
    EXPECT_EQ(static_cast<osg::Vec3Array*>(geometry->getTexCoordArray(0))->asVector(), pointsOf(*geometry).asVector());
}

TEST(Simplifier, HalvesEdgesDownToTheLength)
{
    const GeometryPtr geometry = soup(1, 0);
    Simplifier simplifier(1000, FLT_MAX, 0.75);
    EXPECT_EQ(trianglesAfter(simplifier, geometry), 8u);
    EXPECT_EQ(vertexCountOf(*geometry), 9u);
}

} // namespace
} // namespace test::meshes
