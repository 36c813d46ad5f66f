#include "Meshes.h"

#include <osgUtil/SmoothingVisitor>

#include <gtest/gtest.h>

namespace test::meshes
{
namespace
{

/// A floor of area 0.5 and a wall of area 1.5, which share vertices 0 and 1.
GeometryPtr floorAndWall()
{
    GeometryPtr geometry = shape(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 3}});
    geometry->setPrimitiveSet(0, new osg::DrawElementsUInt(GL_TRIANGLES, 6, std::array{0u, 1u, 2u, 1u, 0u, 3u}.data()));
    return geometry;
}

osg::Vec3 normalAt(const osg::Geometry& geometry, unsigned vertex)
{
    return static_cast<const osg::Vec3Array*>(geometry.getNormalArray())->at(vertex);
}

TEST(Smoothing, WeighsFacesByAreaAndKeepsTheSets)
{
    const GeometryPtr geometry = floorAndWall();
    const osg::PrimitiveSet* set = geometry->getPrimitiveSet(0);
    geometry->setNormalArray(new osg::Vec3Array(1), osg::Array::BIND_PER_VERTEX);
    osgUtil::SmoothingVisitor::smooth(*geometry);
    EXPECT_LT((normalAt(*geometry, 0) - osg::Vec3(0, 3, 1) / std::sqrt(10.0f)).length(), 1e-6);
    EXPECT_EQ(normalAt(*geometry, 2), osg::Z_AXIS);
    EXPECT_EQ(geometry->getPrimitiveSet(0), set);
}

TEST(Smoothing, SplitsVerticesOnlyAtCreases)
{
    const GeometryPtr blunt = floorAndWall(), sharp = floorAndWall();
    osgUtil::SmoothingVisitor::smooth(*blunt, 2);
    osgUtil::SmoothingVisitor::smooth(*sharp, 1);
    EXPECT_EQ(vertexCountOf(*blunt), 4u);
    EXPECT_LT((normalAt(*blunt, 0) - osg::Vec3(0, 1, 1) / std::sqrt(2.0f)).length(), 1e-6);
    EXPECT_EQ(vertexCountOf(*sharp), 6u);
    for (unsigned corner = 0; corner < 6; ++corner)
        EXPECT_EQ(normalAt(*sharp, sharp->getPrimitiveSet(0)->index(corner)), corner < 3 ? osg::Z_AXIS : osg::Y_AXIS);
}

TEST(Smoothing, JoinsSeparateVerticesAtOnePosition)
{
    for (double angle : {osg::PI, 2.0})
    {
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        const GeometryPtr geometry =
            shape(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-0.0f, 0, 0}, {0, 0, 1}});
        root->addChild(geometry);
        osgUtil::SmoothingVisitor visitor;
        visitor.setCreaseAngle(angle);
        root->accept(visitor);
        EXPECT_EQ(normalAt(*geometry, 0), normalAt(*geometry, 4));
    }
}

TEST(Smoothing, LeavesTheNormalsOfLines)
{
    const GeometryPtr lines = shape(GL_LINES, {{0, 0, 0}, {1, 0, 0}});
    osgUtil::SmoothingVisitor::smooth(*lines);
    EXPECT_FALSE(lines->getNormalArray());

    const GeometryPtr mixed = shape(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 5, 5}});
    mixed->addPrimitiveSet(new osg::DrawArrays(GL_LINES, 2, 2));
    mixed->setNormalArray(new osg::Vec3Array(osg::Array::BIND_OVERALL, 1, &osg::X_AXIS));
    osgUtil::SmoothingVisitor::smooth(*mixed);
    EXPECT_EQ(normalAt(*mixed, 3), osg::X_AXIS);
}

} // namespace
} // namespace test::meshes
