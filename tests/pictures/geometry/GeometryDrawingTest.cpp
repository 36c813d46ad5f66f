#include "Squares.h"

#include <osg/CullFace>
#include <osg/ShadeModel>
#include <osg/ShapeDrawable>

namespace geometryDrawingTest
{
using namespace osg;
using namespace squares;

/// Every test runs with a draw callback too, which keeps the geometry out of batches.
class GeometryDrawing : public test::CanvasTest
{
protected:
    struct PassOn : Drawable::DrawCallback
    {
        void drawImplementation(RenderInfo& info, const Drawable* drawable) const override
        {
            drawable->drawImplementation(info);
        }
    };

    testing::AssertionResult drawsAs(const Vec3& left, const Vec3& right)
    {
        canvas.draw(geometry.get());
        if (auto result = halvesAre(canvas, left, right); !result) return result;

        const ref_ptr<Geometry> copy = new Geometry(*geometry);
        copy->setDrawCallback(new PassOn);
        canvas.draw(copy.get());
        return halvesAre(canvas, left, right) << " with a draw callback";
    }

    Vec3Array& vertices() { return static_cast<Vec3Array&>(*geometry->getVertexArray()); }

    void foldRightHalfAway()
    {
        for (int i = 4; i < 8; ++i) vertices()[i].x() = 0;
    }

    const ref_ptr<Geometry> geometry = makeHalves();
};
TEST_ON_ALL_PROFILES(GeometryDrawing);

TEST_P(GeometryDrawing, QuadsAndPolygonsFaceTheFront)
{
    geometry->getStateSet()->setAttributeAndModes(new CullFace);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 4));
    geometry->addPrimitiveSet(new DrawArrays(GL_POLYGON, 4, 4));
    EXPECT_TRUE(drawsAs(red, red));
}

TEST_P(GeometryDrawing, FlatShadingTakesTheLastVertexOfAQuadAndTheFirstOfAPolygon)
{
    geometry->getStateSet()->setAttribute(new ShadeModel(ShadeModel::FLAT));
    geometry->setColorArray(arrayOf<Vec3Array>({red, red, red, green, blue, red, red, red}), Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 4));
    geometry->addPrimitiveSet(new DrawArrays(GL_POLYGON, 4, 4));
    EXPECT_TRUE(drawsAs(green, blue));

    const GLubyte strip[] = {1, 2, 0, 3};
    geometry->setPrimitiveSet(0, new DrawElementsUByte(GL_QUAD_STRIP, 4, strip));
    EXPECT_TRUE(drawsAs(green, blue));
}

TEST_P(GeometryDrawing, EachSetHasItsOwnByteColor)
{
    geometry->setColorArray(arrayOf<Vec4ubArray>({{0, 255, 0, 255}, {0, 0, 51, 255}}), Array::BIND_PER_PRIMITIVE_SET);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 4));
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 4, 4));
    EXPECT_TRUE(drawsAs(green, blue * 0.2f));
}

TEST_P(GeometryDrawing, DoubleArraysAreDrawn)
{
    geometry->setVertexArray(new Vec3dArray(vertices().begin(), vertices().end()));
    geometry->setColorArray(arrayOf<Vec3dArray>({red, red, red, red, blue, blue, blue, blue}), Array::BIND_PER_VERTEX);
    const GLsizei lengths[] = {4, 4};
    geometry->addPrimitiveSet(new DrawArrayLengths(GL_TRIANGLE_FAN, 0, 2, lengths));
    EXPECT_TRUE(drawsAs(red, blue));
}

TEST_P(GeometryDrawing, ABadIndexLosesOnlyItsTrianglesAndIsReportedOnce)
{
    const test::CapturedMessages messages;
    const GLuint indices[] = {4, 5, 900000000, 0, 1, 2, 0, 2, 3};
    geometry->setName("cracked" + std::to_string(int(GetParam())));
    geometry->addPrimitiveSet(new DrawElementsUInt(GL_TRIANGLES, 9, indices));
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 6, 1000000));
    EXPECT_TRUE(drawsAs(red, test::background));
    EXPECT_EQ(messages.count(geometry->getName()), 1);
}

TEST_P(GeometryDrawing, AShortArrayRepeatsItsLastElementAndIsReportedOnce)
{
    const test::CapturedMessages messages;
    geometry->setName("short" + std::to_string(int(GetParam())));
    geometry->setColorArray(arrayOf<Vec3Array>({red, red, red, red, green}), Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 8));
    EXPECT_TRUE(drawsAs(red, green));
    EXPECT_EQ(messages.count(geometry->getName()), 1);
}

TEST_P(GeometryDrawing, WithBufferObjectsAnEditShowsAfterDirty)
{
    geometry->setUseVertexBufferObjects(true);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 8));
    EXPECT_TRUE(drawsAs(red, red));
    foldRightHalfAway();
    vertices().dirty();
    EXPECT_TRUE(drawsAs(red, test::background));
}

TEST_P(GeometryDrawing, WithADisplayListAnEditShowsAfterDirtyDisplayList)
{
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 8));
    EXPECT_TRUE(drawsAs(red, red));
    foldRightHalfAway();
    geometry->dirtyDisplayList();
    EXPECT_TRUE(drawsAs(red, test::background));
}

TEST_P(GeometryDrawing, WithNeitherAnEditShowsAtOnce)
{
    geometry->setUseDisplayList(false);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 8));
    EXPECT_TRUE(drawsAs(red, red));
    foldRightHalfAway();
    EXPECT_TRUE(drawsAs(red, test::background));
}

TEST_P(GeometryDrawing, ANewCountAndANewOverallColorNeedNoDirty)
{
    auto* quads = new DrawArrays(GL_QUADS, 0, 4);
    geometry->setUseVertexBufferObjects(true);
    geometry->setDataVariance(Object::DYNAMIC);
    geometry->addPrimitiveSet(quads);
    EXPECT_TRUE(drawsAs(red, test::background));
    quads->setCount(8);
    static_cast<Vec3Array*>(geometry->getColorArray())->front() = green;
    EXPECT_TRUE(drawsAs(green, green));
}

TEST_P(GeometryDrawing, IsDrawnAgainAfterItsObjectsAreReleased)
{
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 8));
    EXPECT_TRUE(drawsAs(red, red));
    geometry->releaseGLObjects();
    EXPECT_TRUE(drawsAs(red, red));
}

TEST_P(GeometryDrawing, ARestartIndexSeparatesPrimitives)
{
    const GLubyte indices[] = {0, 1, 2, 3, 255, 4, 5, 6, 7};
    geometry->addPrimitiveSet(new DrawElementsUByte(GL_POLYGON, 9, indices));
    geometry->getStateSet()->setMode(GL_PRIMITIVE_RESTART_FIXED_INDEX, StateAttribute::ON);
    const test::CapturedMessages messages;
    EXPECT_TRUE(drawsAs(red, red));
    EXPECT_FALSE(messages.contains("beyond")) << messages.text();
}

TEST_P(GeometryDrawing, ABoxIsLitByTheHeadLight)
{
    const ref_ptr<ShapeDrawable> box = new ShapeDrawable(new Box(Vec3(), 4));
    box->setColor(Vec4(1, 0.5f, 0, 1));
    canvas.draw(box.get());
    // 0.1 from the scene's ambient light and 0.8 from the head light.
    EXPECT_PIXEL(canvas, 40, 40, Vec3(0.9f, 0.45f, 0));
    EXPECT_PIXEL(canvas, 50, 50, test::background);
}

} // namespace geometryDrawingTest
