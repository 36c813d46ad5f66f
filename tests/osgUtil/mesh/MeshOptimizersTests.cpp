#include "Meshes.h"
#include "support/CapturedMessages.h"

#include <osg/PolygonMode>
#include <osg/Program>
#include <osg/ShadeModel>
#include <osg/StateSetSwitchNode>
#include <osg/VertexAttribDivisor>
#include <osgUtil/MeshOptimizers>
#include <osgUtil/Simplifier>
#include <osgUtil/SmoothingVisitor>
#include <osgUtil/Tessellator>
#include <osgUtil/TriStripVisitor>

#include <cstdlib>
#include <gtest/gtest.h>

namespace test::meshes
{
namespace
{

using Tool = void (*)(osg::Geometry&);

void indexIt(osg::Geometry& geometry) { osgUtil::IndexMeshVisitor().makeMesh(geometry); }
void orderIt(osg::Geometry& geometry) { osgUtil::VertexCacheVisitor().optimizeVertices(geometry); }
void renumberIt(osg::Geometry& geometry) { osgUtil::VertexAccessOrderVisitor().optimizeOrder(geometry); }
void stripIt(osg::Geometry& geometry) { osgUtil::TriStripVisitor().stripify(geometry); }
void stripWithEveryOption(osg::Geometry& geometry)
{
    osgUtil::TriStripVisitor visitor;
    visitor.setMergeTriangleStrips(true);
    visitor.setGenerateFourPointPrimitivesQuads(true);
    visitor.setIndexMesh(false);
    visitor.setCacheSize(8);
    visitor.stripify(geometry);
}
void smoothIt(osg::Geometry& geometry) { osgUtil::SmoothingVisitor::smooth(geometry, 0.5); }
void halveIt(osg::Geometry& geometry) { osgUtil::Simplifier(0.5).simplify(geometry); }
void doubleIt(osg::Geometry& geometry) { osgUtil::Simplifier(2).simplify(geometry); }
void fillIt(osg::Geometry& geometry)
{
    osgUtil::Tessellator tessellator;
    tessellator.setTessellationType(osgUtil::Tessellator::TESS_TYPE_DRAWABLE);
    tessellator.retessellatePolygons(geometry);
}

constexpr Tool losslessTools[] = {indexIt, orderIt, renumberIt, stripIt, stripWithEveryOption};
constexpr Tool everyTool[] = {indexIt, orderIt, renumberIt, stripIt, smoothIt, halveIt, doubleIt, fillIt};

double missesPerTriangle(osg::Node& node)
{
    osgUtil::VertexCacheMissVisitor counter;
    node.accept(counter);
    return double(counter.misses) / counter.triangles;
}

TEST(MeshTools, AMeshLargerThanTheCacheIsWeldedLikeASmallOne)
{
    constexpr unsigned side = 180;
    const GeometryPtr hills = soup(side);
    const auto& points = static_cast<const osg::Vec3Array*>(hills->getVertexArray())->asVector();
    const std::vector<osg::Vec3> corners = points;
    indexIt(*hills);

    EXPECT_EQ(vertexCountOf(*hills), (side + 1) * (side + 1));
    std::vector<osg::Vec3> drawn;
    for (const unsigned index : indicesOf(*hills->getPrimitiveSet(0))) drawn.push_back(points[index]);
    EXPECT_TRUE(drawn == corners);
}

TEST(MeshTools, KeepEveryTriangleAndLeaveSharersAlone)
{
    for (unsigned seed = 0; seed < 60; ++seed)
        for (Tool tool : losslessTools)
        {
            const GeometryPtr geometry = randomGeometry(seed);
            const GeometryPtr sharer = seed % 2 ? new osg::Geometry(*geometry) : randomGeometry(seed).release();
            const auto before = trianglesOf(*geometry);
            tool(*geometry);
            ASSERT_TRUE(trianglesOf(*geometry) == before) << seed;
            ASSERT_TRUE(trianglesOf(*sharer) == before) << seed;
        }
}

TEST(MeshTools, LeaveConsistentGeometryBehind)
{
    CapturedMessages messages;
    for (unsigned seed = 0; seed < 40; ++seed)
        for (Tool tool : everyTool)
        {
            const GeometryPtr geometry = randomGeometry(seed), sharer = new osg::Geometry(*geometry);
            tool(*geometry);
            stripIt(*geometry); // which reports short arrays and bad indices
            ASSERT_EQ(messages.text(), "") << seed;
            ASSERT_TRUE(trianglesOf(*sharer) == trianglesOf(*randomGeometry(seed))) << seed;
        }
}

TEST(MeshTools, LeaveInconsistentGeometryAndNameIt)
{
    for (Tool tool : everyTool)
        for (int fault = 0; fault < 3; ++fault)
        {
            const GeometryPtr geometry = shape(GL_POLYGON, std::vector<osg::Vec3>(20));
            geometry->setName("hull");
            const GLuint indices[] = {0, 1, 2, fault == 0 ? 20u : 3u};
            const osg::ref_ptr<osg::PrimitiveSet> set = new osg::DrawElementsUInt(GL_POLYGON, 4, indices);
            geometry->setPrimitiveSetList({set, set});
            if (fault == 1) geometry->setTexCoordArray(2, new osg::Vec2Array(3));
            if (fault == 2) geometry->setColorArray(new osg::Vec4Array(1), osg::Array::BIND_PER_PRIMITIVE_SET);
            if (fault == 2 && tool == indexIt) continue;

            CapturedMessages messages;
            tool(*geometry);
            const char* const causes[] = {"uses vertex 20 of 20", "array 2 has 3 elements for 20 vertices",
                                          "1 elements for 2 primitive sets"};
            EXPECT_TRUE(messages.contains("\"hull\"") && messages.contains(causes[fault])) << messages.text();
            EXPECT_EQ(geometry->getPrimitiveSet(0), set);
            EXPECT_EQ(vertexCountOf(*geometry), 20u);
        }
}

TEST(MeshTools, RefusePositionsThatAreNotFinite)
{
    for (Tool tool : {smoothIt, halveIt, doubleIt, fillIt})
    {
        const GeometryPtr geometry = shape(GL_POLYGON, {{0, 0, 0}, {1, 0, 0}, {NAN, 1, 0}, {0, 1, 0}});
        CapturedMessages messages;
        tool(*geometry);
        EXPECT_TRUE(messages.contains("vertex 2 is not finite"));
        EXPECT_EQ(geometry->getPrimitiveSet(0)->getMode(), GLenum(GL_POLYGON));
    }
}

TEST(MeshTools, SurviveEmptyGeometryAndAbsurdCounts)
{
    CapturedMessages messages;
    for (Tool tool : everyTool)
    {
        const GeometryPtr empty = new osg::Geometry, absurd = soup(1);
        absurd->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, -5, 0x7fffffff));
        tool(*empty);
        tool(*absurd);
        EXPECT_TRUE(empty->empty());
        EXPECT_EQ(absurd->getNumPrimitiveSets(), 2u);
    }
}

