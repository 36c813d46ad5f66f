// The passes that edit geometry in place.
#include "Scenes.h"
#include "support/CapturedMessages.h"

#include <osg/ShadeModel>
#include <osg/Switch>

#include <gtest/gtest.h>

#include <functional>

namespace optimizerTest
{
namespace
{

TEST(MergeGeometry, JoinsAlikeSiblingsIntoTheFirst)
{
    const auto first = triangleAt();
    const auto geode = geodeOf({first, triangleAt({2, 0, 0}), shapeOf(GL_POLYGON, verticesOf(triangleAt({4, 0, 0})))});
    const Corners before = worldCorners(geode);
    optimize(geode, Optimizer::MERGE_GEOMETRY);
    ASSERT_EQ(geode->getNumDrawables(), 1u);
    EXPECT_EQ(first->getNumPrimitiveSets(), 1u);
    EXPECT_EQ(worldCorners(first), before);
    EXPECT_EQ(geode->getBoundingBox().xMax(), 5);
}

TEST(MergeGeometry, LeavesApartWhatDiffers)
{
    const std::vector<std::function<void(osg::Geometry&)>> differences = {
        [](auto& g) { g.setNodeMask(2); },
        [](auto& g) { g.setDataVariance(osg::Object::DYNAMIC); },
        [](auto& g) { g.setDrawCallback(new osg::Drawable::DrawCallback); },
        [](auto& g) { g.addDescription("mine"); },
        [](auto& g) { g.setStateSet(shinyState(1)); },
        [](auto& g) { g.setColorArray(new osg::Vec3Array(osg::Array::BIND_OVERALL, 1)); },
        [](auto& g) { g.setColorArray(new osg::Vec4Array(osg::Array::BIND_OVERALL, 1)); },
        [](auto& g) { g.getParent(0)->addChild(&g); },
        [](auto& g) { g.getParent(0)->getOrCreateStateSet()->setRenderingHint(osg::StateSet::TRANSPARENT_BIN); },
    };
    for (std::size_t i = 0; i < differences.size(); ++i)
    {
        const auto first = squareAt(), second = squareAt({3, 0, 0});
        const auto geode = geodeOf({first, second});
        differences[i](*second);
        optimize(geode, Optimizer::MERGE_GEOMETRY);
        EXPECT_EQ(verticesOf(first).size(), 4u) << i;
        EXPECT_EQ(geode->getChild(1), second.get()) << i;
    }
}

TEST(MergeGeometry, KeepsTheChildrenOfASwitch)
{
    const auto choice = over<osg::Switch>({triangleAt(), triangleAt({2, 0, 0})});
    choice->setSingleChildOn(1);
    optimize(over({choice}));
    EXPECT_EQ(choice->getValueList(), (osg::Switch::ValueList{false, true}));
    EXPECT_EQ(worldCorners(choice->getChild(1)), verticesOf(triangleAt({2, 0, 0})));
}

TEST(MergeGeometry, DoesNotGrowASharedDrawable)
{
    const auto shared = triangleAt();
    const auto root = over({geodeOf({shared, triangleAt({2, 0, 0})}),
                            staticOver(Matrix::translate(0, 20, 0), {geodeOf({shared, triangleAt({4, 0, 0})})})});
    const Corners before = worldCorners(root);
    optimize(root);
    EXPECT_EQ(worldCorners(root), before);
}

TEST(MergeGeometry, WidensIndicesAndStopsAtTheLimit)
{
    const auto geode = geodeOf({});
    for (int z = 0; z < 3; ++z)
    {
        Corners row;
        for (int x = 0; x < 200; ++x) row.emplace_back(x, x % 2, z);
        const auto geometry = shapeOf(GL_TRIANGLES, row);
        const GLubyte last[] = {197, 198, 199};
        geometry->setPrimitiveSet(0, new osg::DrawElementsUByte(GL_TRIANGLES, 3, last));
        geode->addChild(geometry);
    }
    const Corners before = worldCorners(geode);
    Optimizer::MergeGeometryVisitor merger;
    merger.setTargetMaximumNumberOfVertices(500);
    geode->accept(merger);
    EXPECT_EQ(geode->getNumDrawables(), 2u);
    EXPECT_EQ(worldCorners(geode), before);
}

TEST(MergeGeometry, DoesNotJoinAcrossLeftOverVerticesOrInstanceCounts)
{
    const auto first = shapeOf(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {9, 9, 9}}), last = triangleAt();
    last->getPrimitiveSet(0)->setNumInstances(5);
    const auto geode = geodeOf({first, triangleAt({2, 0, 0}), last});
    const Corners before = worldCorners(geode);
    optimize(geode, Optimizer::MERGE_GEOMETRY);
    EXPECT_EQ(worldCorners(first), before);
    ASSERT_EQ(first->getNumPrimitiveSets(), 3u);
    EXPECT_EQ(first->getPrimitiveSet(2)->getNumInstances(), 5);
}

TEST(MergeGeometry, KeepsAFlatShadedPolygon)
{
    const auto polygon = shapeOf(GL_POLYGON, verticesOf(triangleAt()));
    const auto root = over({geodeOf({polygon})});
    root->getOrCreateStateSet()->setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    optimize(root);
    EXPECT_EQ(polygon->getPrimitiveSet(0)->getMode(), GLenum(GL_POLYGON));
}

TEST(MergeGeometry, HasFunctionsForOnePair)
{
    using Merger = Optimizer::MergeGeometryVisitor;
    const auto a = triangleAt(), b = triangleAt({2, 0, 0});
    const ref_ptr<osg::Geometry> twin = new osg::Geometry(*a);
    EXPECT_TRUE(Merger::geometryContainsSharedArrays(*a));
    EXPECT_FALSE(Merger::mergeGeometry(*a, *squareAt()));
    EXPECT_TRUE(Merger::mergeGeometry(*a, *b));
    EXPECT_EQ(worldCorners(a), worldCorners(over({twin, b})));

    const GLsizei four = 4;
    const ref_ptr<osg::DrawArrayLengths> runs = new osg::DrawArrayLengths(GL_LINE_LOOP, 0, 1, &four),
                                         next = new osg::DrawArrayLengths(GL_LINE_LOOP, 4, 1, &four);
    EXPECT_FALSE(Merger::mergePrimitive(*next, *runs));
    EXPECT_TRUE(Merger::mergePrimitive(*runs, *next));
    EXPECT_EQ(runs->size(), 2u);
    const ref_ptr<osg::DrawElementsUShort> strip = new osg::DrawElementsUShort(GL_TRIANGLE_STRIP, 3u);
    EXPECT_FALSE(Merger::mergePrimitive(*strip, *strip));
}

TEST(CheckGeometry, InfersBindingsFromSizes)
{
    const auto geometry = triangleAt();
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_POINTS, 0, 1));
    geometry->setNormalArray(new osg::Vec3Array(1));
    geometry->setColorArray(new osg::Vec4Array(3));
    geometry->setSecondaryColorArray(new osg::Vec3Array(2));
    optimize(geometry, Optimizer::CHECK_GEOMETRY);
    EXPECT_EQ(geometry->getNormalBinding(), osg::Geometry::BIND_OVERALL);
    EXPECT_EQ(geometry->getColorBinding(), osg::Geometry::BIND_PER_VERTEX);
    EXPECT_EQ(geometry->getSecondaryColorBinding(), osg::Geometry::BIND_PER_PRIMITIVE_SET);
}

