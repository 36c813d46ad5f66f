#include "support/CapturedMessages.h"

#include <osg/Uniform>

#include <gtest/gtest.h>

namespace uniformTests
{
using osg::ref_ptr;
using osg::Uniform;

template<class T> void expectRoundTrip(const T& value, Uniform::Type type)
{
    const ref_ptr<Uniform> uniform = new Uniform("value", value);
    T read{};
    EXPECT_EQ(uniform->getType(), type);
    EXPECT_TRUE(uniform->get(read));
    EXPECT_EQ(memcmp(&read, &value, sizeof(T)), 0) << Uniform::getTypename(type); // NOLINT: small matrices lack ==
}

TEST(UniformTest, ValuesComeBackAsTheyWereGiven)
{
    expectRoundTrip(1.5f, Uniform::FLOAT);
    expectRoundTrip(0.1, Uniform::DOUBLE);
    expectRoundTrip(-3, Uniform::INT);
    expectRoundTrip(4000000000u, Uniform::UNSIGNED_INT);
    expectRoundTrip(true, Uniform::BOOL);
    expectRoundTrip(-(1LL << 40), Uniform::INT64);
    expectRoundTrip(osg::Vec3f(1, 2, 3), Uniform::FLOAT_VEC3);
    expectRoundTrip(osg::Vec4d(1, 2, 3, 0.1), Uniform::DOUBLE_VEC4);
    expectRoundTrip(osg::Matrix2x3(1, 2, 3, 4, 5, 6), Uniform::FLOAT_MAT2x3);
    expectRoundTrip(osg::Matrixd::translate(0.1, 2, 3), Uniform::DOUBLE_MAT4);
}

TEST(UniformTest, IntegerVectorsAreGivenByComponent)
{
    const ref_ptr<Uniform> uniform = new Uniform("flags", true, false, true);
    int x = 0, y = 1, z = 0;
    EXPECT_EQ(uniform->getType(), Uniform::BOOL_VEC3);
    EXPECT_TRUE(uniform->get(x, y, z));
    EXPECT_EQ(std::vector({x, y, z}), std::vector({1, 0, 1}));
}

TEST(UniformTest, MatricesConvertBetweenPrecisions)
{
    const ref_ptr<Uniform> uniform = new Uniform(Uniform::FLOAT_MAT4, "matrix");
    osg::Matrixd read;
    EXPECT_TRUE(uniform->set(osg::Matrixd::translate(1, 2, 3)));
    EXPECT_TRUE(uniform->get(read));
    EXPECT_EQ(read.getTrans(), osg::Vec3d(1, 2, 3));
    EXPECT_EQ(uniform->getFloatArray()->at(13), 2);
}

TEST(UniformTest, SamplersTakeIntegers)
{
    const ref_ptr<Uniform> uniform = new Uniform(Uniform::SAMPLER_CUBE, "sky");
    EXPECT_TRUE(uniform->set(3));
    EXPECT_EQ(uniform->getIntArray()->front(), 3);
}

TEST(UniformTest, WrongTypeChangesNothingAndIsNamed)
{
    const test::CapturedMessages messages;
    const ref_ptr<Uniform> uniform = new Uniform("gain", 2.0f);
    const unsigned count = uniform->getModifiedCount();
    EXPECT_FALSE(uniform->set(osg::Vec2(1, 1)));
    EXPECT_EQ(uniform->getModifiedCount(), count);
    EXPECT_TRUE(messages.contains("\"gain\": its type is float, not vec2"));
}

TEST(UniformTest, ArrayElementsAreBounded)
{
    const ref_ptr<Uniform> uniform = new Uniform(Uniform::FLOAT_VEC2, "points", 3);
    EXPECT_FALSE(uniform->set(osg::Vec2(1, 2)));
    EXPECT_FALSE(uniform->setElement(3, osg::Vec2(1, 2)));
    EXPECT_TRUE(uniform->setElement(2, osg::Vec2(1, 2)));
    EXPECT_EQ(uniform->getFloatArray()->asVector(), std::vector<float>({0, 0, 0, 0, 1, 2}));
    uniform->getFloatArray()->resize(5);
    EXPECT_FALSE(uniform->setElement(2, osg::Vec2(1, 2)));
}

TEST(UniformTest, SharesOnlyAnArrayThatFits)
{
    const test::CapturedMessages messages;
    const ref_ptr<Uniform> uniform = new Uniform(Uniform::FLOAT_VEC2, "points", 2);
    const ref_ptr<osg::FloatArray> fitting = new osg::FloatArray(4), shorter = new osg::FloatArray(3);
    const ref_ptr<osg::IntArray> integers = new osg::IntArray(4);
    EXPECT_TRUE(uniform->setArray(fitting.get()));
    EXPECT_FALSE(uniform->setArray(shorter.get()));
    EXPECT_FALSE(uniform->setArray(integers.get()));
    EXPECT_EQ(uniform->getFloatArray(), fitting.get());
    EXPECT_EQ(messages.count("points"), 2);
}

TEST(UniformTest, NameTypeAndLengthAreSetOnce)
{
    const test::CapturedMessages messages;
    const ref_ptr<Uniform> uniform = new Uniform;
    uniform->setName("first");
    uniform->setNumElements(2);
    EXPECT_TRUE(uniform->setType(Uniform::INT));
    uniform->setName("second");
    uniform->setNumElements(5);
    EXPECT_FALSE(uniform->setType(Uniform::FLOAT));
    EXPECT_EQ(uniform->getNameID(), Uniform::getNameID("first"));
    EXPECT_NE(uniform->getNameID(), Uniform::getNameID("second"));
    EXPECT_EQ(uniform->getIntArray()->size(), 2u);
    EXPECT_EQ(messages.size(), 3u);
}

TEST(UniformTest, CopiesHaveTheirOwnValues)
{
    const ref_ptr<Uniform> original = new Uniform("gain", 2.0f), copy = new Uniform(*original);
    EXPECT_EQ(copy->compare(*original), 0);
    copy->set(3.0f);
    EXPECT_NE(copy->compare(*original), 0);
}

TEST(UniformTest, TypeNamesLeadBackToTheirTypes)
{
    int known = 0;
    for (int value = 1; value < 0x9200; ++value)
    {
        const auto type = Uniform::Type(value);
        if (Uniform::getTypeNumComponents(type) == 0) continue;
        ++known;
        EXPECT_EQ(Uniform::getTypeId(Uniform::getTypename(type)), type);
    }
    EXPECT_EQ(known, 113);
    EXPECT_EQ(Uniform::getTypeId("uvec3"), Uniform::UNSIGNED_INT_VEC3);
    EXPECT_STREQ(Uniform::getTypename(Uniform::INT_SAMPLER_2D_MULTISAMPLE_ARRAY), "isampler2DMSArray");
}
} // namespace uniformTests