TEST(MeshTools, KeepTheProvokingVertexUnderFlatShadingInAnySlot)
{
    for (GLenum mode = GL_TRIANGLES; mode <= GL_POLYGON; ++mode)
    {
        std::vector<osg::Vec3> points(24);
        for (unsigned i = 0; i < points.size(); ++i) points[i].set(float(i), float(i % 2), 0);
        const GeometryPtr geometry = shape(mode, points);
        const osg::ref_ptr<osg::StateSetSwitchNode> parent = new osg::StateSetSwitchNode(4);
        parent->getOrCreateSlotStateSet(2)->setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
        parent->addChild(geometry);
        const auto before = provokingValues(*geometry, *geometry->getVertexArray());
        for (Tool tool : losslessTools)
        {
            tool(*geometry);
            EXPECT_TRUE(provokingValues(*geometry, *geometry->getVertexArray()) == before) << mode;
        }
    }
}

TEST(MeshTools, AddNoEdgesToAWireframe)
{
    const GeometryPtr quad = shape(GL_QUADS, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    quad->getOrCreateStateSet()->setAttribute(new osg::PolygonMode(osg::PolygonMode::BACK, osg::PolygonMode::LINE));
    for (Tool tool : losslessTools) tool(*quad);
    EXPECT_EQ(quad->getPrimitiveSet(0)->getMode(), GLenum(GL_QUADS));
}

TEST(MeshTools, KeepVertexNumbersThatStateDependsOn)
{
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, "void main() { gl_Position = vec4(gl_VertexID); }"));
    const osg::ref_ptr<osg::StateAttribute> attributes[] = {program, new osg::VertexAttribDivisor(3, 1)};
    for (const auto& attribute : attributes)
    {
        const GeometryPtr geometry = soup(3);
        geometry->getOrCreateStateSet()->setAttribute(attribute);
        for (Tool tool : losslessTools) tool(*geometry);
        EXPECT_EQ(vertexCountOf(*geometry), 54u);
    }
}