TEST(CheckGeometry, DropsAShortArrayAndNamesItsPlace)
{
    const auto broken = triangleAt(), sound = shapeOf(GL_LINES, Corners(2));
    const ref_ptr<osg::Array> colors = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX, 2);
    for (const auto& geometry : {broken, sound}) geometry->setColorArray(colors);
    const auto geode = geodeOf({broken, sound});
    geode->setName("roof");
    const test::CapturedMessages messages;
    optimize(geode, Optimizer::CHECK_GEOMETRY);
    EXPECT_FALSE(broken->getColorArray());
    EXPECT_EQ(sound->getColorBinding(), osg::Geometry::BIND_PER_VERTEX);
    EXPECT_EQ(messages.text(), "osg::Geometry in osg::Geode \"roof\": its colour array has 2 elements and its binding "
                               "needs 3. The array is dropped.\n");
}

TEST(CheckGeometry, NoPassTripsOverInconsistentGeometry)
{
    for (unsigned option = 1; option <= Optimizer::BUFFER_OBJECT_SETTINGS; option *= 2)
    {
        const auto beyond = squareAt(), negative = squareAt(), brief = squareAt();
        const auto notANumber = shapeOf(GL_POLYGON, {{NAN, 0, 0}, {1, 0, 0}, {1, INFINITY, 0}, {0, 1, 0}});
        beyond->setName("beyond");
        beyond->getPrimitiveSet(0)->getDrawElements()->setElement(1, 200);
        negative->addPrimitiveSet(new osg::DrawArrays(GL_POLYGON, -2, 5));
        brief->getTexCoordArray(0)->resizeArray(1);
        brief->getColorArray()->resizeArray(0);
        const auto geode = geodeOf({beyond, negative, textured(brief, plainTexture({})), notANumber});
        for (int x = 0; x < 9; ++x) geode->addChild(squareAt(Vec3(x, 0, 0)));
        const auto root =
            over({staticOver(Matrix::scale(1, 2, 3), {geode}), lodOf(notANumber, 0, NAN), lodOf(notANumber, 0, 1)});

        const test::CapturedMessages messages;
        optimize(root, option);
        EXPECT_EQ(beyond->getPrimitiveSet(0)->index(1), 200u) << option;
        if (option != Optimizer::CHECK_GEOMETRY) continue;
        EXPECT_TRUE(messages.contains("\"beyond\": some primitives use vertices beyond the 4"));
        EXPECT_EQ(messages.count("NaN"), 1);
    }
}

