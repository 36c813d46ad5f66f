#include "support/CapturedMessages.h"

#include <osg/ShapeDrawable>
#include <osg/TriangleFunctor>

#include <gtest/gtest.h>

namespace shapeTest
{
using namespace osg;

struct SignedVolume
{
    void operator()(const Vec3& a, const Vec3& b, const Vec3& c) { volume += (a ^ b) * c / 6; }
    double volume = 0;
};

/// Right only for a closed surface that faces outwards.
double volumeOf(Shape* shape, TessellationHints* hints = nullptr)
{
    TriangleFunctor<SignedVolume> functor;
    ref_ptr<Drawable>(new ShapeDrawable(shape, hints))->accept(functor);
    return functor.volume;
}

TEST(ShapeDrawable, SolidsAreClosedAndFaceOutwards)
{
    const Vec3 center(1, 2, 3);
    EXPECT_NEAR(volumeOf(new Box(center, 1, 2, 3)), 6, 1e-4);
    EXPECT_NEAR(volumeOf(new Sphere(center, 1)), 4 * PI / 3, 0.05);
    EXPECT_NEAR(volumeOf(new Cone(center, 1, 3)), PI, 0.02);
    EXPECT_NEAR(volumeOf(new Cylinder(center, 1, 2)), 2 * PI, 0.04);
    EXPECT_NEAR(volumeOf(new Capsule(center, 1, 2)), 10 * PI / 3, 0.08);
}

TEST(ShapeDrawable, BackFacesFaceInwards)
{
    auto* hints = new TessellationHints;
    hints->setCreateFrontFace(false);
    hints->setCreateBackFace(true);
    EXPECT_NEAR(volumeOf(new Sphere, hints), -4 * PI / 3, 0.05);
}

TEST(ShapeDrawable, DetailRatioScalesRowsAndSegments)
{
    const ref_ptr<ShapeDrawable> sphere = new ShapeDrawable(new Sphere);
    EXPECT_EQ(sphere->getVertexArray()->getNumElements(), 20u * 41 * 2);
    auto* hints = new TessellationHints;
    hints->setDetailRatio(0.01f);
    sphere->setTessellationHints(hints);
    EXPECT_EQ(sphere->getVertexArray()->getNumElements(), 3u * 6 * 2);
}

TEST(ShapeDrawable, EachChildOfACompositeHasItsOwnPlace)
{
    auto* turned = new Box(Vec3(10, 0, 0), 2, 4, 2);
    turned->setRotation(Quat(PI_2, Vec3(0, 0, 1)));
    auto* composite = new CompositeShape;
    composite->addChild(turned);
    composite->addChild(new Box(Vec3(), 2));
    const BoundingBox box = ref_ptr<Drawable>(new ShapeDrawable(composite))->getBoundingBox();
    EXPECT_NEAR(box.xMin(), -1, 1e-5);
    EXPECT_NEAR(box.xMax(), 12, 1e-5);
}

TEST(ShapeDrawable, MeshTrianglesWithABadIndexAreReported)
{
    const test::CapturedMessages messages;
    const GLuint indices[] = {0, 1, 2, 0, 1, 3};
    auto* mesh = new TriangleMesh;
    mesh->setName("rock");
    mesh->setVertices(new Vec3Array(3));
    mesh->setIndices(new UIntArray(6, indices));
    EXPECT_EQ(ref_ptr<Geometry>(new ShapeDrawable(mesh))->getVertexArray()->getNumElements(), 3u);
    EXPECT_EQ(messages.count("rock"), 1);
}

TEST(HeightField, NormalsFollowTheSlope)
{
    const ref_ptr<HeightField> field = new HeightField;
    field->allocate(3, 1);
    field->setXInterval(4);
    field->getHeightList() = {0, 3, 6};
    for (const unsigned column : {0, 1, 2})
        EXPECT_LT((field->getNormal(column, 0) - Vec3(-0.6f, 0, 0.8f)).length(), 1e-6);
    EXPECT_EQ(field->getVertex(2, 0), Vec3(8, 0, 6));
}

} // namespace shapeTest