TEST(MeshTools, GiveTheSameResultOnAnyNumberOfThreads)
{
    const auto run = [](const char* threads) {
        setenv("OSG_MESH_THREADS", threads, 1);
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        for (unsigned i = 0; i < 12; ++i)
        {
            root->addChild(i % 2 ? randomGeometry(i) : soup(2 + i / 2));
            root->addChild(new osg::Geometry(*root->getChild(2 * i)->asGeometry()));
        }
        osgUtil::optimizeMesh(root.get());
        osgUtil::Simplifier simplifier(0.6);
        root->accept(simplifier);
        unsetenv("OSG_MESH_THREADS");

        std::vector<std::pair<std::vector<unsigned>, std::vector<Triangle>>> result;
        for (unsigned i = 0; i < root->getNumChildren(); ++i)
            for (const auto& set : root->getChild(i)->asGeometry()->getPrimitiveSetList())
                result.emplace_back(indicesOf(*set), trianglesOf(*root->getChild(i)->asGeometry()));
        return result;
    };
    EXPECT_TRUE(run("1") == run("5"));
}

TEST(OptimizeMesh, WeldsOrdersAndRenumbers)
{
    const GeometryPtr geometry = soup(20);
    const osg::Array* vertices = geometry->getVertexArray();
    EXPECT_EQ(missesPerTriangle(*geometry), 3);
    osgUtil::optimizeMesh(geometry.get());

    EXPECT_EQ(geometry->getVertexArray(), vertices);
    EXPECT_EQ(vertexCountOf(*geometry), 21u * 21u);
    EXPECT_LT(missesPerTriangle(*geometry), 0.75);
    ASSERT_EQ(geometry->getNumPrimitiveSets(), 1u);
    EXPECT_EQ(geometry->getPrimitiveSet(0)->getType(), osg::PrimitiveSet::DrawElementsUShortPrimitiveType);
    unsigned next = 0;
    for (unsigned index : indicesOf(*geometry->getPrimitiveSet(0)))
    {
        ASSERT_LE(index, next);
        next += index == next;
    }
}

TEST(IndexMesh, LeavesDynamicAndForbiddenGeometry)
{
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const GeometryPtr dynamic = soup(2), forbidden = soup(2), hidden = soup(2);
    for (const GeometryPtr& child : {dynamic, forbidden, hidden}) root->addChild(child);
    dynamic->setDataVariance(osg::Object::DYNAMIC);
    hidden->setNodeMask(0);
    osgUtil::Optimizer optimizer;
    optimizer.setPermissibleOptimizationsForObject(forbidden.get(), ~osgUtil::Optimizer::INDEX_MESH);
    osgUtil::IndexMeshVisitor visitor(&optimizer);
    for (int use = 0; use < 2; ++use)
    {
        visitor.reset();
        root->accept(visitor);
        EXPECT_EQ(visitor.getGeometryList().size(), 2u);
    }
    visitor.makeMesh();
    EXPECT_EQ(vertexCountOf(*dynamic), 24u);
    EXPECT_EQ(vertexCountOf(*forbidden), 24u);
    EXPECT_EQ(vertexCountOf(*hidden), 9u);
}

TEST(IndexMesh, KeepsInstanceCountsAndUnitsThatShareAnArray)
{
    const GeometryPtr geometry = soup(2);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, 3, 7));
    geometry->setTexCoordArray(0, new osg::Vec2Array(24));
    geometry->setTexCoordArray(3, geometry->getTexCoordArray(0));
    const GeometryPtr sharer = new osg::Geometry(*geometry);
    indexIt(*geometry);
    ASSERT_EQ(geometry->getNumPrimitiveSets(), 2u);
    EXPECT_EQ(geometry->getPrimitiveSet(1)->getNumInstances(), 7);
    EXPECT_EQ(geometry->getTexCoordArray(0), geometry->getTexCoordArray(3));
    EXPECT_EQ(geometry->getTexCoordArray(0)->getNumElements(), 9u);
}

