#pragma once

#include <osg/BoundingSphere>
#include <osg/io_utils>

#include <gtest/gtest.h>

namespace test
{

/// Fails if any of the numbers differ by more than the tolerance, or are NaN.
template<class Value>
testing::AssertionResult numbersNear(const Value& actual, const Value& expected, int count, double tolerance)
{
    for (int i = 0; i < count; ++i)
        if (!(std::abs(actual.ptr()[i] - expected.ptr()[i]) <= tolerance))
            return testing::AssertionFailure() << (osg::MakeString() << actual << " is not " << expected).str();
    return testing::AssertionSuccess();
}

inline testing::AssertionResult isNear(const osg::Matrixd& actual, const osg::Matrixd& expected,
                                       double tolerance = 1e-9)
{
    return numbersNear(actual, expected, 16, tolerance);
}

inline testing::AssertionResult isNear(const osg::Vec3d& actual, const osg::Vec3d& expected, double tolerance = 1e-5)
{
    return numbersNear(actual, expected, 3, tolerance);
}

inline testing::AssertionResult isNear(const osg::BoundingSphere& actual, const osg::Vec3d& center, double radius)
{
    return numbersNear(osg::Vec4d(actual.center(), actual.radius()), osg::Vec4d(center, radius), 4, 1e-4);
}

} // namespace test

/// For matrices and vectors, with an optional tolerance; or for a sphere, a centre and a radius.
#define EXPECT_CLOSE(...) EXPECT_TRUE(test::isNear(__VA_ARGS__))
