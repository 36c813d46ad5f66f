#include "osg/geometry/ArrayReading.h"

#include <osg/Array>

#include <gtest/gtest.h>

namespace arrayTest
{
using namespace osg;

TEST(Array, DescribesItsElements)
{
    const ref_ptr<Array> array = new Vec3sArray(Array::BIND_OVERALL, 2);
    EXPECT_STREQ(array->className(), "Vec3sArray");
    EXPECT_EQ(array->getDataType(), GLenum(GL_SHORT));
    EXPECT_EQ(array->getDataSize(), 3);
    EXPECT_EQ(array->getTotalDataSize(), 12u);
    EXPECT_EQ(array->getBinding(), Array::BIND_OVERALL);
    EXPECT_EQ(array->getDataPointer(2), nullptr);
}

TEST(Array, CloneHasTheSameElementsAndSettingsButNoBuffer)
{
    const ref_ptr<Vec4ubArray> array = new Vec4ubArray(Array::BIND_PER_VERTEX);
    array->push_back(Vec4ub(1, 2, 3, 4));
    array->setNormalize(true);
    array->setVertexBufferObject(new VertexBufferObject);

    const ref_ptr<Vec4ubArray> copy = osg::clone(array.get());
    EXPECT_TRUE(*copy == *array);
    EXPECT_TRUE(copy->getNormalize());
    EXPECT_EQ(copy->getBinding(), Array::BIND_PER_VERTEX);
    EXPECT_EQ(copy->getBufferObject(), nullptr);
}

TEST(Array, VisitorsReceiveTheExactType)
{
    struct : ArrayVisitor
    {
        void apply(Array&) override { seen += "any "; }
        void apply(UShortArray&) override { seen += "ushort "; }
        std::string seen;
    } visitor;
    const ref_ptr<Array> shorts = new UShortArray, quaternions = new QuatArray;
    shorts->accept(visitor);
    quaternions->accept(visitor);
    EXPECT_EQ(visitor.seen, "ushort any ");
}

TEST(Array, ComparesElements)
{
    const float values[] = {2, 5, 2};
    const ref_ptr<FloatArray> array = new FloatArray(3, values);
    EXPECT_EQ(array->compare(0, 1), -1);
    EXPECT_EQ(array->compare(1, 0), 1);
    EXPECT_EQ(array->compare(0, 2), 0);
}

TEST(Array, IsReadAsOpenGLWouldReadIt)
{
    const ref_ptr<Vec2bArray> array = new Vec2bArray;
    array->push_back(Vec2b(127, -128));
    EXPECT_EQ(readAsVec4(*array, 0, true), Vec4f(1, -1, 0, 1));
    EXPECT_EQ(readAsVec4(*array, 0, false), Vec4f(127, -128, 0, 1));
    EXPECT_EQ(readAsVec4(*array, 1, false), Vec4f(0, 0, 0, 1));
}

TEST(BufferObject, RenumbersItsDataWhenOneIsDeleted)
{
    const ref_ptr<VertexBufferObject> buffer = new VertexBufferObject;
    ref_ptr<Array> first = new UByteArray(5);
    const ref_ptr<Array> second = new Vec2Array(1);
    first->setBufferObject(buffer.get());
    second->setBufferObject(buffer.get());
    EXPECT_EQ(buffer->computeRequiredBufferSize(), 16u);

    first = nullptr;
    EXPECT_EQ(second->getBufferIndex(), 0u);
    EXPECT_EQ(buffer->getArray(0), second.get());
    EXPECT_EQ(buffer->getNumBufferData(), 1u);
}

TEST(BufferData, DirtyRaisesBothCounts)
{
    const ref_ptr<Array> array = new FloatArray;
    const unsigned edits = BufferData::getEditCount();
    array->dirty();
    EXPECT_EQ(array->getModifiedCount(), 1u);
    EXPECT_NE(BufferData::getEditCount(), edits);
}

} // namespace arrayTest