TEST(IndexMesh, WeldsAnIndexedListOnlyWhenAsked)
{
    const GeometryPtr geometry = shape(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}});
    geometry->setPrimitiveSet(0, new osg::DrawElementsUInt(GL_TRIANGLES, 6, std::array{0u, 1u, 2u, 1u, 0u, 3u}.data()));
    osgUtil::IndexMeshVisitor visitor;
    visitor.makeMesh(*geometry);
    EXPECT_EQ(vertexCountOf(*geometry), 4u);
    visitor.setGenerateNewIndicesOnAllGeometries(true);
    visitor.makeMesh(*geometry);
    EXPECT_EQ(vertexCountOf(*geometry), 3u);
}

TEST(VertexOrder, KeepsWideIndicesAndPicksFromALargeArray)
{
    std::vector<osg::Vec3> points(70000);
    points[69999].set(1, 2, 3);
    const GeometryPtr geometry = shape(GL_TRIANGLES, points);
    geometry->setPrimitiveSet(0, new osg::DrawElementsUInt(GL_TRIANGLES, 3, std::array{69999u, 5u, 66000u}.data()));
    orderIt(*geometry);
    EXPECT_EQ(indicesOf(*geometry->getPrimitiveSet(0)), (std::vector{69999u, 5u, 66000u}));

    geometry->addPrimitiveSet(new osg::DrawElementsUByte(GL_LINES, 2, std::array<GLubyte, 2>{9, 5}.data()));
    renumberIt(*geometry);
    EXPECT_EQ(indicesOf(*geometry->getPrimitiveSet(1)), (std::vector{3u, 1u}));
    EXPECT_EQ(vertexCountOf(*geometry), 4u);
    EXPECT_EQ(static_cast<osg::Vec3Array*>(geometry->getVertexArray())->front(), osg::Vec3(1, 2, 3));
}

TEST(SharedArrayOptimizer, MakesUnitsShareAgain)
{
    const GeometryPtr geometry = soup(1);
    geometry->setTexCoordArray(1, new osg::Vec2Array(6));
    geometry->setTexCoordArray(3, geometry->getTexCoordArray(1));
    osgUtil::SharedArrayOptimizer sharing;
    sharing.findDuplicatedUVs(*geometry);
    geometry->duplicateSharedArrays();
    ASSERT_NE(geometry->getTexCoordArray(1), geometry->getTexCoordArray(3));
    sharing.deduplicateUVs(*geometry);
    EXPECT_EQ(geometry->getTexCoordArray(1), geometry->getTexCoordArray(3));
}

TEST(TriStrip, NeedsFewerIndicesAndKeepsLines)
{
    const GeometryPtr geometry = soup(10);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_LINE_STRIP, 0, 3));
    stripIt(*geometry);
    unsigned indices = 0;
    for (const auto& set : geometry->getPrimitiveSetList()) indices += set->getNumIndices();
    EXPECT_LT(indices, 360u);
    EXPECT_EQ(geometry->getPrimitiveSet(0)->getMode(), GLenum(GL_TRIANGLE_STRIP));
    EXPECT_EQ(geometry->getPrimitiveSetList().back()->getMode(), GLenum(GL_LINE_STRIP));
}

TEST(TriStrip, ListsStripsThatAreTooShort)
{
    const GeometryPtr geometry = soup(2);
    osgUtil::TriStripVisitor visitor;
    visitor.setMinStripSize(9);
    visitor.stripify(*geometry);
    ASSERT_EQ(geometry->getNumPrimitiveSets(), 1u);
    EXPECT_EQ(geometry->getPrimitiveSet(0)->getMode(), GLenum(GL_TRIANGLES));
}

TEST(TriStrip, MergesStripsWithTheirWinding)
{
    const GeometryPtr geometry = soup(10);
    stripIt(*geometry);
    const auto before = trianglesOf(*geometry);
    ASSERT_GT(geometry->getNumPrimitiveSets(), 2u);
    osgUtil::TriStripVisitor().mergeTriangleStrips(geometry->getPrimitiveSetList());
    EXPECT_LE(geometry->getNumPrimitiveSets(), 2u);
    EXPECT_TRUE(trianglesOf(*geometry) == before);
}

} // namespace
} // namespace test::meshes