TEST(MakeFastGeometry, ExpandsAnIndexedArray)
{
    const auto triangle = triangleAt();
    const ref_ptr<osg::Vec3Array> colors = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX, 2);
    colors->back() = osg::X_AXIS;
    const GLubyte indices[] = {1, 1, 0};
    colors->setUserData(new osg::UByteArray(3, indices));
    triangle->setColorArray(colors);
    optimize(triangle);
    EXPECT_EQ(static_cast<osg::Vec3Array*>(triangle->getColorArray())->asVector(),
              (Corners{osg::X_AXIS, osg::X_AXIS, {}}));
}

TEST(BufferObjectSettings, PrefersBufferObjectsSilently)
{
    const auto triangle = triangleAt();
    const test::CapturedMessages messages;
    optimize(triangle, Optimizer::BUFFER_OBJECT_SETTINGS);
    EXPECT_TRUE(triangle->getUseVertexBufferObjects());
    EXPECT_FALSE(triangle->getUseDisplayList());
    EXPECT_TRUE(messages.empty());
}

TEST(MeshOptions, EachReachesItsTool)
{
    const auto after = [](unsigned options) {
        Corners corners;
        for (int x = 0; x < 12; ++x)
            for (const Vec3& corner : worldCorners(squareAt(Vec3(2 * x, 0, 0)))) corners.push_back(corner);
        auto soup = shapeOf(GL_TRIANGLES, corners);
        optimize(soup, options);
        return soup;
    };
    EXPECT_EQ(verticesOf(after(Optimizer::INDEX_MESH)).size(), 26u);
    EXPECT_EQ(after(Optimizer::TRISTRIP_GEOMETRY)->getPrimitiveSet(0)->getMode(), GLenum(GL_TRIANGLE_STRIP));
    const auto ordered = after(Optimizer::TRISTRIP_GEOMETRY | Optimizer::INDEX_MESH | Optimizer::VERTEX_POSTTRANSFORM |
                               Optimizer::VERTEX_PRETRANSFORM);
    EXPECT_EQ(ordered->getPrimitiveSet(0)->getMode(), GLenum(GL_TRIANGLES));
    EXPECT_EQ(ordered->getPrimitiveSet(0)->index(0), 0u);

    const auto arrow = shapeOf(GL_POLYGON, {{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 4, 0}});
    optimize(arrow, Optimizer::TESSELLATE_GEOMETRY);
    EXPECT_NE(arrow->getPrimitiveSet(0)->getMode(), GLenum(GL_POLYGON));
}

} // namespace
} // namespace optimizerTest
